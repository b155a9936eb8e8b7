import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvert
from obvert.authoring.contrasts import find_contrasts
from obvert.authoring.scaffold import starter_for
from obvert.engine.labels import label_key
from obvert.formats import read_examples


@pytest.mark.parametrize(
    ("data", "examples"), [(None, 2), ("headlines.csv", 2), ("findings.csv", 2), ("requirements.csv", 0)]
)
def test_a_new_file_passes_check(cli, data, examples):
    assert cli("new", "mine", *(["--from", data] if data else [])).exit_code == 0
    result = cli("check", "mine.rules")
    assert (result.exit_code, result.output) == (0, f"mine.rules: {examples} examples pass.\n")


@pytest.mark.parametrize("name", ["heating", "heating.rules", "link"])
def test_it_never_overwrites(cli, name):
    before = Path("heating.rules").read_bytes()
    Path("link.rules").symlink_to("elsewhere")
    result = cli("new", name)
    assert (result.exit_code, "exists already" in result.output) == (1, True)
    assert Path("heating.rules").read_bytes() == before
    assert not Path("elsewhere").exists()


@pytest.mark.parametrize(
    "arguments", [["mine", "--from", "lost.csv"], ["mine", "--from", "empty.csv"], ["no/mine"], [""]]
)
def test_a_failure_leaves_no_file(cli, arguments):
    Path("empty.csv").write_text("text,label\nHello,\n")
    assert cli("new", *arguments).exit_code == 1
    assert not Path("mine.rules").exists()


def test_it_lists_labels_and_proposes_base_forms(cli):
    cli("new", "mine", "--from", "headlines.csv")
    source = Path("mine.rules").read_text()
    assert "#   up  (20 rows)\n#   down  (10 rows)\n" in source
    assert "\n  rise <-> fall " in source
    assert "\n  # export <-> import " in source
    assert "rising <->" not in source
    assert cli("augment", "headlines.csv", "-r", "mine.rules").exit_code == 0


def test_examples_come_from_the_given_parser(cli):
    Path("one.conllu").write_text(cli("parse", "The euro is falling again.").stdout)
    cli("new", "mine", "--from", "headlines.csv", "--parser", "one.conllu")
    assert cli("check", "mine.rules", "--parser", "one.conllu").output == "mine.rules: 1 example passes.\n"


def test_negation_is_used_only_for_labels_that_it_tells_apart(cli):
    rows = [(f"The {thing} {state}.", label) for thing in ("pump", "fan", "valve") for state, label in STATES]
    with Path("d.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *rows])
    cli("new", "mine", "--from", "d.csv")
    reverser = obvert.load("mine.rules")
    assert [output.label for output in reverser.flip("The pump works.", "is fine").outputs] == ["is broken"]
    assert not reverser.flip("The pump is boiling.", "hot").outputs


STATES = [("works", "is fine"), ("does not work", "is broken"), ("is hot", "hot"), ("is cold", "cold")]
AWKWARD = st.text("ab\"\\\n\r#$}{ <->'é\x1b\u2028", min_size=1) | st.sampled_from(
    ["none", "for", "in", "keeps", "$file", "1.0", "'a'", 'x"\nimport "y']
)


@settings(max_examples=12)
@given(st.lists(AWKWARD.filter(str.strip), min_size=2, max_size=2, unique_by=label_key))
def test_any_labels_survive_in_the_file(labels):
    texts = ['Say "it is not hot" \\ $x', "It is cold # now"] * 3
    reverser = obvert.loads(starter_for(Path("$x\n.rules"), texts, labels * 3))
    assert [set(map(label_key, pair)) for pair in reverser.opposites] == [set(map(label_key, labels))]


def test_it_pairs_the_classes_of_public_commands(shared_data):
    contrasts = find_contrasts(*read_examples(shared_data / "commands" / "hwu64.csv"))
    pairs = {frozenset(each.labels): {frozenset(pair.words) for pair in each.known} for each in contrasts}
    assert {"on", "off"} in pairs[frozenset({"iot_wemo_on", "iot_wemo_off"})]
    assert {"add", "remove"} in pairs[frozenset({"lists_createoradd", "lists_remove"})]
