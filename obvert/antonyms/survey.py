"""The first pass over a corpus: how common each word is, which are adjectives, and which are set side by side."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

import numpy as np

from obvert.antonyms.tokens import COMMA, FIRST_WORD, Vocabulary

MOST_JOINED = 2_000_000
_JOINERS = "or nor but and than to yet not versus vs"
_DEGREE_WORDS = "very too quite pretty fairly extremely totally completely utterly highly somewhat slightly most less"
_COPULAS = "is are was were be been seems looks feels either neither"


@dataclass(frozen=True)
class Survey:
    vocabulary: Vocabulary
    counts: np.ndarray
    graded: np.ndarray  # for each word, how often it follows a word such as "very"
    predicated: np.ndarray  # and how often it is X or Y in "is X" or "is X or Y"
    joined: np.ndarray  # rows of (word, word, times that they stand either side of a word such as "or")

    @property
    def size(self) -> int:
        return int(self.counts[FIRST_WORD:].sum())

    def count(self, words: Iterable[str]) -> np.ndarray:
        numbers = self.vocabulary.numbers(words)
        return np.where(numbers >= FIRST_WORD, self.counts[numbers], 0)

    def frequent(self, words: Collection[str], least: int) -> list[str]:
        return [word for word, count in zip(words, self.count(words), strict=True) if count >= least]


def survey(blocks: Iterable[str], expected: Iterable[str] = ()) -> Survey:
    """`expected` words are counted even if the corpus has more different words than a vocabulary holds."""
    vocabulary = Vocabulary([*f"{_JOINERS} {_DEGREE_WORDS} {_COPULAS}".split(), *expected])
    counts = graded = predicated = np.zeros(len(vocabulary.words), dtype=np.int64)
    joined = _Tally()
    for block in blocks:
        tokens = vocabulary.encode(block)
        counts = _with_counts(counts, tokens, len(vocabulary.words))
        graded = _with_counts(graded, tokens[1:][vocabulary.mask(_DEGREE_WORDS)[tokens[:-1]]], len(counts))
        is_joiner = vocabulary.mask(_JOINERS)
        after = np.flatnonzero(vocabulary.mask(_COPULAS)[tokens]) + 1
        after = np.append(after, after[is_joiner[tokens[after + 1]]] + 2)
        predicated = _with_counts(predicated, tokens[after], len(counts))
        joined.add(_joined_words(tokens, is_joiner))
    keys, times = joined.totals()
    return Survey(vocabulary, counts, graded, predicated, np.column_stack([keys >> 32, keys & 0xFFFFFFFF, times]))


def _with_counts(counts: np.ndarray, tokens: np.ndarray, size: int) -> np.ndarray:
    return np.pad(counts, (0, size - len(counts))) + np.bincount(tokens, minlength=size)


def _joined_words(tokens: np.ndarray, is_joiner: np.ndarray) -> np.ndarray:
    tokens = tokens[tokens != COMMA].astype(np.int64)
    at = np.flatnonzero(is_joiner[tokens])
    low, high = np.sort([tokens[at - 1], tokens[at + 1]], axis=0)
    return (low << 32 | high)[(low >= FIRST_WORD) & (low != high)]


class _Tally:
    """Counts keys in bounded memory, by forgetting the rarest when there are too many."""

    def __init__(self) -> None:
        self._keys = self._times = np.zeros(0, dtype=np.int64)
        self._waiting: list[np.ndarray] = []

    def add(self, keys: np.ndarray) -> None:
        self._waiting.append(keys)
        if sum(map(len, self._waiting)) > MOST_JOINED // 2:
            self.totals()

    def totals(self) -> tuple[np.ndarray, np.ndarray]:
        keys, which = np.unique(np.concatenate([self._keys, *self._waiting]), return_inverse=True)
        weights = np.pad(self._times, (0, len(which) - len(self._times)), constant_values=1)
        times = np.bincount(which, weights, minlength=len(keys)).astype(np.int64)
        kept = times > (np.sort(times)[-MOST_JOINED - 1] if len(keys) > MOST_JOINED else 0)
        self._keys, self._times, self._waiting = keys[kept], times[kept], []
        return self._keys, self._times
