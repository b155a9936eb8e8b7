"""Finds the sentences in which the two words of a pair meet."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from obvert.antonyms.tokens import FIRST_WORD, UNKNOWN, Vocabulary, line_of_tokens

Pair = tuple[str, str]
_FILTER_SIZE = 4_194_301  # a prime


def ordered(first: str, second: str) -> Pair:
    return (first, second) if first <= second else (second, first)


def word_rows(pairs: Sequence[Pair], more_words: Iterable[str] = ()) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct words, and the places among them of each pair's first and second word."""
    words = sorted({word for pair in pairs for word in pair}.union(more_words))
    row = {word: at for at, word in enumerate(words)}
    first, second = np.array([(row[one], row[other]) for one, other in pairs], dtype=np.int64).reshape(-1, 2).T
    return words, first, second


@dataclass(frozen=True)
class Meetings:
    """One entry per sentence and pair, at the places where the two words stand closest."""

    tokens: np.ndarray
    pair: np.ndarray
    line: np.ndarray
    left: np.ndarray
    right: np.ndarray


class PairFinder:
    """Pairs must be distinct, whichever word comes first."""

    def __init__(self, pairs: Sequence[Pair], vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        numbers = vocabulary.numbers(word for pair in pairs for word in pair).reshape(-1, 2)
        possible = np.flatnonzero(numbers.min(axis=1) >= FIRST_WORD)
        first, second = numbers[possible].T
        keys = np.concatenate([first << 32 | second, second << 32 | first])
        order = np.argsort(keys)
        self._keys = np.append(keys[order], np.iinfo(np.int64).max)  # so that every search lands on a key
        self._pairs = np.tile(possible, 2)[order]
        self._wanted = np.zeros(len(vocabulary.words), dtype=bool)
        self._wanted[numbers[possible]] = True
        # Most words that share a sentence are no pair, and this table says so faster than a search.
        self._filter = np.zeros(_FILTER_SIZE, dtype=bool)
        self._filter[keys % _FILTER_SIZE] = True

    def find(self, block: str) -> Meetings:
        tokens = self._vocabulary.encode(block)
        tokens[tokens >= len(self._wanted)] = UNKNOWN  # new words of a file that grew after it was surveyed
        places = np.flatnonzero(self._wanted[tokens])
        words = tokens[places].astype(np.int64)
        line_of = line_of_tokens(tokens)
        lines = np.append(line_of[places], -1)
        found = [np.zeros((3, 0), dtype=np.int64)]
        starts, step = np.arange(len(places)), 1
        while len(starts := starts[lines[starts] == lines[starts + step]]):
            keys = words[starts] << 32 | words[starts + step]
            likely = np.flatnonzero(self._filter[keys % _FILTER_SIZE])
            at = np.searchsorted(self._keys, keys[likely])
            real = self._keys[at] == keys[likely]
            hits = starts[likely[real]]
            found.append(np.stack([self._pairs[at[real]], places[hits], places[hits + step]]))
            step += 1
        pair, left, right = np.concatenate(found, axis=1)
        closest_first = np.argsort(right - left, kind="stable")
        _, firsts = np.unique((pair << 32 | line_of[left])[closest_first], return_index=True)
        kept = closest_first[firsts]
        return Meetings(tokens, pair[kept], line_of[left[kept]], left[kept], right[kept])
