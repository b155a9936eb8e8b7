"""Builds the tables of forms, lemmas and antonyms from WordNet, lemminflect and a corpus's word counts.

Usage: python -m training.build_lexicon CORPUS_FOLDER
"""

import gzip
import lzma
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from lemminflect import getAllInflections
from nltk.corpus.reader.wordnet import Lemma

from obvert.engine.lexicon.forms import GRADERS, VERB_TAGS
from obvert.engine.lexicon.tables import FOLDER
from obvert.engine.lexicon.wordnet import open_wordnet
from training import lexicon_corrections as corrections

Table = dict[tuple[str, str], list[str]]

PARTS = {"ADJ": "a", "ADV": "r", "VERB": "v", "NOUN": "n"}
COMMON_SENSE_SHARE = 0.3
RIVAL_SHARE = 0.7
LEAST_USES = 3
_MIDPOINTS = {"neutral", "middle", "neuter", "medium", "intermediate", "inclined", "amphoteric", "androgynous"}
_COUNTED = re.compile(
    r"\b(more|most)(?= ([a-z]+))|\b(an?|some|much)(?= ([a-z]+)(?: ?[.,;!?]| (?:of|in|to|for|that|and|with|on)\b))"
)


def count_corpus(folder: Path) -> Counter[str]:
    """Counts words, and pairs such as "more likely" and "some water"."""
    counts: Counter[str] = Counter()
    for path in sorted(folder.glob("*.txt.xz")):
        text = lzma.decompress(path.read_bytes()).decode().lower()
        counts.update(re.findall(r"[a-z]+(?:-[a-z]+)*", text))
        counts.update(" ".join(filter(None, pair)) for pair in _COUNTED.findall(text))
    return counts


def words_of(upos: str) -> list[str]:
    return sorted(word for word in open_wordnet().all_lemma_names(PARTS[upos]) if re.fullmatch(r"[a-z-]+", word))


def inflections(counts: Counter[str]) -> tuple[Table, Table]:
    forms: Table = {}
    lemmas: Table = defaultdict(list)
    for verb in words_of("VERB"):
        if {"VBD", "VBG", "VBZ"} <= (known := getAllInflections(verb, "VERB")).keys():
            options = [known.get(tag) or known["VBD"] for tag in VERB_TAGS]
            forms[verb, "VERB"] = [max(choices, key=counts.__getitem__) for choices in options]
            for form in {form for choices in options for form in choices}:
                lemmas[form, "VERB"].append(verb)
    for word in sorted({*words_of("ADJ"), *words_of("ADV")} - GRADERS):
        known = getAllInflections(word)
        options = [
            known.get(adjective) or known.get(adverb, ()) for adjective, adverb in (("JJR", "RBR"), ("JJS", "RBS"))
        ]
        for form in {form for choices in options for form in choices} - GRADERS - {word}:
            lemmas[form, "ADJ"].append(word)
        # lemminflect also offers "honester" and "wronger": keep a form only if people use it.
        graded = [max(choices, key=counts.__getitem__) for choices in options if choices]
        usual = len(graded) == 2 and 2 * counts[graded[1]] + counts[graded[0]] > counts[f"more {word}"]
        forms[word, "ADJ"] = graded if usual else []
    nouns = set(words_of("NOUN"))
    for noun in sorted(nouns):
        for plural in getAllInflections(noun, "NOUN").get("NNS", ()):
            if plural.removesuffix("s") != noun or plural == noun:
                lemmas[plural, "NOUN"] += [noun] if plural != noun or noun.endswith("s") else []
        if noun.endswith("s") and noun[:-1] not in nouns:
            lemmas[noun, "NOUN"] = lemmas[noun, "NOUN"] or [noun]  # "lens" is no plural
        measured = counts[f"some {noun}"] + counts[f"much {noun}"]
        if counts[noun] >= 20 and measured >= 0.4 * (counts[f"a {noun}"] + counts[f"an {noun}"]) and measured:
            forms[noun, "MASS"] = []
    for (form, kind), candidates in lemmas.items():
        regular = [form[:-1]] if kind == "NOUN" and form.endswith("s") and form[:-1] in nouns else []
        lemmas[form, kind] = sorted(candidates and candidates + regular, key=lambda word: -counts[word])[:1]
    lemmas = {key: value for key, value in lemmas.items() if value}
    return forms | corrections.FORMS, lemmas | corrections.LEMMAS


def antonyms(counts: Counter[str]) -> Table:
    """A word's direct antonyms, in the senses that are common for both words."""
    table: Table = {}
    for upos, part in PARTS.items():
        for word in words_of(upos):
            weights: dict[str, float] = {}
            for sense in _common_senses(word, part, COMMON_SENSE_SHARE):
                poles = [antonym for antonym in sense.antonyms() if antonym.name() not in _MIDPOINTS]
                name = poles[0].name() if len(poles) == 1 else ""  # past, present and future have no one opposite
                if (
                    name
                    and counts[name] >= LEAST_USES
                    and poles[0] in _common_senses(name, part, COMMON_SENSE_SHARE / 3)
                ):
                    weights.setdefault(name, (sense.count() + 1) * counts[name] ** 0.5)
            ranked = sorted(weights, key=lambda name: -weights[name])
            if ranked and word not in _MIDPOINTS:
                table[word, upos] = [name for name in ranked if weights[name] >= RIVAL_SHARE * weights[ranked[0]]]
    return {key: found for key, found in (table | corrections.ANTONYMS).items() if found}


def _common_senses(word: str, part: str, share: float) -> list[Lemma]:
    senses = open_wordnet().lemmas(word, part)
    if not any(sense.antonyms() for sense in senses):
        return []
    most = max(sense.count() for sense in senses)
    return [sense for i, sense in enumerate(senses) if i == 0 or sense.count() >= max(share * most, 2)]


def write(name: str, table: Table) -> None:
    lines = sorted(f"{word}\t{kind}\t{' '.join(values)}\n" for (word, kind), values in table.items())
    (FOLDER / f"{name}.tsv.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def main(corpora: Path) -> None:
    counts = count_corpus(corpora)
    for name, table in zip(("forms", "lemmas", "antonyms"), (*inflections(counts), antonyms(counts)), strict=True):
        write(name, table)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
