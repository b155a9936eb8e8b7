"""Reads and writes lists of pairs: two words a line, or a table with the columns word1 and word2."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from obvert.antonyms.meetings import Pair
from obvert.antonyms.scoring import MOST_PAIRS, checked_pair
from obvert.decoding import open_text
from obvert.errors import DataError
from obvert.formats.grid import HEADER_WITHIN
from obvert.formats.table import column_key

_HEADER = ("word1", "word2")
_LABEL = re.compile(r"[-+.\d]*|antonyms?|synonyms?|true|false|yes|no", re.IGNORECASE)  # may follow a pair
_LONGEST_LINE = 10_000


def read_pairs(path: str | Path) -> list[Pair]:
    """The pairs in their order, as they are written."""
    name = "standard input" if str(path) == "-" else path
    pairs: list[Pair] = []
    with open_text(path) as text:
        for number, cells in _pair_cells(enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1)):
            if len(cells) != 2:
                raise DataError(
                    f"{name}, line {number}: expected two words with a comma, a tab, a space or <-> between them. "
                    "A table with more columns needs the headers word1 and word2."
                )
            checked_pair(cells, f"{name}, line {number}")
            if len(pairs) == MOST_PAIRS:
                raise DataError(f"{name} has more than {MOST_PAIRS:,} pairs: score it in parts.")
            pairs.append((cells[0], cells[1]))
    if not pairs:
        raise DataError(f"{name} has no pairs.")
    return pairs


def as_table(pairs: Sequence[Pair], probabilities: Sequence[float], *, as_json: bool = False) -> str:
    """Tab-separated under a header, or JSON Lines."""
    columns = (*_HEADER, "probability")
    rows = [(*pair, round(probability, 4)) for pair, probability in zip(pairs, probabilities, strict=True)]
    if as_json:
        return "".join(json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) + "\n" for row in rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([columns, *rows])
    return text.getvalue()


def _pair_cells(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    top = list(islice(lines, HEADER_WITHIN))
    for at, (_, header) in enumerate(top):
        delimiter = _delimiter(header)
        names = [column_key(name) for name in _cells(header, delimiter)]
        if set(_HEADER) <= set(names):
            columns = [names.index(name) for name in _HEADER]
            for number, line in chain(top[at + 1 :], lines):
                if any(cells := _cells(line, delimiter)):
                    yield number, [cells[column] for column in columns if column < len(cells)]
            return
    for number, line in chain(top, lines):
        line = line.partition("#")[0].replace("<->", "\t").strip()
        cells = _cells(line, _delimiter(line))
        if any(cells) and "".join(line.split()) not in ("antonyms{", "}"):
            yield number, cells[:2] if all(map(_LABEL.fullmatch, cells[2:])) else cells


def _delimiter(line: str) -> str:
    return next((mark for mark in "\t,;|" if mark in line.strip()), " ")


def _cells(line: str, delimiter: str) -> list[str]:
    row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [" ".join(cell.split()) for cell in row]
