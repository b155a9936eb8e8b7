import datetime
import json
import zipfile
from decimal import Decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from obvert.errors import DataError
from obvert.formats.files import augment_file
from obvert.formats.opening import open_table, writer_for
from obvert.formats.output import Augmented, cell_text
from obvert.formats.table import Layout
from tests.formats.support import HEADER, NEW, ROWS, delimited, saved

ON_OFF = [("on", "off")]
SUFFIXES = ("csv", "tsv", "json", "jsonl", "parquet", "xlsx", "csv.gz", "jsonl.xz")


def read(path):
    with open_table(path, Layout()) as table:
        return [table.columns, *table.rows()]


def workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_format_holds_the_same_rows_and_the_same_bytes_each_time(tmp_path, suffix):
    data, first, second = saved(tmp_path / "in.csv", delimited()), tmp_path / f"a.{suffix}", tmp_path / f"b.{suffix}"
    augment_file(data, first, "negation", ON_OFF)
    augment_file(data, second, "negation", ON_OFF)
    header, *rows = [list(map(cell_text, row)) for row in read(first)]
    assert header == [*HEADER, "obvert_source", "obvert_rule"]
    assert rows[:3] == [[*row, str(number), ""] for number, row in enumerate(ROWS, 1)]
    assert [row[:4] for row in rows[3:]] == NEW
    assert all(row[4] for row in rows[3:])
    assert first.read_bytes() == second.read_bytes()

    summary = augment_file(first, second, "negation", ON_OFF)
    assert (summary.added.total(), read(second)) == (0, read(first))


def test_json_rows_keep_their_spelling_and_labels_their_type(tmp_path):
    line = '{"text": "The pump is running.", "label": true, "n": 1.10, "big": 12345678901234567890.123, "o": {"a": []}}'
    data = saved(tmp_path / "in.jsonl", line + '\n{"text": null, "label": false}\n')
    augment_file(data, tmp_path / "out.jsonl", "negation", [("true", "false")])
    first, _, new = (tmp_path / "out.jsonl").read_text().splitlines()
    assert first == line[:-1] + ', "obvert_source": 1, "obvert_rule": ""}'
    assert json.loads(new)["label"] is False
    assert json.loads(new)["n"] is None


def test_the_object_around_json_rows_is_kept(tmp_path):
    rows = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    augment_file(saved(tmp_path / "in.json", json.dumps({"v": 2, "rows": rows})), tmp_path / "o.json", opposites=ON_OFF)
    written = json.loads((tmp_path / "o.json").read_text())
    assert (written["v"], len(written["rows"])) == (2, 6)


def test_an_unquoted_tsv_stays_unquoted(tmp_path):
    data = saved(tmp_path / "in.tsv", 'text\tlabel\n"Eco" is the mode.\ton\nIt is not 5".\toff\n')
    augment_file(data, tmp_path / "out.tsv", "negation", ON_OFF)
    assert (tmp_path / "out.tsv").read_text().splitlines()[1] == '"Eco" is the mode.\ton\t1\t'


def test_parquet_keeps_every_type(tmp_path):
    columns = {
        "text": pa.array(["The pump is running.", "Hello"], pa.large_string()),
        "label": pa.array([1, 0], pa.int8()),
        "kind": pa.array(["a", "b"]).dictionary_encode(),
        "when": pa.array([1, 2], pa.timestamp("ns", "UTC")),
        "price": pa.array([Decimal("1.10"), Decimal("2.00")]),
        "tags": pa.array([[{"a": 1}], []]),
    }
    schema = pa.schema([pa.field(name, column.type, False) for name, column in columns.items()], {"note": "kept"})
    pq.write_table(pa.table(columns, schema), tmp_path / "in.parquet")
    augment_file(tmp_path / "in.parquet", tmp_path / "out.parquet", "negation", [("0", "1")], copy=["kind", "when"])
    written = pq.read_table(tmp_path / "out.parquet")
    assert written.schema.types[:6] == schema.types
    assert written.schema.metadata[b"note"] == b"kept"
    assert written.select(list(columns)).to_pylist()[:2] == pa.table(columns).to_pylist()
    new = written.to_pylist()[2]
    assert (new["text"], new["label"], new["kind"], new["price"]) == ("The pump is not running.", 0, "a", None)


def test_a_column_of_mixed_types_becomes_text_in_parquet(tmp_path):
    rows = [{"text": "a", "label": "on", "id": "007", "n": 1}, {"text": "b", "label": "off", "id": 7, "n": 0.5}]
    summary = augment_file(saved(tmp_path / "in.json", json.dumps(rows)), tmp_path / "o.parquet", opposites=ON_OFF)
    assert pq.read_table(tmp_path / "o.parquet", columns=["id", "n"]).to_pydict() == {"id": ["007", "7"], "n": [1, 0.5]}
    assert "'id' has no one Parquet type" in str(summary)


def test_xlsx_keeps_types_and_writes_text_as_text(tmp_path):
    values = ["007", 7, 0.25, True, datetime.datetime(2024, 2, 1), "#N/A", "=SUM(A1)"]
    rows = [["Survey"], [], ["Text", "Label", *"abcdefg"], ["X is 5.", "=", *values], [], ["=X is it", "!="]]
    data = workbook(tmp_path / "in.xlsx", About=[["Nothing here"]], Data=rows)
    augment_file(data, tmp_path / "out.xlsx", "negation", [("=", "!=")])
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx")["Data"]
    written = list(sheet.values)
    assert written[1][:9] == ("X is 5.", "=", *values)
    assert written[2][:2] == ("=X is it", "!=")
    assert written[3][:3] == ("X is not 5.", "!=", None)
    assert not {cell.data_type for row in sheet.rows for cell in row} & {"f", "e"}


def test_half_an_emoji_passes_through_json_and_is_refused_elsewhere(tmp_path):
    data = saved(tmp_path / "in.jsonl", '{"text": "It is on. \\ud83d", "label": "on"}\n{"text": 4, "label": "off"}\n')
    augment_file(data, tmp_path / "out.jsonl", "negation", ON_OFF)
    assert [row[0] for row in read(tmp_path / "out.jsonl")[1:3]] == ["It is on. \ud83d", 4]
    for suffix in ("csv", "xlsx"):
        with pytest.raises(DataError, match="half a character"):
            augment_file(data, tmp_path / f"out.{suffix}", "negation", ON_OFF)


def test_xlsx_rounds_no_number(tmp_path):
    rows = [{"text": "a", "label": "on", "n": 0.1 + 0.2}, {"text": "b", "label": "off", "n": 2**60 + 1}]
    augment_file(saved(tmp_path / "in.json", json.dumps(rows)), tmp_path / "out.xlsx", "negation", ON_OFF)
    assert [row[2] for row in read(tmp_path / "out.xlsx")] == ["n", 0.1 + 0.2, str(2**60 + 1)]


def test_a_formula_gives_its_stored_result(tmp_path):
    plain = workbook(tmp_path / "plain.xlsx", Data=[["text", "label"], ["a", "x"], ["b", "=1+1"]])
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(tmp_path / "in.xlsx", "w") as calculated:
        for name in source.namelist():
            calculated.writestr(name, source.read(name).replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>"))
    assert read(tmp_path / "in.xlsx")[1:] == [["a", "x"], ["b", 2]]


def test_two_sheets_with_the_columns_need_a_choice(tmp_path):
    data = workbook(tmp_path / "in.xlsx", Train=[HEADER, *ROWS], Test=[HEADER, *ROWS[:2]])
    with pytest.raises(DataError, match="sheets 'Train', 'Test'"):
        augment_file(data, tmp_path / "out.csv", "negation", ON_OFF)
    assert augment_file(data, tmp_path / "out.csv", "negation", ON_OFF, sheet="test").rows == 2


def test_a_cell_too_long_for_xlsx_is_refused_and_not_cut(tmp_path):
    data = saved(tmp_path / "in.csv", delimited([HEADER, *ROWS, ["9", "a" * 40_000, "on"]]))
    with pytest.raises(DataError, match="Row 4 has a cell of 40,000 characters"):
        augment_file(data, tmp_path / "out.xlsx", "negation", ON_OFF)
    assert list(tmp_path.iterdir()) == [data]


CELLS = st.text(st.sampled_from("a7 ,;\t\"'\r\n=#é😀\x01_\\\u2028") | st.characters(codec="utf-8"), max_size=12)


@pytest.mark.parametrize("name", ["csv", "tsv", "json", "jsonl", "parquet", "xlsx"])
@settings(max_examples=25)
@given(rows=st.lists(st.tuples(CELLS, CELLS).map(lambda row: [row[0], row[1] + "x"]), min_size=1, max_size=5))
def test_any_text_comes_back_unchanged(tmp_path_factory, name, rows):
    folder = tmp_path_factory.getbasetemp()
    data = saved(folder / "any.json", json.dumps([{"text": text, "label": label} for text, label in rows]))
    with open_table(data, Layout()) as table, (folder / f"back.{name}").open("wb") as stream:
        writer_for(name)(stream, Augmented(table))
    assert [list(map(cell_text, row[:2])) for row in read(folder / f"back.{name}")[1:]] == rows
