"""The contract that every shipped pack keeps, and the targets of those measured on public data."""

import csv
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import obvert
from benchmarks.negation import score_pairs
from obvert.engine.editor import apply_edits
from obvert.rules import pack_names

with Path(__file__).with_name("flips.tsv").open(encoding="utf-8") as file:
    FLIPS = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
WORDS = sorted({word for row in FLIPS for word in row["text"].split()})
SAFE_PACKS = [name for name in pack_names() if name not in {"add-negation", "naive-antonym"}]

pack = cache(obvert.load)


def flipped(name, text):
    return [output.text for output in pack(name).flip(text).outputs]


@pytest.mark.parametrize("row", FLIPS, ids=lambda row: f"{row['rules']}: {row['text']}")
def test_cases(row):
    outputs, accepted = flipped(row["rules"], row["text"]) or ["-"], row["expected"].split(" | ")
    assert set(outputs) & set(accepted)
    if row["rules"] in {"negation", "antonym"}:
        assert set(outputs) <= set(accepted)


@pytest.mark.parametrize("name", pack_names())
def test_a_pack_passes_check_and_names_no_label(name, cli):
    result = cli("check", name)
    assert (result.exit_code, result.stderr) == (0, "")
    assert pack(name).opposites == ()
    assert not any(rule.labels for rule in pack(name).program.rules)


def test_all_packs_can_be_imported_together():
    together = obvert.loads("".join(f"import {name}\n" for name in SAFE_PACKS))
    assert {"turn the volume down", "do not turn the volume up"} <= {
        output.text for output in together.flip("turn the volume up").outputs
    }


@pytest.mark.parametrize("name", SAFE_PACKS)
@given(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=40))
def test_any_text_gets_outputs_that_its_edits_explain_or_a_reason(name, text):
    result = pack(name).flip(text, keeping=True)
    assert bool(result.outputs) != bool(result.declined)
    for output in result.outputs:
        assert output.text == apply_edits(text, output.edits) != text
        places = [place for edit in output.edits for place in (edit.start, edit.end)]
        assert places == sorted(places)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("X isn't permitted to be zero.", "X is required to be zero.", "X is permitted to be zero."),
        ("The minimum is 10.", "The maximum is 10.", "The minimum is not 10."),
        ("X could be as high as 2", "X could be as low as 2", "X could not be as high as 2"),
        ("X is always below 2", "X is never below 2", "X is not always below 2"),
        ("X is greater or less than 2", "X is not greater or less than 2", "X is less or greater than 2"),
        ("Data must go over HTTPS", "Data must not go over HTTPS", "Data must go under HTTPS"),
        ("X has at least one item", "X has less than one item", "X has at most one item"),
        ("If Y is over 2, X must be 1", "If Y is over 2, X must not be 1", "If Y is under 2, X must be 1"),
        ("Orders over 100 must be signed", "Orders over 100 must not be signed", "Orders under 100 must be signed"),
        ("Age >= 18", "Age <= 18", "Age not >= 18"),
    ],
)
def test_constraints_avoid_the_tempting_mistake(text, right, wrong):
    assert right in flipped("constraints", text)
    assert wrong not in flipped("constraints", text)


def test_two_flips_keep_the_label_and_flip_hides_them():
    rules = obvert.load("constraints", opposites=[(">", "<")])
    labels = {output.text: output.label for output in rules.flip("X is above 2", ">", keeping=True).outputs}
    assert labels == {"X is below 2": "<", "X is not above 2": "<", "X is not below 2": ">"}
    assert all(output.reverses for output in rules.flip("X is above 2", ">").outputs)


@pytest.mark.parametrize(("name", "share"), [("negation", 0.88), ("constraints", 0.95)])
def test_share_of_the_papers_sentences_answered(shared_data, name, share):
    with (shared_data / "constraints" / "Dataset.csv").open(encoding="utf-8") as file:
        texts = [row["Answer"] for row in csv.DictReader(file)]
    assert sum(bool(result.outputs) for result in pack(name).flip_many(texts)) >= share * len(texts)


def test_negation_agrees_with_published_pairs(shared_data):
    scores = score_pairs(shared_data / "negation" / "pairs.tsv")
    assert scores["adding"].answered >= 90 and scores["adding"].equal >= 87
    assert scores["removing"].answered >= 90 and scores["removing"].equal >= 92
