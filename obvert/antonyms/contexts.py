"""Word vectors counted from the corpus. Opposites fit the same slots, but keep different company."""

from collections.abc import Sequence

import numpy as np

from obvert.antonyms.survey import Survey
from obvert.antonyms.tokens import FIRST_WORD

_COLUMNS = 1500
_ENOUGH = 3000  # occurrences, after which a word's vector hardly changes and its counts could overflow
_OFFSETS = {"before": (-1,), "after": (1,), "topic": (-6, -5, -4, -3, -2, 2, 3, 4, 5, 6), "listed with": (-2, 2)}
_ROWS_AT_ONCE = 256


class Contexts:
    """For each word, the counts of four kinds of neighbour. No word's counts depend on which others are counted."""

    def __init__(self, words: Sequence[str], survey: Survey) -> None:
        self._row = np.full(len(survey.counts), -1, dtype=np.int32)
        self._row[survey.vocabulary.numbers(words)] = np.arange(len(words))
        self._row[:FIRST_WORD] = -1
        self._is_joiner = survey.vocabulary.mask("and ,")
        commonest = _Columns(np.argsort(-survey.counts, kind="stable"), survey)
        adjectives = _Columns(np.lexsort((-survey.counts, -survey.graded)), survey)
        self._columns = {kind: adjectives if kind == "listed with" else commonest for kind in _OFFSETS}
        self.counts = {kind: np.zeros((len(words), _COLUMNS), dtype=np.uint16) for kind in _OFFSETS}
        self.seen = np.zeros(len(words), dtype=np.int64)

    def add(self, tokens: np.ndarray) -> None:
        places = np.flatnonzero(self._row[tokens] >= 0)
        rows = self._row[tokens[places]].astype(np.int64)
        needed = self.seen[rows] < _ENOUGH
        self.seen += np.bincount(rows, minlength=len(self.seen))
        places, rows = places[needed], rows[needed]
        for kind, offsets in _OFFSETS.items():
            for offset in offsets:
                columns = self._columns[kind].of_word[tokens.take(places + offset, mode="clip")]
                counted = columns >= 0
                if kind == "listed with":
                    counted &= self._is_joiner[tokens[places + offset // 2]]
                np.add.at(self.counts[kind].reshape(-1), (rows * _COLUMNS + columns)[counted], np.uint16(1))

    def cosines(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """For pairs of rows, one cosine for each kind of context."""
        vectors = (informative(counts, self._columns[kind].frequencies) for kind, counts in self.counts.items())
        return np.column_stack([row_products(rows, first, second) for rows in vectors])


class _Columns:
    def __init__(self, best_first: np.ndarray, survey: Survey) -> None:
        words = best_first[:_COLUMNS]
        self.of_word = np.full(len(survey.counts), -1, dtype=np.int32)
        self.of_word[words] = np.arange(len(words))
        self.frequencies = np.pad(survey.counts[words], (0, _COLUMNS - len(words)))


def informative(counts: np.ndarray, frequencies: np.ndarray) -> np.ndarray:
    """Unit rows of smoothed positive pointwise mutual information, given how common each column is."""
    shares = (frequencies + 1) / (frequencies + 1).sum()
    rows, columns = np.divmod(np.flatnonzero(counts > 0), _COLUMNS)  # most counts are zero, and stay so
    found = counts[rows, columns]
    information = np.log(np.maximum((found + 0.5) / (np.bincount(rows, found)[rows] * shares[columns] + 0.5), 1))
    vectors = np.zeros(counts.shape, dtype=np.float32)
    vectors[rows, columns] = information / np.sqrt(np.bincount(rows, information**2) + 1e-18)[rows]
    return vectors


def unit_rows(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def row_products(
    vectors: np.ndarray, first: np.ndarray, second: np.ndarray, others: np.ndarray | None = None
) -> np.ndarray:
    """The dot product of each row `first` with each row `second`, which is taken from `others` if given."""
    others = vectors if others is None else others
    products = np.zeros(len(first), dtype=np.float32)
    for start in range(0, len(first), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        products[part] = np.einsum("ij,ij->i", vectors[first[part]], others[second[part]])
    return products
