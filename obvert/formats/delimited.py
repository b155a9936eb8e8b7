"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import IO, Any

from obvert.decoding import Source
from obvert.errors import DataError
from obvert.formats.grid import HEADER_WITHIN, Grid, NumberedRow, find_header, is_blank
from obvert.formats.output import Augmented, cell_text
from obvert.formats.table import Layout, Row, column_key

_DELIMITERS = ",;\t|"
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')
_LONGEST_CELL = 2**31 - 1


class DelimitedTable(Grid):
    """The delimiter is the one that makes a header with the wanted columns."""

    def __init__(self, source: Source, layout: Layout) -> None:
        csv.field_size_limit(_LONGEST_CELL)
        self.source = source
        with source.text(newline="") as text:
            top = list(islice(text, HEADER_WITHIN))
        order = sorted(_DELIMITERS, key=lambda delimiter: (delimiter == "\t") != (layout.format == "tsv"))
        headers = {delimiter: find_header(_lines_as_rows(top, delimiter), layout) for delimiter in order}
        delimiter = max(order, key=lambda delimiter: headers[delimiter].rank())
        self._header = headers[delimiter]
        self.format = "tsv" if delimiter == "\t" else "csv"
        self._dialect: dict[str, Any] = {"delimiter": delimiter, "strict": True}
        if not self._header.line:
            raise DataError(f"{source.name} is empty.")
        self._read_header(top[self._header.line - 1 :], delimiter)
        self.unquoted = delimiter == "\t" and self._quotes_are_text()
        if self.unquoted:
            self._dialect["quoting"] = csv.QUOTE_NONE
        wanted = set(map(column_key, layout.columns))
        self._needed = max((at for at, name in enumerate(self._header.names) if column_key(name) in wanted), default=0)
        super().__init__(source, layout, self._header)

    def _read_header(self, lines: list[str], delimiter: str) -> None:
        # A space after the delimiter, as typed by hand, is layout and not part of the values.
        starts = [next(csv.reader([line], delimiter=delimiter))[1:] for line in lines[:2] if line.strip()]
        self._dialect["skipinitialspace"] = all(any(cell[:1] == " " for cell in row) for row in starts)
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=self._dialect["skipinitialspace"])
        self._header = self._header._replace(names=["" if is_blank(name) else name for name in next(reader)])
        self._header_end = self._header.line + reader.line_num - 1

    def _quotes_are_text(self) -> bool:
        """Many TSV files have a row a line and no quoting, so that a text may start with a quotation mark."""
        quoted = stray = False
        with self.source.text(newline="") as text:
            for line in islice(text, self._header.line - 1, None):
                if line.strip() and line.count("\t") != len(self._header.names) - 1:
                    return False
                if '"' in line:
                    for cell in line.rstrip("\r\n").split("\t"):
                        quoted |= cell.startswith('"')
                        stray |= '"' in cell and not _QUOTED_CELL.fullmatch(cell)
        return stray or not quoted

    def cells(self) -> Iterator[NumberedRow]:
        with self.source.text(newline="") as text:
            reader = csv.reader(islice(text, self._header_end, None), **self._dialect)
            line = self._header_end + 1
            try:
                for row in reader:
                    yield line, row
                    line = self._header_end + reader.line_num + 1
            except csv.Error as error:
                raise DataError(
                    f"{self.source.name}, line {line}: a quoted cell does not end properly. "
                    'Close its quotes, and write a quotation mark inside it as "".'
                ) from error

    def fitted(self, line: int, row: Row) -> Row:
        width = len(self._header.names)
        if len(row) <= self._needed or not all(map(is_blank, row[width:])):
            raise DataError(
                f"{self.source.name}, line {line}: the row has {len(row)} {'cell' if len(row) == 1 else 'cells'} "
                f"but the header has {width}. A cell that holds a {self._dialect['delimiter']!r} or a line break "
                "needs double quotes around it."
            )
        return row[:width] + [""] * (width - len(row))


def _lines_as_rows(lines: list[str], delimiter: str) -> Iterator[NumberedRow]:
    """Reads from each line anew, so that a stray quotation mark in a title can't swallow the header."""
    for start in range(len(lines)):
        with suppress(csv.Error):
            yield start + 1, next(csv.reader(lines[start : start + 5], delimiter=delimiter, skipinitialspace=True))


class _LineFeeds:
    """The csv module quotes a carriage return only if rows end in one, so they do, and lose it here."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, row: str) -> None:
        self._stream.write(row[:-2].encode() + b"\n")


def write_csv(stream: IO[bytes], data: Augmented, delimiter: str = ",") -> None:
    writer = csv.writer(_LineFeeds(stream), delimiter=delimiter)
    writer.writerow(data.columns)
    writer.writerows(map(cell_text, row) for row in data.rows())


def write_tsv(stream: IO[bytes], data: Augmented) -> None:
    if not (isinstance(data.table, DelimitedTable) and data.table.unquoted):
        write_csv(stream, data, "\t")
        return
    stream.write("\t".join(data.columns).encode() + b"\n")
    stream.writelines("\t".join(map(cell_text, row)).encode() + b"\n" for row in data.rows())
