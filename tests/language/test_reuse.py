"""Imports, overriding, word-list files, pickling, and files as people save them."""

import codecs
import gzip
import pickle
import shutil
from pathlib import Path

import pytest

import obvert

HEATING = (Path(__file__).parents[2] / "examples" / "heating.rules").read_text()
BASE = """
opposites hot <-> cold
antonyms { warm <-> cool }
words places { room hall }
pattern is_place(word) { word [lemma in places] }
rule swap {
  opposites warm <-> chilly
  match root -nsubj-> place: [] and is_place(place)
  rewrite swap root with antonym
}
"""


def outputs(reverser, text, label=None):
    return [(output.text, output.label) if label else output.text for output in reverser.flip(text, label).outputs]


@pytest.mark.parametrize(
    ("change", "text", "expected"),
    [
        ("", "The room is warm.", ["The room is cool."]),
        ("", "The car is warm.", []),
        ("words places { car }", "The car is warm.", ["The car is cool."]),
        ("words places without { room }", "The room is warm.", []),
        ("antonyms { warm <-> icy }", "The room is warm.", ["The room is icy."]),
        ("pattern is_place(word) { word [upos = PRON] }", "It is warm.", ["It is cool."]),
        ("rule swap { rewrite insert neg on root }", "The room is warm.", ["The room is not warm."]),
        (
            "rule deny { rewrite insert neg on root }",
            "The room is warm.",
            ["The room is cool.", "The room is not warm."],
        ),
        ("import negation\nstrategy main = first(base, negation)", "The car is warm.", ["The car is not warm."]),
    ],
)
def test_a_file_adds_to_and_overrides_what_it_imports(write, change, text, expected):
    write("lib/base.rules", BASE)
    assert outputs(obvert.load(write("mine.rules", f'import "lib/base.rules"\n{change}')), text) == expected


def test_overriding_replaces_the_old_opposites(write):
    write("base.rules", BASE)
    reverser = obvert.loads('import "base.rules"\nopposites hot <-> icy\nrule swap { rewrite insert neg on root }')
    assert reverser.opposites == (("hot", "icy"),)


def test_a_file_imported_by_many_routes_runs_once(write):
    write("0.rules", BASE)
    for n in range(30):
        write(f"{n}b.rules", f'import "{n}.rules"')
        write(f"{n + 1}.rules", f'import "{n}.rules"\nimport "./{n}b.rules"')
    assert len(obvert.load("30.rules").program.main.parts) == 1


def test_a_cycle_is_named_where_it_closes(write):
    write("b.rules", '# b\nimport "a.rules"')
    with pytest.raises(obvert.RulesError, match=r"b\.rules:2:8: error: .* cycle: a\.rules -> b\.rules -> a\.rules"):
        obvert.load(write("a.rules", 'import "b.rules"'))


def test_two_imports_may_not_define_one_name(write):
    write("a.rules", BASE), write("b.rules", "rule swap { rewrite copy }")
    with pytest.raises(obvert.RulesError, match=r"b\.rules:1:6: error: 'swap' is already defined at a\.rules:6:6"):
        obvert.loads('import "a.rules"\nimport "b.rules"')


@pytest.mark.parametrize("how", ["file", "string", "link"])
def test_a_pickled_reverser_needs_no_files(write, monkeypatch, tmp_path, how):
    write("project/base.rules", BASE)
    write("project/lists/places.txt", "# places\r\n\r\n  Garage \r\n")
    source = 'import negation\nimport "base.rules"\nwords places from "lists/places.txt"\nstrategy main = swap'
    monkeypatch.chdir("project")
    write("mine.rules", source)
    Path("link.rules").symlink_to("mine.rules")
    reverser = obvert.loads(source) if how == "string" else obvert.load(f"{'mine' if how == 'file' else how}.rules")
    stored = pickle.dumps(reverser)
    monkeypatch.chdir(tmp_path)
    shutil.rmtree("project")
    restored = pickle.loads(pickle.dumps(pickle.loads(stored)))
    assert outputs(restored, "The garage is warm.", "hot") == [("The garage is cool.", "cold")]
    assert (restored.name, restored.fingerprint) == (reverser.name, reverser.fingerprint)


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "no-break spaces": lambda text: text.replace("  ", "\xa0 ").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: text.replace("\n", " \n\n").encode(),
    "braces on their own lines": lambda text: text.replace(" {\n", "\n{\n").encode(),
    "comments": lambda text: text.replace("\n", '  # a <-> b "\n').encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(write, cli, way):
    path = write("saved.rules", SAVED[way](HEATING + 'example "The café isn’t open." => "The café is open."\n'))
    assert cli("check", path).output == "saved.rules: 6 examples pass.\n"
