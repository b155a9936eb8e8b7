"""What every format's reader provides: named columns, and rows that can be read again."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from obvert.decoding import Source
from obvert.engine.results import Edit
from obvert.errors import DataError

Row = list[Any]
SOURCE_COLUMN = "obvert_source"
RULE_COLUMN = "obvert_rule"
_MOST_LISTED = 30


@dataclass(frozen=True)
class Layout:
    """Where the examples are. `format`, `encoding` and `sheet` are found from the file unless given."""

    text: str = "text"
    label: str | None = "label"
    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    @property
    def columns(self) -> list[str]:
        return [self.text] if self.label is None else [self.text, self.label]


def column_key(name: object) -> str:
    """Headers that differ only in case, spaces or underscores are one header."""
    return re.sub(r"[\s_\ufeff\u200b]+", "", str(name).casefold())


def find_column(columns: Sequence[Any], wanted: object, place: str) -> int:
    found = [at for at, name in enumerate(columns) if name == wanted]
    found = found or [at for at, name in enumerate(columns) if column_key(name) == column_key(wanted)]
    if len(found) > 1:
        raise DataError(f"{place} has {len(found)} columns named '{wanted}': {listed(columns[at] for at in found)}.")
    if not found:
        raise DataError(f"{place} has no column '{wanted}'. Its columns are {listed(columns)}.")
    return found[0]


def find_examples(columns: Sequence[Any], layout: Layout, place: str) -> tuple[int, int | None]:
    """The places of the text and the label."""
    text_at = find_column(columns, layout.text, place)
    label_at = None if layout.label is None else find_column(columns, layout.label, place)
    if text_at == label_at:
        raise DataError(f"The column '{columns[text_at]}' of {place} can't be both the text and the label.")
    return text_at, label_at


def listed(names: Iterable[Any]) -> str:
    quoted = [repr(str(name)[:60]) for name in names]
    return ", ".join(quoted[:_MOST_LISTED]) + (", ..." if len(quoted) > _MOST_LISTED else "") or "none"


class Table(ABC):
    """An opened data file. A subclass finds its columns, then calls this constructor."""

    format: str

    def __init__(self, source: Source, layout: Layout, columns: list[str]) -> None:
        self.source = source
        self.columns = columns
        self.text_at, self.label_at = find_examples(columns, layout, source.name)
        self.notes: list[str] = []  # what the user should know about how the file was read

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """A new pass over the data rows, each with one value for each column."""

    def example(self, row: Row) -> tuple[Any, Any]:
        """The text to flip, and its label."""
        return row[self.text_at], None if self.label_at is None else row[self.label_at]

    def rewritten(self, row: Row, text: str, edits: Sequence[Edit]) -> str | None:
        """What the text column holds for an output of `row`, or None if the format's markup would not survive."""
        return text

    def close(self) -> None:  # noqa: B027
        """Frees what the reader holds."""
