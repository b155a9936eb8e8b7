import random

import pytest

from obvert.engine.lexicon.forms import inflect, lemma_of
from obvert.engine.lexicon.tables import look_up, rows
from obvert.engine.lexicon.wordnet import all_antonyms
from training.lexicon_corrections import ANTONYMS


@pytest.mark.parametrize(
    ("lemma", "upos", "xpos", "form"),
    [
        ("bite", "VERB", "VBD", "bit"),
        ("go", "VERB", "VBZ", "goes"),
        ("re-run", "VERB", "VBD", "re-ran"),
        ("unmute", "VERB", "VBG", "unmuting"),
        ("phosphorylate", "VERB", "VBD", "phosphorylated"),
        ("bad", "ADJ", "JJS", "worst"),
        ("happy", "ADJ", "JJR", "happier"),
        ("child", "NOUN", "NNS", "children"),
        ("box", "NOUN", "NNS", "boxes"),
    ],
)
def test_forms_go_both_ways(lemma, upos, xpos, form):
    assert inflect(lemma, xpos) == form
    assert lemma_of(form, upos, xpos) == lemma


@pytest.mark.parametrize("word", ["expensive", "honest", "wrong", "slowly"])
def test_some_words_are_graded_with_more(word):
    assert inflect(word, "JJR") == f"more {word}"


def test_only_common_senses_give_antonyms():
    assert {"out", "dangerous"} <= set(all_antonyms("safe"))
    assert look_up("antonyms", "safe", "ADJ") == ["dangerous"]
    assert look_up("antonyms", "long", "ADJ") == ["short"]


def test_the_table_holds_wordnets_antonyms_or_a_listed_correction():
    for word, kind, found in (row.split("\t") for row in random.Random(0).sample(rows("antonyms"), 150)):
        assert set(found.split()) <= set(ANTONYMS.get((word, kind)) or all_antonyms(word))


@pytest.mark.parametrize("table", ["forms", "lemmas", "antonyms"])
def test_tables_are_sorted_for_bisection(table):
    assert rows(table) == sorted(rows(table))
