"""Guesses which classes of some data are opposites, and which words tell them apart."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from math import log, sqrt
from typing import NamedTuple

from obvert.authoring.dictionary import Dictionary
from obvert.engine.parsers.atoms import find_atoms, normalise
from obvert.engine.parsers.embedded import word_vectors
from obvert.engine.texts import LONGEST_TEXT

MOST_CLASSES = 100
MOST_ROWS = 5_000  # of each class
NEGATORS = frozenset("not no never without nobody nothing none".split())
_FUNCTION_WORDS = frozenset(
    "a an the this that these those i me my you your he she his her we our they their it its be is are am was were "
    "been do does did have has had can ca could will wo would shall should may must and or but of for at as by so "
    "please".split()
)
_LEAN = 3  # how many times commoner a telling word is in one class than in the other
_ALIKE = 0.15


class WordPair(NamedTuple):
    words: tuple[str, str]
    rows: tuple[int, int]
    strength: float


class Contrast(NamedTuple):
    """`known` pairs are in a dictionary. `guessed` pairs only stand among the same words."""

    labels: tuple[str, str]
    telling: tuple[list[str], list[str]]
    known: list[WordPair]
    guessed: list[WordPair]
    by_negation: bool
    evidence: float  # about the share of rows that known antonyms or negation tell apart


class _Class:
    def __init__(self, label: str, texts: Sequence[str], dictionary: Dictionary) -> None:
        chosen = random.Random(0).sample(texts, MOST_ROWS) if len(texts) > MOST_ROWS else texts
        self.label, self.rows = label, [_words(text) for text in chosen]
        self.counts = Counter(word for row in self.rows for word in dict.fromkeys(row))
        self.bases: Counter[str] = Counter()
        for word, count in self.counts.items():
            self.bases.update(dict.fromkeys(dictionary.bases(word), count))
        self.negated = sum(not NEGATORS.isdisjoint(row) for row in self.rows)

    def lead(self, own: int, other: "_Class", others: int) -> float:
        """By what share of its rows this class has something more than the other, or 0 if that could be chance."""
        share, other_share = own / len(self.rows), others / len(other.rows)
        is_telling = own >= min(1 + len(self.rows) // 100, 4) and share >= _LEAN * other_share
        return share - other_share if is_telling else 0.0

    def telling(self, other: "_Class") -> list[str]:
        leads = {word: self.lead(count, other, other.counts[word]) for word, count in self.counts.items()}
        return sorted(filter(leads.__getitem__, leads), key=lambda word: -leads[word])[:20]

    def contexts(self, words: list[str]) -> dict[str, Counter[str]]:
        around: dict[str, Counter[str]] = {word: Counter() for word in words}
        for row in self.rows:
            for before, word, after in zip(["^", *row], row, [*row[1:], "$"], strict=False):
                if word in around:
                    around[word].update((f"{before} _", f"_ {after}", f"{before} _ {after}"))
        return around


def _words(text: str) -> list[str]:
    atoms = (normalise(text[start:end]) for start, end in find_atoms(text[:LONGEST_TEXT]))
    return ["not" if atom in {"n't", "nt"} else atom for atom in atoms if atom.isalpha() or atom == "n't"]


def find_contrasts(texts: Iterable[str], labels: Iterable[object]) -> list[Contrast]:
    """Each class is in one contrast at most, and the clearest come first."""
    by_label = defaultdict(list)
    for text, label in zip(texts, labels, strict=True):
        if label is not None and text.strip():
            by_label[str(label)].append(text)
    dictionary = Dictionary()
    largest = sorted(by_label, key=lambda label: -len(by_label[label]))[:MOST_CLASSES]
    classes = [_Class(label, by_label[label], dictionary) for label in largest]
    spread = Counter(word for each in classes for word in each.counts)
    topics = {each: _topic(each, spread, len(classes)) for each in classes}
    known = {pair: _known_pairs(*pair, dictionary) for pair in combinations(classes, 2)}

    def evidence(pair: tuple[_Class, _Class]) -> float:
        return sum(found.strength for found in known[pair]) + _negation_lead(*pair) / 2

    def promise(pair: tuple[_Class, _Class]) -> float:
        """Opposite classes speak of the same things, in opposite words."""
        return (evidence(pair) + 0.05) * _cosine(topics[pair[0]], topics[pair[1]]) ** 2

    contrasts, free = [], set(classes)
    for first, second in sorted(known, key=promise, reverse=True):
        if {first, second} <= free:
            free -= {first, second}
            telling, pairs = (first.telling(second), second.telling(first)), known[first, second]
            taken = NEGATORS.union(_FUNCTION_WORDS, *(pair.words for pair in pairs))
            rest = [[word for word in words if taken.isdisjoint(dictionary.bases(word))] for words in telling]
            guessed = _one_each(_guessed_pairs(first, second, *rest))[:5]
            negates = _negation_lead(first, second) >= 0.25
            contrasts.append(
                Contrast((first.label, second.label), telling, pairs, guessed, negates, evidence((first, second)))
            )
    return contrasts


def _topic(each: _Class, spread: Counter[str], classes: int) -> dict[str, float]:
    return {word: sqrt(count) * log(1 + classes / spread[word]) for word, count in each.counts.most_common(300)}


def _negation_lead(first: _Class, second: _Class) -> float:
    return max(first.lead(first.negated, second, second.negated), second.lead(second.negated, first, first.negated))


def _known_pairs(first: _Class, second: _Class, dictionary: Dictionary) -> list[WordPair]:
    def candidates() -> Iterator[WordPair]:
        for word, count in first.bases.items():
            for antonym in dictionary.antonyms(word):
                if (rows := second.bases[antonym]) and (lead := first.lead(count, second, second.bases[word])):
                    strength = sqrt(lead * second.lead(rows, first, first.bases[antonym]))
                    yield WordPair((word, antonym), (count, rows), strength)

    found = {pair.words: pair for pair in candidates() if pair.strength and NEGATORS.isdisjoint(pair.words)}

    def is_inflected(word: str, antonym: str) -> bool:
        """The forms "higher" and "lower" need no pair of their own beside "high" and "low"."""
        return any(bases in found for bases in product(dictionary.bases(word)[1:], dictionary.bases(antonym)[1:]))

    return _one_each(pair for pair in found.values() if not is_inflected(*pair.words))[:30]


def _guessed_pairs(first: _Class, second: _Class, some: list[str], others: list[str]) -> Iterator[WordPair]:
    """Opposites are near in meaning, and stand among the same words."""
    contexts, other_contexts = first.contexts(some), second.contexts(others)
    for word, nearness in zip(some, word_vectors(some) @ word_vectors(others).T, strict=True):
        for other, near in zip(others, nearness, strict=True):
            rows = first.counts[word], second.counts[other]
            if min(rows) > 1 and (likeness := near * _cosine(contexts[word], other_contexts[other])) > _ALIKE:
                yield WordPair((word, other), rows, likeness * log(1 + min(rows)))


def _one_each(pairs: Iterable[WordPair]) -> list[WordPair]:
    """The strongest pairs, with no word twice."""
    chosen: list[WordPair] = []
    taken: set[str] = set()
    for pair in sorted(pairs, key=lambda pair: (-pair.strength, pair.words)):
        if taken.isdisjoint(pair.words):
            taken.update(pair.words)
            chosen.append(pair)
    return chosen


def _cosine(some: Mapping[str, float], others: Mapping[str, float]) -> float:
    lengths = sqrt(sum(value**2 for value in some.values()) * sum(value**2 for value in others.values()))
    return sum(value * others.get(key, 0) for key, value in some.items()) / (lengths or 1)
