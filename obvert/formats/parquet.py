"""Parquet. From Parquet to Parquet, the original rows never leave Arrow, so every type is kept."""

from collections.abc import Iterator, Sequence
from typing import IO, Any

from obvert.decoding import Source
from obvert.errors import DataError, needs_extra
from obvert.formats.batches import batched
from obvert.formats.output import Augmented, cell_text
from obvert.formats.table import RULE_COLUMN, SOURCE_COLUMN, Layout, Row, Table

with needs_extra("parquet", "Parquet"):
    import pyarrow as pa
    import pyarrow.parquet as pq

_READ_BATCH = 4096
_ROW_GROUP = 16_384
_ADDED = {SOURCE_COLUMN: pa.int64(), RULE_COLUMN: pa.string()}


class ParquetTable(Table):
    format = "parquet"

    def __init__(self, source: Source, layout: Layout) -> None:
        self.source = source
        with source.binary() as binary:
            try:
                self.schema = pq.ParquetFile(binary).schema_arrow
            except (pa.ArrowException, OSError) as error:
                raise self._damaged() from error
        super().__init__(source, layout, self.schema.names)

    def batches(self, size: int) -> Iterator[pa.RecordBatch]:
        with self.source.binary() as binary:
            try:
                file = pq.ParquetFile(binary, buffer_size=1 << 20, pre_buffer=False)
                yield from file.iter_batches(size, use_threads=False)
            except (pa.ArrowException, OSError) as error:
                raise self._damaged() from error

    def rows(self) -> Iterator[Row]:
        for batch in self.batches(_READ_BATCH):
            yield from map(list, zip(*map(_values, batch.columns), strict=True))

    def _damaged(self) -> DataError:
        return DataError(f"{self.source.name} is not a Parquet file, or is damaged or cut short.")


def _values(column: pa.Array) -> list[Any]:
    try:
        return column.to_pylist()
    except (OverflowError, ValueError):  # a time that Python's own types can't hold
        return column.cast(pa.string()).to_pylist()


def widened(schema: pa.Schema, added: Sequence[str]) -> pa.Schema:
    """The schema with Obvert's columns, and with room for a new row's empty cells."""
    fields = [field.with_nullable(True) for field in schema] + [pa.field(name, _ADDED[name]) for name in added]
    return pa.schema(fields, schema.metadata)


def marked(batch: Any, first: int, schema: pa.Schema) -> pa.Table:
    """A table or batch of original rows, the first of which has this number, with the columns that it lacks."""
    marks = {SOURCE_COLUMN: range(first, first + len(batch)), RULE_COLUMN: [""] * len(batch)}
    added = [pa.array(marks[name], _ADDED[name]) for name in schema.names[batch.num_columns :]]
    return pa.Table.from_arrays(batch.columns + added, schema=schema)


def as_table(rows: Sequence[Row], schema: pa.Schema) -> pa.Table:
    columns = []
    for field, values in zip(schema, zip(*rows, strict=True), strict=True):
        if all(value is None for value in values):
            columns.append(pa.nulls(len(values), field.type))
        elif pa.types.is_string(field.type) or pa.types.is_large_string(field.type):
            columns.append(pa.array([value if value is None else cell_text(value) for value in values], field.type))
        else:
            columns.append(pa.array(values, field.type))
    return pa.Table.from_arrays(columns, schema=schema)


def write_parquet(stream: IO[bytes], data: Augmented) -> None:
    table, rows = data.table, data.rows()
    data.keys()
    try:
        schema = widened(table.schema if isinstance(table, ParquetTable) else _inferred(table), data.added)
        with pq.ParquetWriter(stream, schema) as writer:
            if isinstance(table, ParquetTable) and not data.new_only:
                rows, first = iter(data.new_rows), 1
                for batch in table.batches(_ROW_GROUP):
                    writer.write_table(marked(batch, first, schema))
                    first += len(batch)
            for group in batched(rows, _ROW_GROUP):
                writer.write_table(as_table(group, schema))
    except pa.ArrowException as error:
        raise DataError(f"The rows of {table.source.name} can't be written as Parquet: {error}") from error


def _inferred(table: Table) -> pa.Schema:
    """A column has one type in Parquet. One that mixes types, such as numbers and text, becomes text."""
    types: list[pa.DataType | None] = [pa.null()] * len(table.columns)
    for rows in batched(table.rows(), _READ_BATCH):
        types = [_joined(known, values) for known, values in zip(types, zip(*rows, strict=True), strict=True)]
    named = list(zip(table.columns, types, strict=True))
    table.notes += [
        f"The column '{name}' has no one Parquet type, so it is text." for name, kind in named if kind is None
    ]
    return pa.schema([(name, pa.string() if kind is None else kind) for name, kind in named])


def _joined(known: pa.DataType | None, values: Sequence[Any]) -> pa.DataType | None:
    kinds = set(map(type, values)) - {type(None)}
    if known is None or (len(kinds) > 1 and kinds != {int, float}):
        return None
    try:
        schemas = [pa.schema([("", kind)]) for kind in (known, pa.array(values).type)]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except (pa.ArrowException, OverflowError):
        return None
