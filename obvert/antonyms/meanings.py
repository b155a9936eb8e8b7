"""What is known of words apart from the corpus at hand: vectors and spelling."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from obvert.antonyms.contexts import row_products, unit_rows
from obvert.antonyms.meetings import Pair, word_rows
from obvert.antonyms.spelling import positive_form, spelling_features
from obvert.engine.parsers.embedded import word_vectors


@dataclass(frozen=True)
class WordTable:
    """Vectors counted from the training corpus, for WordNet's words. They are zero where the corpus lacked a word."""

    words: list[str]
    counted: np.ndarray
    centre: np.ndarray  # of the parser's vectors, which all lean one way

    @cached_property
    def row(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self.words)}

    @cached_property
    def counted_words(self) -> frozenset[str]:
        return frozenset(self.words[row] for row in np.flatnonzero(self.counted.any(axis=1)))

    def vectors(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The parser's vectors and the counted ones, as unit rows."""
        rows = np.array([self.row.get(word, -1) for word in words], dtype=np.int64)
        counted = self.counted[rows].astype(np.float32) * (rows >= 0)[:, None]
        return unit_rows(word_vectors(words) - self.centre), unit_rows(counted)


class Meanings:
    """The vectors of some pairs' words. "Unkind" has its own, and also the vector of "kind" turned around."""

    def __init__(self, pairs: Sequence[Pair], table: WordTable) -> None:
        self.pairs, self.table = pairs, table
        words, self.first, self.second = word_rows(pairs)
        stems = [positive_form(word, table.row) for word in words]
        self._signs = np.array([1 if word == stem else -1 for word, stem in zip(words, stems, strict=True)], np.float32)
        self._own, self._stems = table.vectors(words), table.vectors(stems)
        self.vectors = np.hstack([*self._own, *(vectors * self._signs[:, None] for vectors in self._stems)]) / 2

    def features(self) -> np.ndarray:
        """A row for each pair."""
        first, second = self.first, self.second
        parity = self._signs[first] * self._signs[second]
        of_stems = [row_products(vectors, first, second) for vectors in self._stems]
        like_own_stem = np.einsum("ij,ij->i", self._own[0], self._stems[0]) * (self._signs < 0)
        is_counted = np.linalg.norm(self._own[1], axis=1) > 0
        columns = [
            *(row_products(vectors, first, second) for vectors in self._own),
            *of_stems,
            *(cosines * parity for cosines in of_stems),
            parity,
            np.minimum(self._signs[first], self._signs[second]),
            np.maximum(like_own_stem[first], like_own_stem[second]),
            is_counted[first] & is_counted[second],
            np.array([spelling_features(*pair) for pair in self.pairs]),
        ]
        return np.column_stack(columns).astype(np.float32)
