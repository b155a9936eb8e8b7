import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import obvert
from obvert.engine.augmenter import Augmenter
from obvert.engine.reverser import LONGEST_TEXT

ON_OFF = [("on", "off")]
PUMP, NO_PUMP = "The pump is running.", "The pump is not running."
FAN, NO_FAN = "The fan is running.", "The fan is not running."
KEEPING = """
rule rename keeps label {
  match   thing: [lemma = pump]
  rewrite replace thing with "motor"
}
"""


@pytest.fixture(scope="module")
def negation():
    return obvert.load("negation", opposites=ON_OFF)


def test_a_new_row_has_its_source_label_rule_and_edits():
    rows = obvert.augment([PUMP, NO_FAN], ["on", "off"], "negation", ON_OFF)
    assert [row[:3] for row in rows] == [(0, NO_PUMP, "off"), (1, FAN, "on")]
    ((start, end, inserted),) = rows[0].edits
    assert PUMP[:start] + inserted + PUMP[end:] == NO_PUMP
    assert rows.summary.after == {"on": 2, "off": 2}
    assert rows.summary.rules[rows[0].rule] >= 1


@pytest.mark.parametrize(
    ("labels", "pair"),
    [([1, 0], ("1", "0")), ([True, False], ("true", "FALSE")), ([1.0, 0.0], (1, 0)), (np.int8([1, 0]), (1, 0))],
)
def test_a_new_label_is_the_datas_own_value(labels, pair):
    rows = obvert.augment([PUMP, NO_FAN], labels, opposites=[pair])
    assert [(row.label, type(row.label)) for row in rows] == [(label, type(label)) for label in labels[::-1]]


def test_a_label_in_another_case_or_spacing_is_used_and_reported(negation):
    rows = obvert.augment([PUMP, NO_FAN, "Hi", "Ho"], [" ON", "off", "on", "on"], negation)
    assert [row[1:3] for row in rows] == [(NO_PUMP, "off"), (FAN, "on")]
    assert "The label ' ON' was read as 'on'." in str(rows.summary)


@pytest.mark.parametrize(
    ("declared", "given", "message"),
    [
        ("", [], "No opposite labels are declared"),
        ("", [("on", "of")], "the label 'of', which the data lacks"),
        ("", [*ON_OFF, ("up", "down")], "the label 'up', which the data lacks"),
        ('opposites "on" <-> "dark"', [], "the label 'dark', which the data lacks"),
        ('opposites "up" <-> "down"', [], "None of the rules' opposites is in the data"),
    ],
)
def test_opposites_that_do_not_fit_list_the_labels_found(declared, given, message):
    with pytest.raises(obvert.DataError, match=message) as error:
        obvert.augment([PUMP, NO_FAN], ["on", "off"], obvert.loads(f"import negation\n{declared}\n"), given)
    assert "The labels found are 'on' (1), 'off' (1)." in str(error.value)


def test_a_files_pair_for_other_data_is_unused():
    rules = obvert.loads('import negation\nopposites "up" <-> "down"\n')
    assert len(obvert.augment([PUMP, NO_FAN], ["on", "off"], rules, ON_OFF)) == 2


@pytest.mark.parametrize(
    ("texts", "labels", "opposites", "message"),
    [
        ([PUMP, FAN], ["on"], ON_OFF, "row 2 has no label"),
        (PUMP, "on", ON_OFF, "not a single string"),
        ([PUMP], [["on"]], ON_OFF, "label of row 1"),
        ([PUMP, FAN], ["on", "off"], ("on", "no"), "pairs of labels"),
    ],
)
def test_a_wrong_call_is_explained(texts, labels, opposites, message):
    with pytest.raises(obvert.DataError, match=message):
        obvert.augment(texts, labels, opposites=opposites)


def test_rows_that_give_nothing_are_counted_by_reason(negation):
    texts = [" ", float("nan"), PUMP, FAN, "a " * LONGEST_TEXT]
    rows = obvert.augment(texts, ["on", "off", None, "broken", "on"], negation)
    declined = rows.summary.declined
    assert not rows
    assert [declined[f"the {why}"] for why in ("text is empty", "label is empty", "label has no opposite")] == [2, 1, 1]
    assert declined.total() == 5


def test_duplicates_are_dropped_whatever_their_case_or_spacing(negation):
    rows = obvert.augment([PUMP, "the pump is  not running.", FAN, FAN], ["on", "off", "on", "on"], negation)
    assert [row.text for row in rows] == [NO_FAN]
    assert rows.summary.dropped == {"already in the data": 2, "already made": 1}
    assert not rows.summary.conflicts


def test_a_duplicate_under_another_label_is_reported(negation):
    rows = obvert.augment([PUMP, NO_PUMP, NO_PUMP, FAN, FAN], ["on", "off", "other", "on", "off"], negation)
    assert [(*one[:3], *one[4:]) for one in rows.summary.conflicts] == [
        (0, NO_PUMP, "off", 2, "other", False),
        (4, NO_FAN, "on", 3, "off", True),
    ]
    assert "but row 3 has it as 'other'" in str(rows.summary)


def test_outputs_that_keep_the_label_can_be_left_out():
    rules = obvert.loads(KEEPING, opposites=ON_OFF)
    rows = obvert.augment([PUMP, "Hi"], ["on", "off"], rules)
    assert [(row.text, row.label, row.reverses) for row in rows] == [("The motor is running.", "on", False)]
    assert not obvert.augment([PUMP, "Hi"], ["on", "off"], rules, keeping=False)


def test_balance_fills_a_class_up_to_the_largest(negation):
    texts = [f"Pump {number} is running." for number in range(8)] + [NO_FAN]
    rows = obvert.augment(texts, ["on"] * 8 + ["off"], negation, balance=True)
    assert rows.summary.after == {"on": 8, "off": 8}
    assert [row.label for row in rows] == ["off"] * 7
    assert rows.summary.dropped == {"not needed for balance": 2}


def test_a_fold_is_judged_against_its_own_rows_only(negation):
    whole = Augmenter(negation, [PUMP, NO_PUMP], ["on", "off"])
    results = list(whole.flip([PUMP, NO_PUMP], ["on", "off"]))
    assert not list(whole.accept(results))
    fold = pickle.loads(pickle.dumps(whole)).within([PUMP], ["on"])
    assert [row[:3] for row in fold.accept(results[:1])] == [(0, NO_PUMP, "off")]


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.sampled_from([PUMP, NO_PUMP, FAN, FAN.lower(), "", "Hi"]), st.sampled_from(["on", "off", "x", ""]))
    )
)
def test_new_texts_are_new_and_every_row_is_accounted_for(negation, pairs):
    texts, labels = zip(("Ho", "on"), ("Ho", "off"), *pairs, strict=True)
    rows = obvert.augment(texts, labels, negation)
    made = [row.text.lower() for row in rows]
    assert len(set(made) - set(map(str.lower, texts))) == len(made)
    assert all({row.label, labels[row.source]} == {"on", "off"} for row in rows)
    assert len(rows) + rows.summary.dropped.total() + rows.summary.declined.total() == len(texts)
