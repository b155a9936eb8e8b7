"""JSON and JSON Lines. An original row is written back as it was spelt, so its numbers keep every digit."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import IO, Any

from obvert.decoding import Source
from obvert.engine.classes import is_single
from obvert.errors import DataError
from obvert.formats.json_stream import JsonStream, Value
from obvert.formats.output import Augmented, to_json
from obvert.formats.table import Layout, Row, Table, column_key

_LINE_BREAK = re.compile(r"\n[ \t]*")


class JsonTable(Table):
    """An array of objects, an object a line, an object around one such array, or an object of columns."""

    def __init__(self, source: Source, layout: Layout) -> None:
        self.source = source
        self._wanted = set(map(column_key, layout.columns))
        self._unpacked: list[Value] | None = None
        self.envelope: tuple[dict[str, Any], str] | None = None
        with source.text() as text:
            stream = JsonStream(text, source.name)
            first = list(islice(stream, 2))
        if not first:
            raise DataError(f"{source.name} is empty.")
        if not stream.is_array and len(first) == 1 and isinstance(first[0].value, dict):
            self._unpack(first[0])
        self.format = "json" if stream.is_array or self._unpacked is not None else "jsonl"
        columns: dict[str, None] = {}
        for record in self.records():
            if not record.value.keys() <= columns.keys():
                columns |= dict.fromkeys(record.value)
        super().__init__(source, layout, list(columns))

    def _unpack(self, whole: Value) -> None:
        parts = whole.value
        own = [value for key, value in parts.items() if column_key(key) in self._wanted]
        arrays = [key for key, value in parts.items() if isinstance(value, list) and any(map(self._is_row, value))]
        if own and not any(map(is_single, parts.values())):
            cells = {key: dict(enumerate(part)) if isinstance(part, list) else part for key, part in parts.items()}
            if len({len(column) for column in cells.values()}) > 1:
                raise DataError(f"The columns of {self.source.name} differ in length.")
            indexes = dict.fromkeys(index for column in cells.values() for index in column)
            rows = [{key: column.get(index) for key, column in cells.items()} for index in indexes]
        elif len(arrays) == 1:
            self.envelope = parts, arrays[0]
            rows = parts[arrays[0]]
        elif arrays:
            raise DataError(f"{self.source.name} holds several tables ({', '.join(arrays)}): save one on its own.")
        else:
            return
        self._unpacked = [Value(whole.line, row, to_json(row)) for row in rows]

    def _is_row(self, value: Any) -> bool:
        return isinstance(value, dict) and not self._wanted.isdisjoint(map(column_key, value))

    def records(self) -> Iterator[Value]:
        with self.source.text() as text:
            for record in JsonStream(text, self.source.name) if self._unpacked is None else self._unpacked:
                if not isinstance(record.value, dict):
                    raise DataError(f"{self.source.name}, line {record.line}: a row must be an object, in braces.")
                if record.value:
                    yield record

    def rows(self) -> Iterator[Row]:
        for record in self.records():
            row = list(map(record.value.get, self.columns))
            if not all(map(is_single, self.example(row))):
                raise DataError(
                    f"{self.source.name}, line {record.line}: a text or a label is one value, not a list or an object."
                )
            yield row


def _objects(data: Augmented) -> Iterator[bytes]:
    keys, rows = data.keys(), data.rows()
    if isinstance(data.table, JsonTable) and not data.new_only:
        rows = iter(data.new_rows)
        for number, record in enumerate(data.table.records(), 1):
            marks = to_json(dict(zip(data.added, data.marks(number), strict=True)))[1:]
            yield _encoded(_LINE_BREAK.sub(" ", record.spelling[:-1]).rstrip() + (", " if data.added else "") + marks)
    for row in rows:
        yield _encoded(to_json(dict(zip(keys, row, strict=True))))


def _encoded(spelling: str) -> bytes:
    # Half a surrogate pair goes back to the escape that it came from. So do the breaks that split lines in Python.
    return spelling.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").encode(errors="backslashreplace")


def write_jsonl(stream: IO[bytes], data: Augmented) -> None:
    stream.writelines(spelling + b"\n" for spelling in _objects(data))


def write_json(stream: IO[bytes], data: Augmented) -> None:
    opening, closing = "[", "]"
    if isinstance(data.table, JsonTable) and data.table.envelope:
        parts, key = data.table.envelope
        others = to_json({name: value for name, value in parts.items() if name != key})[1:-1]
        opening, closing = f"{{{others}{', ' if others else ''}{to_json(key)}: [", "]}"
    stream.write(_encoded(opening))
    stream.writelines((b",\n" if number else b"\n") + spelling for number, spelling in enumerate(_objects(data)))
    stream.write(f"\n{closing}\n".encode())
