"""Chooses the reader and the writer for a file."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import IO, Any

from obvert.decoding import Source
from obvert.errors import DataError
from obvert.formats.output import Augmented
from obvert.formats.table import Layout, Table

# A format's modules load only when it is used.
_READER, _WRITER = range(2)
_FORMATS = {
    "csv": ("delimited.DelimitedTable", "delimited.write_csv"),
    "tsv": ("delimited.DelimitedTable", "delimited.write_tsv"),
    "json": ("json_rows.JsonTable", "json_rows.write_json"),
    "jsonl": ("json_rows.JsonTable", "json_rows.write_jsonl"),
    "parquet": ("parquet.ParquetTable", "parquet.write_parquet"),
    "xlsx": ("xlsx.SheetTable", "xlsx_writer.write_xlsx"),
    "rasa": ("rasa.RasaTable", "rasa.write_rasa"),
}
_SUFFIXES = {name: name for name in _FORMATS if name != "rasa"} | {
    "tab": "tsv", "ndjson": "jsonl", "pq": "parquet", "yml": "rasa", "yaml": "rasa",
}  # fmt: skip
_COMPRESSION_SUFFIXES = (".gz", ".bz2", ".xz")
_UNWRITABLE = ("xls", "xlsm", "ods", "zip", "zst", "feather", "arrow", "pkl", "xml", "rules", "conllu")
_SUPPORTED = "CSV, TSV, JSON, JSON Lines, Parquet, xlsx and Rasa's YAML"


@contextmanager
def open_table(path: str | Path, layout: Layout) -> Iterator[Table]:
    """Opens a data file, or standard input for "-"."""
    with Source(path, layout.encoding) as source:
        layout = replace(layout, format=_input_format(source, layout.format or named_format(path)))
        if layout.sheet is not None and layout.format != "xlsx":
            raise DataError(f"{source.name} is not an xlsx workbook, so it has no sheet '{layout.sheet}'.")
        with closing(_load(str(layout.format), _READER)(source, layout)) as table:
            if layout.format not in ("xlsx", "parquet") and not source.encoding.startswith("utf"):
                table.notes.append(f"{source.name} was read as {source.encoding}; the output is UTF-8.")
            yield table


def named_format(path: str | Path) -> str | None:
    """The format that a file's name stands for, if any."""
    return _SUFFIXES.get(_suffix(path))


def output_format(path: str | Path) -> str | None:
    if named_format(path) in ("xlsx", "parquet") and str(path).lower().endswith(_COMPRESSION_SUFFIXES):
        raise DataError(f"Can't write {path}: that format is compressed already, so leave out the last suffix.")
    if _suffix(path) in _UNWRITABLE:
        raise DataError(f"Can't write {path}: the formats are {_SUPPORTED}.")
    return named_format(path)


def writer_for(name: str) -> Callable[[IO[bytes], Augmented], None]:
    return _load(name, _WRITER)


def _load(name: str, part: int) -> Any:
    if name not in _FORMATS:
        raise DataError(f"There is no format '{name}'. The formats are {', '.join(_FORMATS)}.")
    module, member = _FORMATS[name][part].split(".")
    return getattr(import_module(f"obvert.formats.{module}"), member)


def _suffix(path: str | Path) -> str:
    name = Path(str(path).lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSION_SUFFIXES else name).suffix[1:]


def _input_format(source: Source, named: str | None) -> str:
    with source.binary() as binary:
        start = binary.read(8)
    if start.startswith(b"PAR1"):
        return "parquet"
    if start.startswith(b"PK\x03\x04"):
        return "xlsx"
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise DataError(f"{source.name} is an old .xls workbook, or has a password. Save it as plain .xlsx or CSV.")
    if named:
        return named
    with source.text() as text:
        top = text.read(1 << 16)
    if re.match(r'\s*(\{\s*["}]|\[\s*[{\]])', top):
        return "json"
    return "rasa" if re.search(r"^nlu *:", top, re.MULTILINE) else "csv"
