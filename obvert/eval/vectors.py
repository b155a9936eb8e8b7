"""Reads word vectors in the text formats of GloVe, word2vec and fastText."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from obvert.decoding import open_text
from obvert.errors import DataError


@dataclass(frozen=True)
class Vectors:
    rows: dict[str, int]
    table: np.ndarray

    def of(self, words: list[str]) -> np.ndarray:
        return np.asarray(self.table[[self.rows[word] for word in words]])


def read_vectors(path: Path, wanted: Set[str]) -> Vectors:
    """Keeps only the wanted words, which are in lower case. "Paris" serves for "paris" if the file lacks that."""
    found: dict[str, np.ndarray] = {}
    dimensions = 0
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            if not dimensions:
                fields = line.split()
                if not fields or (len(fields) == 2 and all(field.isdecimal() for field in fields)):
                    continue  # word2vec's header: the number of words and of dimensions
                dimensions = len(_numbers(fields[1:], path, number))
            word = line.partition(" ")[0].partition("\t")[0]
            if word in wanted or (word.lower() in wanted and word.lower() not in found):
                fields = line.split()[1:]
                if len(fields) > dimensions and not _is_number(fields[-dimensions - 1]):
                    continue  # the largest GloVe file has a few "words" with spaces in them
                if len(fields) != dimensions:
                    raise DataError(
                        f"{path}, line {number}: the vector has {len(fields)} numbers, but the first had {dimensions}."
                    )
                found[word.lower()] = _numbers(fields, path, number)
    if not found:
        raise DataError(f"{path} has a vector for none of the words in the data.")
    return Vectors({word: row for row, word in enumerate(found)}, np.stack(list(found.values())))


def _numbers(fields: list[str], path: Path, line: int) -> np.ndarray:
    if not fields or not all(map(_is_number, fields)):
        raise DataError(
            f"{path}, line {line}: expected a word and then its numbers, with spaces between, "
            "as in GloVe's and word2vec's text formats."
        )
    return np.array(fields, dtype=np.float32)


def _is_number(field: str) -> bool:
    try:
        return abs(float(field)) < 1e30  # false for nan
    except ValueError:
        return False
