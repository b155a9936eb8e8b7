import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from obvert.decoding import open_text
from obvert.errors import DataError
from obvert.formats import json_stream, read_examples
from obvert.formats.opening import open_table
from obvert.formats.table import Layout
from tests.formats.support import HEADER, ROWS, delimited, saved

CLEAN = delimited()
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)


def rows_of(path, **layout):
    with open_table(path, Layout(**layout)) as table:
        return list(table.rows())


AS_PEOPLE_SAVE_THEM = {
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "crlf.csv": delimited(lineterminator="\r\n"),
    "cr.csv": delimited(lineterminator="\r"),
    "semicolons.csv": delimited(delimiter=";"),
    "sep-line.csv": "sep=;\r\n" + delimited(delimiter=";"),
    "pipes.txt": delimited(delimiter="|"),
    "tabs.csv": delimited(delimiter="\t"),
    "windows.csv": CLEAN.encode("cp1252"),
    "utf-16.txt": delimited(delimiter="\t").encode("utf-16"),
    "utf-16-le.csv": CLEAN.encode("utf-16-le"),
    "utf-16-be.csv": CLEAN.encode("utf-16-be"),
    "headers.csv": delimited([["ID", " Text ", "LABEL"], *ROWS]),
    "title.csv": 'Pumps, "fans\n,,\n\n' + CLEAN,
    "empty-rows.csv": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "empty-columns.csv": delimited([["", *row, "", ""] for row in (HEADER, *ROWS)]),
    "typed.csv": "".join(f'{first}, "{text}", {label}\n' for first, text, label in (HEADER, *ROWS)),
    "no-last-break.csv": CLEAN.rstrip(),
    "DATA.CSV.GZ": gzip.compress(CLEAN.encode("cp1252")),
    "data.csv.bz2": bz2.compress(CLEAN.encode()),
    "data.xz": lzma.compress(LINES.encode()),
    "lines.jsonl": LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
    "lines.json": LINES.encode("cp1252"),
    "array.jsonl": json.dumps(OBJECTS, indent=2).encode("utf-16"),
    "wrapped.json": json.dumps({"version": 1, "data": OBJECTS}),
    "columns.json": json.dumps({key: dict(enumerate(row[key] for row in OBJECTS)) for key in HEADER}),
    "lists.json": json.dumps({key: [row[key] for row in OBJECTS] for key in HEADER}),
}


@pytest.mark.parametrize("name", AS_PEOPLE_SAVE_THEM)
def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path, name):
    assert rows_of(saved(tmp_path / name, AS_PEOPLE_SAVE_THEM[name])) == ROWS


BROKEN = [
    ("a.csv", "text,label\nfine,a\nan, unquoted comma,b\n", "line 3: the row has 3 cells but the header has 2"),
    ("a.csv", 'Title\ntext,label\n"two\nlines",a\ncut short\n', "line 5: the row has 1 cell"),
    ("a.csv", 'text,label\nfine,a\n"never closed,b\nfine,a\n', "line 3: a quoted cell"),
    ("a.csv", "text,label\né,a\né,b\n".encode() + b"\xff,a\n", "line 4: these bytes are not UTF-8"),
    ("a.csv", "sentence;class\nx;y\n", "no column 'text'. Its columns are 'sentence', 'class'"),
    ("a.csv", "text,label,label\nx,y,z\n", "2 columns named 'label'"),
    ("a.csv", "\n\n", "a.csv is empty"),
    ("a.tsv", "", "a.tsv is empty"),
    ("a.csv", bytes(range(256)), "not text|no column"),
    ("a.csv.gz", gzip.compress(CLEAN.encode())[:-12], "damaged or cut short"),
    ("a.jsonl", LINES + '{"text": "x", "label": "a"\n' + LINES, "line 4: this is not valid JSON"),
    ("a.jsonl", LINES + "[1]\n", "line 4: a row must be an object"),
    ("a.jsonl", LINES + '{"text": "x", "label": ["a", "b"]}\n', "line 4: a text or a label is one value"),
    ("a.json", '[\n{"text": "x", "label": "a"},\n{"text": "y", "label": "b"}', "line 3: this is not valid JSON"),
    ("a.json", "[" * 100_000, "nested too deeply"),
    ("a.parquet", b"PAR1 and no more", "not a Parquet file"),
    ("a.xlsx", b"PK\x03\x04 and no more", "not an xlsx workbook"),
    ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
    ("a.yml", "nlu:\n- intent: a\n examples: x\n", "line 3: this is not valid YAML"),
    ("a.yml", "stories: []\n", "no list under 'nlu'"),
]


@pytest.mark.parametrize(("name", "content", "message"), BROKEN, ids=[message for *_, message in BROKEN])
def test_a_broken_file_is_refused_with_its_cause_and_place(tmp_path, name, content, message):
    with pytest.raises(DataError, match=message):
        rows_of(saved(tmp_path / name, content))


def test_quotation_marks_in_an_unquoted_tsv_are_text(tmp_path):
    path = saved(tmp_path / "a.tsv", 'label\ttext\na\t"Yes is the value\nb\tit is 5"\nc\t"No" is not\n')
    assert read_examples(path)[0] == ['"Yes is the value', 'it is 5"', '"No" is not']


def test_windows_1252_is_noticed_however_late_it_shows(tmp_path):
    text = "plain line\n" * 150_000 + "it’s 5 €\n"
    with open_text(saved(tmp_path / "late.txt", text.encode("cp1252"))) as stream:
        assert stream.read() == text


@pytest.mark.parametrize("encoding", ["utf-16", "utf-32"])
@pytest.mark.parametrize("start", ["text,label\n", "text, label\n"])
def test_wide_text_full_of_emoji(tmp_path, start, encoding):
    text = start + "😀" * 3000
    with open_text(saved(tmp_path / "wide.txt", text.encode(encoding))) as stream:
        assert stream.read() == text


def test_examples_have_one_spelling_of_each_label(tmp_path):
    path = saved(tmp_path / "a.csv", "text,label\na,On \nb,on\nc,on\n,off\nd,\n")
    assert read_examples(path) == (["a", "b", "c", "", "d"], ["on", "on", "on", "off", None])
    assert read_examples(path, "TEXT", None)[1] == [None] * 5


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_valid_utf_8_is_read_as_utf_8(folder, text):
    with open_text(saved(folder / "any.txt", text), newline="") as stream:
        assert stream.read() == text


@given(st.lists(st.sampled_from(["café", "it’s", "“so”", "5 €", "naïve", "–", "a", "£3", "½"]), min_size=1))
def test_windows_1252_is_read_as_itself(folder, words):
    with open_text(saved(folder / "any.txt", " ".join(words).encode("cp1252"))) as stream:
        assert stream.read() == " ".join(words)


@given(st.lists(st.tuples(st.text(), st.integers() | st.booleans() | st.none()), min_size=1), st.integers(1, 30))
def test_json_rows_survive_any_block_boundary(folder, pairs, block):
    path = saved(folder / "any.json", json.dumps([{"text": text, "label": label} for text, label in pairs], indent=1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_stream, "_BLOCK", block)
        assert rows_of(path) == [list(pair) for pair in pairs]
