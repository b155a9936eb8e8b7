import io
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest

import obvert
from obvert.cli.options import text_lines
from obvert.engine.reverser import LONGEST_TEXT

NEGATION = obvert.load("negation")


def test_an_output_carries_its_rule_edits_and_label():
    result = NEGATION.with_opposites([("ok", "broken")]).flip("It works.", "OK")
    assert result.outputs == (
        obvert.Output("It does not work.", "deny", (obvert.Edit(3, 8, "does not work"),), "broken"),
    )
    assert NEGATION.opposites == ()


def test_a_label_with_no_opposite_is_declined():
    assert NEGATION.with_opposites([("a", "b")]).flip("It works.", "c").declined == "the label has no opposite"


def test_many_texts_are_flipped_lazily_and_in_order():
    results = islice(NEGATION.flip_many(f"X is {number}" for number in count()), 2500)
    assert [result.outputs[0].text for result in results] == [f"X is not {number}" for number in range(2500)]


def test_threads_can_share_rules():
    texts = [f"Pump {number} does not run." for number in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(NEGATION.flip, texts)) == list(NEGATION.flip_many(texts))


def test_rules_survive_pickling():
    rules = pickle.loads(pickle.dumps(NEGATION.with_opposites([(1, 0)])))
    assert rules.flip("It works.", 1).outputs[0].label == "0"


@pytest.mark.parametrize(
    ("text", "reason"), [("", "empty"), (" \n", "empty"), ("It works. " * LONGEST_TEXT, "longer than 20,000")]
)
def test_empty_and_overlong_texts_are_declined(text, reason):
    assert reason in NEGATION.flip(text).declined


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: NEGATION.flip(None), "must be a string"),
        (lambda: NEGATION.flip_many("It works."), "use flip"),
        (lambda: list(NEGATION.flip_many(["a", "b"], ["x"])), "one label for each text"),
        (lambda: obvert.load("negaton"), "Did you mean 'negation'"),
        (lambda: obvert.load("negation", opposites=[("a", "A")]), "its own opposite"),
        (lambda: obvert.load("negation", opposites=("on", "off")), "pairs of labels"),
    ],
)
def test_misuse_is_explained(call, message):
    with pytest.raises(obvert.ObvertError, match=message):
        call()


def test_results_go_to_standard_output_and_reasons_to_standard_error(cli):
    result = cli("flip", "It works.", "Great product!")
    assert (result.exit_code, result.stdout) == (0, "It does not work.\n")
    assert "there is no main verb" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_json_has_one_object_for_each_line(cli, encoding):
    result = cli("flip", "--json", input="It doesn’t work.\r\n\r\nThe café is open".encode(encoding))
    assert list(map(json.loads, result.stdout.splitlines())) == [
        {"text": "It doesn’t work.", "outputs": [{"text": "It works.", "rule": "affirm"}], "declined": None},
        {"text": "", "outputs": [], "declined": "the text is empty"},
        {"text": "The café is open", "outputs": [{"text": "The café is not open", "rule": "deny"}], "declined": None},
    ]


def test_a_label_chooses_among_rules(cli):
    rules = ("-r", "examples/heating.rules")
    assert cli("flip", *rules, "--label", "heat_up", "Make the room warmer").stdout == "Make the room cooler\n"
    assert cli("flip", *rules, "--label", "is working", "The boiler works.").stdout == "The boiler does not work.\n"


def test_exit_codes(cli):
    assert cli("flip", "-r", "nonesuch", "It works.").exit_code == 1
    assert cli("flip", "--nonesuch").exit_code == 2


@pytest.mark.parametrize(
    ("arguments", "heavy"),
    [
        (["--help"], "numpy lark rich onnxruntime nltk torch sklearn"),
        (["flip", "-r", "antonym", "It was cheaper."], "nltk lemminflect torch sklearn"),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, heavy):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "obvert", *arguments], capture_output=True, text=True
    )
    assert run.returncode == 0
    assert not {line.split("|")[-1].strip() for line in run.stderr.splitlines()} & set(heavy.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("lines", [2, 80_000])
def test_a_pipe_of_any_length_is_decoded(monkeypatch, encoding, lines):
    class Pipe(io.BytesIO):
        def seekable(self):
            return False

    content = "\r\n".join(["The café isn’t open."] * lines).encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(content)))
    assert list(text_lines()) == ["The café isn’t open."] * lines


def test_an_endless_pipe_is_answered_and_a_closed_one_ends_quietly():
    pipeline = f'yes "It works." | "{sys.executable}" -m obvert flip | head -n 1'
    run = subprocess.run(pipeline, shell=True, capture_output=True, text=True)
    assert run.stdout == "It does not work.\n"
    assert "Traceback" not in run.stderr
