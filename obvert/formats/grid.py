"""Finds the table in a grid of cells, as CSV files and spreadsheets hold it: under a title, among empty rows."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from obvert.decoding import Source
from obvert.errors import DataError
from obvert.formats.table import Layout, Row, Table, column_key

HEADER_WITHIN = 50
NumberedRow = tuple[int, Row]


class Header(NamedTuple):
    """The likeliest header row. `matches` counts the wanted columns in it."""

    matches: int
    line: int
    names: list[str]

    def rank(self) -> tuple[int, int]:
        return self.matches, sum(map(bool, self.names))


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def find_header(cells: Iterable[NumberedRow], layout: Layout) -> Header:
    """The first row that has the wanted columns; failing that, the closest, for the error to list."""
    wanted = set(map(column_key, layout.columns))
    best = Header(0, 0, [])
    for line, row in islice(cells, HEADER_WITHIN):
        names = ["" if is_blank(cell) else str(cell) for cell in row]
        header = Header(len(wanted.intersection(map(column_key, names))), line, names)
        if header.matches == len(wanted):
            return header
        if header.matches > best.matches or best.rank()[1] < min(2, header.rank()[1]):
            best = max(best, header, key=Header.rank)
    return best


class Grid(Table):
    """Leaves out the title, empty rows, and columns that have neither a name nor a value."""

    def __init__(self, source: Source, layout: Layout, header: Header) -> None:
        if not header.names:
            raise DataError(f"{source.name} is empty.")
        self._header = header
        super().__init__(source, layout, [name for name in header.names if name])
        used = {at for at, name in enumerate(header.names) if name}
        if len(used) < len(header.names):
            unnamed = set(range(len(header.names))) - used
            for row in self._body():
                used.update(at for at in unnamed if not is_blank(row[at]))
        self._used = sorted(used)
        super().__init__(source, layout, [header.names[at] for at in self._used])
        if header.line > 1:
            self.notes.append(f"The header is on line {header.line}; what is above it was left out.")

    @abstractmethod
    def cells(self) -> Iterator[NumberedRow]:
        """A new pass over the rows below the header, each with the line on which it starts."""

    @abstractmethod
    def fitted(self, line: int, row: Row) -> Row:
        """A row that is shorter or longer than the header, brought to its length."""

    def rows(self) -> Iterator[Row]:
        if len(self._used) == len(self._header.names):
            return self._body()
        return ([row[at] for at in self._used] for row in self._body())

    def _body(self) -> Iterator[Row]:
        width = len(self._header.names)
        for line, row in self.cells():
            if not all(map(is_blank, row)):
                yield row if len(row) == width else self.fitted(line, row)
