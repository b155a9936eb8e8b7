"""A user's data as an author's tools see it: texts with their labels, parsed a chunk at a time."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from obvert.engine.jobs import Run
from obvert.engine.texts import parse_texts
from obvert.engine.tree import Sentence
from obvert.errors import DataError
from obvert.formats import read_examples

_CHUNK = 500


class Chunk(NamedTuple):
    texts: list[str]
    labels: list[object]
    parses: list[list[Sentence]]


class Sample:
    """With `remember`, trees are kept, so that changed rules can be tried again without parsing."""

    def __init__(
        self, path: str | Path, text_column: str = "text", label_column: str | None = None, size: int | None = None,
        remember: bool = False,
    ) -> None:  # fmt: skip
        """Without a `label_column`, the labels are those of the column "label", if there is one."""
        self.name = str(path)
        try:
            texts, labels = read_examples(path, text_column, label_column or "label")
        except DataError as error:
            if label_column or self.name == "-" or "no column 'label'" not in str(error):
                raise
            texts, labels = read_examples(path, text_column, None)
        self.total, self.labels = len(texts), labels
        rows = range(self.total)
        chosen = sorted(random.Random(0).sample(rows, size)) if size and size < self.total else rows
        self._rows = [(texts[row], labels[row]) for row in chosen]
        self._parsed: list[Chunk] = []
        self._remember = remember

    def __len__(self) -> int:
        return len(self._rows)

    def chunks(self, run: Run) -> Iterator[Chunk]:
        yield from self._parsed
        for start in range(len(self._parsed) * _CHUNK, len(self), _CHUNK):
            texts, labels = map(list, zip(*self._rows[start : start + _CHUNK], strict=True))
            chunk = Chunk(texts, labels, parse_texts(texts, run))
            if self._remember:
                self._parsed.append(chunk)
            yield chunk
