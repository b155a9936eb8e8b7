"""A body of text that can be read again and again, a block at a time."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from obvert.decoding import Source
from obvert.formats.opening import named_format, open_table
from obvert.formats.table import Layout, Table

BLOCK = 1 << 19  # characters
LONGEST_SENTENCE = 1000  # characters; the work on a sentence grows with the square of its length

# Three small letters or digits before the stop rule out initials, "Mr." and "e.g.".
_SENTENCE_END = re.compile(r"""([.!?])(?<=[a-z0-9]{3}.)(["'”’)]*) +(?=["'“‘(]?[A-Z])""")
_PIECE = re.compile(rf".{{1,{LONGEST_SENTENCE}}}(?: |$)|.{{{LONGEST_SENTENCE}}}")


class Corpus:
    """Make one with `open_corpus` or `Corpus.from_texts`."""

    def __init__(self, parts: Sequence[Callable[[], Iterable[str]]]) -> None:
        self._parts = parts

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> "Corpus":
        kept = [texts] if isinstance(texts, str) else list(texts)
        return cls([partial(_gathered, kept)])

    def texts(self) -> Iterator[str]:
        """Each line of a text file, or each text of a table."""
        return (line for part in self._parts for block in part() for line in block.split("\n") if line.strip())

    def blocks(self) -> Iterator[str]:
        """Runs of whole sentences, one to a line."""
        return (_one_sentence_a_line(block) for part in self._parts for block in part())


@contextmanager
def open_corpus(*paths: str | Path, text_column: str | None = None) -> Iterator[Corpus]:
    """Opens text files, plain or compressed. Of a table, such as a .csv file, only one column is read."""
    with ExitStack() as stack:
        parts: list[Callable[[], Iterable[str]]] = []
        for path in paths:
            if text_column or named_format(path):
                table = stack.enter_context(open_table(path, Layout(text_column or "text", None)))
                parts.append(partial(_table_blocks, table))
            else:
                parts.append(partial(_file_blocks, stack.enter_context(Source(path))))
        yield Corpus(parts)


def _file_blocks(source: Source) -> Iterator[str]:
    with source.text() as text:
        while block := text.read(BLOCK):
            yield block + text.readline(BLOCK)


def _table_blocks(table: Table) -> Iterator[str]:
    return _gathered(table.example(row)[0] for row in table.rows())


def _gathered(texts: Iterable[object]) -> Iterator[str]:
    lines, size = [], 0
    for text in texts:
        if isinstance(text, str):
            lines.append(" ".join(text.split()))
            size += len(text) + 1
        if size >= BLOCK:
            yield "\n".join(lines)
            lines, size = [], 0
    if lines:
        yield "\n".join(lines)


def _one_sentence_a_line(block: str) -> str:
    lines = _SENTENCE_END.sub("\\1\\2\n", block).split("\n")
    return "\n".join(line if len(line) <= LONGEST_SENTENCE else "\n".join(_PIECE.findall(line)) for line in lines)
