"""Reads one sheet of an Excel workbook: its values, not its formulas or styling."""

import pickle
import re
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import openpyxl

from obvert.decoding import Source
from obvert.errors import DataError, ObvertError
from obvert.formats.batches import batched
from obvert.formats.grid import Grid, Header, NumberedRow, find_header, is_blank
from obvert.formats.table import Layout, Row, column_key, listed

_ESCAPE = re.compile("_x(00[01][0-9A-F]|005F|FFF[EF])_")


class SheetTable(Grid):
    """Reading a workbook is slow, so it is done once, into a temporary file that later passes read."""

    format = "xlsx"

    def __init__(self, source: Source, layout: Layout) -> None:
        self.source = source
        self._folder = tempfile.TemporaryDirectory(prefix="obvert-")
        self._copy = Path(self._folder.name, "rows")
        self._batches = 0
        try:
            header, sheets = self._read(layout)
            super().__init__(source, layout, header)
        except BaseException:
            self.close()
            raise
        if sheets > 1:
            self.notes.append(f"Only the sheet '{self.title}' was read.")

    def _read(self, layout: Layout) -> tuple[Header, int]:
        try:
            with ExitStack() as cleanup, warnings.catch_warnings(action="ignore", category=UserWarning):
                sheets = {sheet.title: sheet for sheet in self._workbook(cleanup, results=False).worksheets}
                self.title, header = self._choose(sheets, layout)
                width = len(header.names)
                with self._copy.open("wb") as copy:
                    rows = (row for row in self._values(sheets[self.title], cleanup) if row[0] > header.line)
                    for batch in batched(rows, 4096):
                        width = max(width, *(len(row) for _, row in batch))
                        pickle.dump(batch, copy)
                        self._batches += 1
        except Exception as error:  # openpyxl passes on whatever its zip and XML libraries raise
            if isinstance(error, ObvertError) or getattr(error, "errno", None):
                raise
            raise DataError(f"{self.source.name} is not an xlsx workbook, or is damaged or cut short.") from error
        return header._replace(names=header.names + [""] * (width - len(header.names))), len(sheets)

    def _workbook(self, cleanup: ExitStack, results: bool) -> Any:
        binary = cleanup.enter_context(self.source.binary())
        workbook = cleanup.enter_context(closing(openpyxl.load_workbook(binary, read_only=True, data_only=results)))
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs state too small a size, which would cut rows off
        return workbook

    def _choose(self, sheets: dict[str, Any], layout: Layout) -> tuple[str, Header]:
        headers = {
            title: find_header(enumerate(sheet.values, 1), layout)
            for title, sheet in sheets.items()
            if layout.sheet is None or column_key(title) == column_key(layout.sheet)
        }
        if not headers:
            raise DataError(f"{self.source.name} has no sheet '{layout.sheet}'. Its sheets are {listed(sheets)}.")
        fitting = [title for title, header in headers.items() if header.matches == len(layout.columns)]
        if len(fitting) > 1:
            raise DataError(
                f"{self.source.name} has these columns on the sheets {listed(fitting)}: choose one with --sheet, "
                "or save it on its own."
            )
        return max(headers.items(), key=lambda item: item[1].rank())

    def _values(self, sheet: Any, cleanup: ExitStack) -> Iterator[NumberedRow]:
        """A formula gives its stored result. One with none is text that a library took for a formula."""
        results: Iterator[tuple[int, Any]] | None = None
        for line, cells in enumerate(sheet.rows, 1):
            row = [cell.value for cell in cells]
            if formulas := [at for at, cell in enumerate(cells) if cell.data_type == "f"]:
                results = results or enumerate(self._workbook(cleanup, results=True)[sheet.title].rows, 1)
                stored = next(cells for number, cells in results if number == line)
                for at in formulas:
                    calculated = stored[at].value is not None or stored[at].data_type == "str"
                    row[at] = stored[at].value if calculated else getattr(row[at], "text", str(row[at]))
            while row and row[-1] is None:
                row.pop()
            if not all(map(is_blank, row)):
                yield line, [_unescaped(value) if isinstance(value, str) else value for value in row]

    def cells(self) -> Iterator[NumberedRow]:
        with self._copy.open("rb") as copy:
            for _ in range(self._batches):
                yield from pickle.load(copy)

    def fitted(self, line: int, row: Row) -> Row:
        return row + [None] * (len(self._header.names) - len(row))

    def close(self) -> None:
        self._folder.cleanup()


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
