import gzip
import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from tests.formats.support import HEADER, NEW, OPPOSITE, ROWS, delimited, parsed, saved


@pytest.fixture
def data(tmp_path):
    return saved(tmp_path / "in.csv", delimited())


def start(*arguments, **settings):
    command = [sys.executable, "-m", "obvert", "augment", *map(str, arguments), *OPPOSITE]
    return subprocess.Popen(command, **{"stderr": subprocess.PIPE, "text": True, **settings})


def many_rows(path, count):
    return saved(
        path, delimited([HEADER, *ROWS, *([number, f"Pump {number} is on.", "on"] for number in range(count))])
    )


def test_rows_go_to_standard_output_and_the_summary_to_standard_error(cli, data):
    result = cli("augment", data, "-r", "negation", *OPPOSITE)
    assert [row[:4] for row in parsed(result.stdout)[4:]] == NEW
    assert "Before" in result.stderr
    assert "Outputs per rule" in result.stderr
    assert result.stderr.endswith("3 rows read, 3 added.\n")


def test_standard_input_is_recognised_by_its_content(cli):
    lines = "\n".join(json.dumps(dict(zip(HEADER, row, strict=True))) for row in ROWS)
    result = cli("augment", "-", *OPPOSITE, "--new-only", input=gzip.compress(lines.encode()))
    assert [json.loads(line)["text"] for line in result.stdout.splitlines()] == [row[1] for row in NEW]


@pytest.mark.parametrize("option", [["--copy", "ID"], ["--copy-all"]])
def test_other_columns_are_copied_when_asked_for(cli, data, option):
    result = cli("augment", data, *OPPOSITE, "--new-only", "--to", "tsv", *option)
    assert [row[0] for row in parsed(result.stdout, delimiter="\t")] == ["id", "007", "NA", "NULL"]


def test_empty_and_overlong_texts_are_kept_and_counted(cli, tmp_path):
    odd = [["4", "", "on"], ["5", "The oven is hot.", ""], ["6", "It is long.\r\n" * 20_000, "off"]]
    result = cli("augment", saved(tmp_path / "in.csv", delimited([HEADER, *odd])), *OPPOSITE)
    assert [row[:3] for row in parsed(result.stdout_bytes.decode())[1:]] == odd
    assert "1  the text is empty" in result.stderr
    assert "1  the label is empty" in result.stderr


def test_conflicts_can_be_saved(cli, tmp_path):
    data = saved(tmp_path / "in.csv", delimited([HEADER, *ROWS, ["", "The pump is not running.", "on"]]))
    result = cli("augment", data, *OPPOSITE, "--conflicts", tmp_path / "conflicts.jsonl")
    assert "Label conflicts: 2" in result.stderr
    conflicts = map(json.loads, (tmp_path / "conflicts.jsonl").read_text().splitlines())
    assert [(one["source"], one["other_row"]) for one in conflicts] == [(1, 4), (4, 1)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--encoding", "utf-16"], "line 1: these bytes are not UTF-16"),
        (["--encoding", "klingon"], "There is no encoding"),
        (["--copy", "nothing"], "no column 'nothing'"),
        (["--label", "text"], "both the text and the label"),
        (["--sheet", "Data"], "has no sheet"),
        (["-o", "out.xls"], "the formats are"),
        (["-o", "new/"], "Is a directory"),
    ],
)
def test_a_wrong_option_is_explained(cli, data, monkeypatch, options, message):
    monkeypatch.chdir(data.parent)
    result = cli("augment", data, *OPPOSITE, *options)
    assert (result.exit_code, message in result.stderr, list(data.parent.iterdir())) == (1, True, [data])


def test_the_input_is_never_replaced(cli, data, tmp_path):
    (tmp_path / "soft.csv").symlink_to(data)
    (tmp_path / "hard.csv").hardlink_to(data)
    for name in ("in.csv", "soft.csv", "hard.csv"):
        result = cli("augment", data, *OPPOSITE, "-o", tmp_path / name)
        assert (result.exit_code, "is the input file" in result.stderr) == (1, True)
    with data.open() as redirected:
        assert "is the input file" in start("-", "-o", data, stdin=redirected).communicate()[1]
    assert data.read_text() == delimited()


def test_a_broken_row_leaves_no_output(cli, tmp_path):
    data = saved(tmp_path / "in.csv", delimited() + "4,too,many,cells\n")
    for output in (tmp_path / "out.csv", "-"):
        result = cli("augment", data, *OPPOSITE, "-o", output)
        assert (result.exit_code, result.stdout, "in.csv, line 5" in result.stderr) == (1, "", True)
    assert list(tmp_path.iterdir()) == [data]


@pytest.mark.parametrize(("number", "suffix"), [(signal.SIGINT, "xlsx"), (signal.SIGTERM, "csv")])
def test_an_interrupted_run_leaves_the_old_output(tmp_path, number, suffix):
    data, output = many_rows(tmp_path / "in.csv", 50_000), saved(tmp_path / f"out.{suffix}", "old")
    (tmp_path / "temporary").mkdir()
    process = start(
        data, "-o", output, env=os.environ | {"TMPDIR": str(tmp_path / "temporary")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    while process.poll() is None and not any(path.stat().st_size for path in being_written(tmp_path)):
        time.sleep(0.05)
    process.send_signal(number)
    assert (process.communicate()[1].strip(), process.returncode) == ("Aborted!", 1)
    assert (output.read_text(), being_written(tmp_path)) == ("old", [])


def being_written(folder):
    return [*folder.glob(".obvert*"), *folder.glob("temporary/openpyxl*")]


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_a_full_disk_is_one_sentence_and_leaves_nothing(tmp_path, suffix):
    data = many_rows(tmp_path / "in.csv", 300)
    process = start(
        data, "-o", tmp_path / f"out.{suffix}", env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)),
    )  # fmt: skip
    assert process.communicate()[1] == f"Error: {tmp_path}/out.{suffix}: File too large.\n"
    assert (process.returncode, list(tmp_path.iterdir())) == (1, [data])


def test_a_closed_pipe_ends_quietly(data):
    process = start(data, stdout=subprocess.PIPE)
    process.stdout.close()
    assert process.stderr.read() == ""
    assert process.wait() == 1


def test_a_terminal_gets_a_progress_bar(data, tmp_path):
    terminal, device = pty.openpty()
    process = start(data, "-o", tmp_path / "out.csv", stderr=device, env=os.environ | {"TERM": "xterm"})
    os.close(device)
    shown = b""
    with suppress(OSError), os.fdopen(terminal, "rb", 0) as screen:
        while part := screen.read(4096):
            shown += part
    assert process.wait() == 0
    assert b"3/3" in shown


def test_the_main_job_imports_no_extra(data, tmp_path):
    imports = start(data, "-o", tmp_path / "out.csv", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).communicate()[
        1
    ]
    loaded = {line.split("|")[-1].strip() for line in imports.splitlines()}
    assert "onnxruntime" in loaded
    assert not loaded & {"torch", "pyarrow", "pandas", "sklearn", "ray", "stanza", "openpyxl", "yaml"}


def test_the_papers_data(cli, shared_data):
    data = shared_data / "constraints" / "Dataset.csv"
    pairs = ("--opposite", "=", "!=", "--opposite", "<", ">", "--opposite", "IS NULL", "NOT NULL")
    rows = parsed(cli("augment", data, "--text", "Answer", "--label", "Class", "-r", "negation", *pairs).stdout)
    assert [row[:3] for row in rows[:852]] == parsed(data.read_text())
    assert len({row[1] for row in rows[852:]} - {row[1] for row in rows[:852]}) == len(rows[852:]) > 500
    assert all(not row[0] and row[2] != rows[int(row[3])][2] for row in rows[852:])
