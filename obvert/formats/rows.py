"""Lays a new row out under the columns of its data."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from obvert.engine.augmenter import NewRow
from obvert.formats.output import added_columns
from obvert.formats.table import RULE_COLUMN, SOURCE_COLUMN, Layout, Row, find_column, find_examples

Copy = Iterable[str] | Literal["all"]


def copied_columns(columns: Sequence[Any], copy: Copy, place: str) -> list[int]:
    if isinstance(copy, str):
        return list(range(len(columns))) if copy == "all" else [find_column(columns, copy, place)]
    return [find_column(columns, name, place) for name in copy]


class RowMaker:
    """Other columns stay empty unless named in `copy`, since an id or a formula would be false in a new row."""

    def __init__(self, columns: Sequence[Any], text: Any, label: Any, copy: Copy, place: str) -> None:
        self.text_at = find_examples(columns, Layout(text, label), place)[0]
        self.label_at = find_column(columns, label, place)
        self.added = added_columns(columns)
        self.columns = [*columns, *self.added]
        self.copied = copied_columns(columns, copy, place)
        self._source_at, self._rule_at = self.columns.index(SOURCE_COLUMN), self.columns.index(RULE_COLUMN)

    def make(self, new: NewRow, source: Any) -> Row:
        """`source` holds the source row's values by the places of their columns."""
        row: Row = [None] * len(self.columns)
        for at in self.copied:
            row[at] = source[at]
        row[self.text_at], row[self.label_at] = new.text, new.label
        row[self._source_at], row[self._rule_at] = new.source + 1, new.rule
        return row
