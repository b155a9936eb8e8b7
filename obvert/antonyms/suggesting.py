"""Likely antonyms for the words of a corpus, for a person to read."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from obvert.antonyms.block import Suggestion
from obvert.antonyms.candidates import candidates
from obvert.antonyms.corpus import Corpus
from obvert.antonyms.lexicon import PARTS_OF_SPEECH, are_alike, names_one_of_many, usual_words, wordnet_antonyms
from obvert.antonyms.meetings import Pair, ordered
from obvert.antonyms.model import Model, PaperModel, load_model
from obvert.antonyms.quoting import best_sentences
from obvert.antonyms.scorer import Scorer
from obvert.antonyms.scoring import probabilities
from obvert.antonyms.spelling import coined_opposites, is_plain_negation, opposed_spellings
from obvert.antonyms.survey import Survey, survey
from obvert.antonyms.tokens import normal_form
from obvert.antonyms.wordnet_pairs import frequency_threshold, is_plain
from obvert.errors import DataError, ObvertError

if TYPE_CHECKING:
    from obvert.engine.reverser import Reverser

MOST_WORDS = 5000  # for each part of speech, the commonest
_CANDIDATES, _FEWEST_NEIGHBOURS, _MOST_NEIGHBOURS = 40_000, 10, 100
_CLASSIFIER_SHARE, _SMALL_CORPUS = 0.4, 20_000  # words

Wanted = Mapping[str, Counter[str]]  # for each part of speech, the words that need an antonym and how often


def suggest(
    corpus: Corpus,
    *,
    rules: "Reverser | None" = None,
    model: Model | PaperModel | None = None,
    parts_of_speech: Sequence[str] = (),
    top: int = 100,
    min_score: float = 0.6,
    min_count: int | None = None,
) -> list[Suggestion]:
    """The best antonym for each word that lacks one, best first.

    With `rules`, the words are those that the rules tried to swap and could not. Otherwise they are the corpus's
    adjectives (or `parts_of_speech`) that have no antonym in WordNet.
    """
    model = model or load_model()
    if isinstance(model, PaperModel):
        raise ObvertError("A model with the paper's features can score pairs but can't suggest them.")
    if unknown := sorted(set(parts_of_speech) - set(PARTS_OF_SPEECH)):
        raise ObvertError(f"There is no part of speech '{unknown[0]}': choose from {', '.join(PARTS_OF_SPEECH)}.")
    surveyed = survey(corpus.blocks())
    if not surveyed.size:
        raise DataError("The corpus has no words.")
    if rules is None:
        wanted = _lacking(surveyed, parts_of_speech or ["ADJ"], min_count or frequency_threshold(surveyed.size, 1))
    else:
        wanted = _unswapped(rules, corpus, parts_of_speech or list(PARTS_OF_SPEECH), min_count or 1)
    found = {upos: _candidates(words, upos, surveyed, model) for upos, words in wanted.items()}
    pairs = sorted({pair for upos in found for pair in found[upos] if not (rules and _is_ruled_out(pair, upos, rules))})
    if not pairs:
        return []
    scores = probabilities(_scorer_for(surveyed, model), model.table, pairs, corpus, surveyed).tolist()
    likely = {pair: score for pair, score in zip(pairs, scores, strict=True) if score >= min_score}
    sentences = best_sentences(list(likely), corpus, surveyed)
    trusted = (
        (score if pair in sentences else score * _trust_without_sentence(pair), pair) for pair, score in likely.items()
    )
    ranked = sorted((entry for entry in trusted if entry[0] >= min_score), reverse=True)
    chosen = islice(_best_for_each_word(ranked, wanted, found), top)
    return [
        Suggestion(word, other, score, count, sentences.get(ordered(word, other)) or _without_sentence(word, other))
        for word, other, score, count in chosen
    ]


def _lacking(surveyed: Survey, parts_of_speech: Sequence[str], least: int) -> Wanted:
    wanted = {}
    for upos in parts_of_speech:
        words = [word for word in surveyed.frequent(usual_words(upos, surveyed), least) if not wordnet_antonyms(word)]
        wanted[upos] = Counter(dict(zip(words, surveyed.count(words).tolist(), strict=True)))
    return wanted


def _unswapped(rules: "Reverser", corpus: Corpus, parts_of_speech: Sequence[str], least: int) -> Wanted:
    wanted: dict[str, Counter[str]] = {}
    for (lemma, upos), count in rules.unswapped(corpus.texts()).items():
        kind = "ADV" if upos == "ADP" else upos  # particles such as "on" are adverbs to WordNet
        if kind in parts_of_speech and count >= least and is_plain(word := normal_form(lemma)):
            wanted.setdefault(kind, Counter())[word] += count
    return wanted


def _scorer_for(surveyed: Survey, model: Model) -> Scorer:
    """The ranker distrusts a single sentence. That is right only in a large corpus, where many pairs meet once."""
    return model.ranker.blended(model.classifier, _CLASSIFIER_SHARE * min(1, _SMALL_CORPUS / surveyed.size))


def _is_ruled_out(pair: Pair, upos: str, rules: "Reverser") -> bool:
    """The rules' author has said `word -> none`."""
    return any(word in rules.opposite_words and not rules.antonyms(word, upos) for word in pair)


def _candidates(wanted: Counter[str], upos: str, surveyed: Survey, model: Model) -> set[Pair]:
    """A partner may be any word that this corpus or the model's has used. Few words get more partners each."""
    words = sorted(wanted, key=lambda word: (-wanted[word], word))[:MOST_WORDS]
    usual = usual_words(upos, surveyed)
    coined = {other for word in words for other in coined_opposites(word)}
    partners = sorted(
        {*surveyed.frequent([*usual, *coined], 1), *model.table.counted_words.intersection(usual), *words}
    )
    neighbours = min(max(_CANDIDATES // max(len(words), 1), _FEWEST_NEIGHBOURS), _MOST_NEIGHBOURS)
    return candidates(words, partners, surveyed, neighbours)


def _best_for_each_word(
    ranked: Sequence[tuple[float, Pair]], wanted: Wanted, found: Mapping[str, set[Pair]]
) -> Iterator[tuple[str, str, float, int]]:
    served: set[str] = set()
    for score, pair in ranked:
        needy = [(wanted[upos][word], word, upos) for upos in found if pair in found[upos] for word in {*pair} - served]
        count, word, upos = max(needy, default=(0, "", ""))
        if count and not are_alike(*pair, upos) and not (upos == "ADJ" and any(map(names_one_of_many, pair))):
            served.update(pair)
            yield word, pair[pair[0] == word], score, count


def _trust_without_sentence(pair: Pair) -> float:
    """WordNet's pairs teach the ranker that an affix is enough, but among the pairs that it lacks it often isn't."""
    return 0.9 if is_plain_negation(*pair) else 0.75


def _without_sentence(word: str, other: str) -> str:
    reason = "spelling" if other in opposed_spellings(word) or word in opposed_spellings(other) else "word vectors"
    return f"(No sentence has both: judged by their {reason}.)"
