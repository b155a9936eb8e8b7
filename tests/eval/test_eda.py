from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from obvert.eval import Eda, SafeEda
from obvert.eval.words import split_words

SENTENCE = "The length of X mustn't be greater than 10, and it can not be empty."


@pytest.mark.parametrize("count", [1, 4, 9, 11])
def test_eda_makes_exactly_as_many_as_asked(count):
    assert len(Eda(count).rephrase(SENTENCE, Random(0))) == count


def test_eda_keeps_its_faults():
    variants = Eda(200).rephrase(SENTENCE, Random(0))
    assert all(variant.replace(" ", "").isalpha() and variant.islower() for variant in variants)
    assert any("mustnt" in variant.split() for variant in variants)
    assert any("not" not in variant.split() for variant in variants)


def test_eda_uses_all_four_operations():
    words = ["the", "car", "is", "here"]
    variants = [variant.split() for variant in Eda(80).rephrase("The car is here", Random(0))]
    assert ["the", "automobile", "is", "here"] in variants
    assert any(len(variant) > 4 and set(words) < set(variant) for variant in variants)
    assert any(variant != words and sorted(variant) == sorted(words) for variant in variants)
    assert any(set(variant) < set(words) for variant in variants)


@pytest.mark.parametrize("eda", [Eda(), SafeEda()])
def test_a_text_with_no_words_has_no_variants(eda):
    assert eda.rephrase("2 <= 3", Random(0)) == eda.rephrase("", Random(0)) == []


CARRIERS = ["not", "never", "isn't", "dont", "10", "two", "<=", "-3.5", "greater", "off", "under", "empty", "toasty"]
OTHERS = ["the", "value", "of", "x", "must", "be", "car", "number", "kitchen", "please"]


@given(st.lists(st.sampled_from(CARRIERS + OTHERS * 2), min_size=1, max_size=25), st.integers(0, 1000))
def test_safe_eda_keeps_what_carries_the_label(words, seed):
    text = " ".join(words)
    variants = SafeEda(9, frozenset({"toasty"})).rephrase(text, Random(seed))
    assert len(set(variants)) == len(variants) <= 9
    assert text not in variants
    for variant in variants:
        assert [word for word in variant.split() if word in CARRIERS] == [word for word in words if word in CARRIERS]


def test_safe_eda_moves_nothing_across_a_comparison():
    variants = SafeEda(50).rephrase("the Height of A is above the Width of B.", Random(0))
    assert len(variants) > 20
    for variant in variants:
        before, after = (side.rstrip(".").split() for side in variant.split("above"))
        assert variant.endswith(".") and "B" not in before and "A" not in after


def test_safe_eda_brings_in_no_number_and_keeps_inflected_opposite_words():
    assert not any("ten" in variant or "10" in variant for variant in SafeEda(50).rephrase("x is a decade", Random(0)))
    variants = SafeEda(50, frozenset({"mute"})).rephrase("the car mutes the music", Random(0))
    assert variants and all("mutes" in variant for variant in variants)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("X can’t be 'Yes'.", "x ca n't be ' yes ' ."),
        ("it does n't , it 's fine", "it does n't , it 's fine"),
        ("Length(X)>=1,000.5", "length ( x ) >= 1,000.5"),
        ("it's \u200bcrème", "it 's crème"),
    ],
)
def test_words_are_split_as_gloves_were(text, words):
    assert split_words(text) == tuple(words.split())
