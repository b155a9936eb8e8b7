"""Which words a suggestion may use, for each part of speech."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np

from obvert.antonyms.survey import Survey
from obvert.antonyms.wordnet_pairs import is_plain, wordnet

PARTS_OF_SPEECH = {"ADJ": "a", "VERB": "v", "ADV": "r", "NOUN": "n"}
_SENSE_TYPES = dict(zip("12345", "nvara", strict=True))
_COLOURS = {"chromatic.a.03", "achromatic.a.01"}
# WordNet lists these as adjectives, adverbs or verbs, but a text mostly uses them as grammar or to count.
_GRAMMAR_WORDS = """
    about above after all also another any as be before behind below both but by can do each either else enough even
    ever every few have here however in just least less like many more most much near neither never no none not now
    off on only other out over own quite rather same several so some still such than then there through too under up
    very well what whatever will yet one two three four five six seven eight nine ten eleven twelve twenty thirty
    forty fifty hundred thousand million half second third fourth fifth sixth
"""
_GRAMMAR = frozenset(_GRAMMAR_WORDS.split())


@cache
def _tagged_counts() -> dict[str, Counter[str]]:
    """How often WordNet's tagged texts use each word as each part of speech."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for line in wordnet().open("cntlist.rev"):
        key, _, times = line.split()
        word, _, sense = key.partition("%")
        counts[word][_SENSE_TYPES[sense[0]]] += int(times)
    return dict(counts)


@cache
def wordnet_words(upos: str) -> frozenset[str]:
    return frozenset(filter(is_plain, wordnet().all_lemma_names(PARTS_OF_SPEECH[upos])))


def usual_words(upos: str, survey: Survey) -> list[str]:
    """Dictionary forms that are commonly this part of speech. The corpus adds adjectives that WordNet lacks."""
    words = {word for word in wordnet_words(upos) if _is_usually(word, PARTS_OF_SPEECH[upos])}
    if upos == "ADJ":
        words = {word for word in words | _new_adjectives(survey) if not _is_comparative(word)}
    return sorted(word for word in words if len(word) > 2 and not _GRAMMAR.issuperset(word.split("-")))


def _new_adjectives(survey: Survey) -> set[str]:
    def often(times: np.ndarray, share: float) -> set[str]:
        numbers = np.flatnonzero((times >= 2) & (times >= share * survey.counts))
        return set(filter(is_plain, (survey.vocabulary.words[number] for number in numbers)))

    graded = often(survey.graded, 0.05) - wordnet_words("ADV") - wordnet_words("NOUN")
    return graded | {word for word in often(survey.predicated, 0.2) if wordnet().morphy(word) is None}


def _is_usually(word: str, part_of_speech: str) -> bool:
    counts = _tagged_counts().get(word, Counter())
    uses: float = counts.total()
    if part_of_speech == "a" and (verb := wordnet().morphy(word, "v")) not in (None, word):
        uses += _tagged_counts().get(verb, Counter())["v"] / 4  # roughly this form's share: "taken", but not "boring"
    return 3 * (counts[part_of_speech] + 1) > uses


def _is_comparative(word: str) -> bool:
    """Rules swap dictionary forms, and inflect the result themselves."""
    if word in ("better", "best", "worse", "worst"):
        return True
    stem = word.removesuffix("er") if word.endswith("er") else word.removesuffix("est")
    return stem != word and len(stem) > 2 and not wordnet_words("ADJ").isdisjoint(_bases(stem))


def _bases(stem: str) -> list[str]:
    return [stem, stem + "e", stem[:-1] + "y" if stem[-1] == "i" else stem, stem[:-1] if stem[-1] == stem[-2] else stem]


def wordnet_antonyms(word: str) -> set[str]:
    """In any sense and any part of speech."""
    return {other.name().lower() for lemma in wordnet().lemmas(word) for other in lemma.antonyms()}


def are_alike(first: str, second: str, upos: str) -> bool:
    """Whether WordNet has them as synonyms, or as adjectives of one cluster ("icy" and "chilly")."""
    return not _clusters(first, upos).isdisjoint(_clusters(second, upos))


def names_one_of_many(adjective: str) -> bool:
    """Nationalities and colours are set against each other as often as opposites are, but have no opposite."""
    senses = wordnet().lemmas(adjective, "a")[:1]
    return any(
        sense.name()[0].isupper() or {head.name() for head in sense.synset().similar_tos()} & _COLOURS
        for sense in senses
    )


def _clusters(word: str, upos: str) -> set[str]:
    synsets = [lemma.synset() for lemma in wordnet().lemmas(word, PARTS_OF_SPEECH[upos])]
    return {(synset.similar_tos()[0] if synset.pos() == "s" else synset).name() for synset in synsets}
