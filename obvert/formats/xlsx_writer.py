"""Writes an Excel workbook in which text is always text, and the same rows give the same bytes."""

import datetime
import math
import re
import zipfile
from contextlib import suppress
from decimal import Decimal
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.writer.excel import ExcelWriter

from obvert.errors import DataError
from obvert.formats.output import Augmented, cell_text

MOST_ROWS = 1_048_576
LONGEST_CELL = 32_767
_LARGEST_EXACT = 2**53
_NO_TIME = datetime.datetime(1980, 1, 1)
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


class _UndatedZip(zipfile.ZipFile):
    def open(self, name: Any, *arguments: Any, **settings: Any) -> IO[bytes]:
        name.date_time = _NO_TIME.timetuple()[:6]
        return super().open(name, *arguments, **settings)


def write_xlsx(stream: IO[bytes], data: Augmented) -> None:
    workbook = Workbook(write_only=True)
    workbook.properties.created = workbook.properties.modified = _NO_TIME
    workbook.properties.creator = "Obvert"
    sheet = workbook.create_sheet(getattr(data.table, "title", "data"))
    try:
        sheet.append([_cell(sheet, name, 0) for name in data.columns])
        for number, row in enumerate(data.rows(), 1):
            if number >= MOST_ROWS:
                raise DataError(f"A sheet holds {MOST_ROWS:,} rows, and there are more: write CSV or Parquet.")
            sheet.append([_cell(sheet, value, number) for value in row])
        with _UndatedZip(stream, "w", zipfile.ZIP_DEFLATED) as archive:
            ExcelWriter(workbook, archive).write_data()
    except BaseException:
        with suppress(Exception):  # an open sheet would complain at exit, after the error that matters
            sheet.close()
        raise


def _cell(sheet: Any, value: Any, row: int) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int) and abs(value) <= _LARGEST_EXACT:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return _typed(sheet, repr(value), "n")  # openpyxl would round it to 16 digits
    if isinstance(value, Decimal) and Decimal(repr(float(value))) == value:
        return _typed(sheet, str(value), "n")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta) and not getattr(value, "tzinfo", None):
        return value
    text = _NEEDS_ESCAPE.sub(lambda character: f"_x{ord(character[0]):04X}_", cell_text(value))
    text.encode()  # half a surrogate pair would make the workbook unreadable
    if len(text) > LONGEST_CELL:
        raise DataError(
            f"Row {row:,} has a cell of {len(text):,} characters, and xlsx holds {LONGEST_CELL:,}: write CSV."
        )
    return _typed(sheet, text, "s") if text.startswith(("=", "#")) else text or None


def _typed(sheet: Any, spelling: str, data_type: str) -> Any:
    cell = WriteOnlyCell(sheet, spelling)
    cell.data_type = data_type
    return cell
