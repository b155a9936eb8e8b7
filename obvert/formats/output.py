"""What every format's writer takes: the original rows and the new ones, under the same columns."""

import base64
import datetime
import json
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from obvert.errors import DataError
from obvert.formats.table import RULE_COLUMN, SOURCE_COLUMN, Row, Table, listed


def added_columns(columns: Iterable[Any]) -> list[str]:
    """Data that was augmented before has them already."""
    present = list(columns)
    return [name for name in (SOURCE_COLUMN, RULE_COLUMN) if name not in present]


class Augmented:
    """`new_rows` can be read once, and makes the rows as it goes."""

    def __init__(self, table: Table, new_only: bool = False) -> None:
        self.table = table
        self.new_only = new_only
        self.added = added_columns(table.columns)
        self.columns = table.columns + self.added
        self.new_rows: Iterable[Row] = ()

    def marks(self, number: int) -> Row:
        """What an original row holds in the added columns."""
        return [number if name == SOURCE_COLUMN else "" for name in self.added]

    def originals(self) -> Iterator[Row]:
        if not self.new_only:
            for number, row in enumerate(self.table.rows(), 1):
                yield row + self.marks(number)

    def rows(self) -> Iterator[Row]:
        return chain(self.originals(), self.new_rows)

    def keys(self) -> list[str]:
        """The columns, for a format that finds values by name."""
        if repeated := sorted({name for name in self.columns if self.columns.count(name) > 1}):
            raise DataError(f"{self.table.source.name} has several columns named {listed(repeated)}: rename them.")
        return self.columns


def plain(value: Any) -> str:
    """A value of a type that JSON lacks, as text."""
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


to_json = json.JSONEncoder(ensure_ascii=False, default=plain).encode


def cell_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    return to_json(value) if isinstance(value, list | dict | tuple) else plain(value)
