import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, f1_score

from obvert.errors import DataError
from obvert.eval import Cell, splits, statistics


def cell(truths, predictions, folds=5):
    return Cell("m", 1.0, 0, truths, predictions, 4, folds)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=40))
def test_scores_agree_with_scikit_learn(pairs):
    truth, predicted = np.array(pairs).T
    scored = cell([truth], [predicted])
    assert scored.f1 == pytest.approx(100 * f1_score(truth, predicted, labels=np.unique(truth), average="macro"))
    assert np.array_equal(scored.confusion, confusion_matrix(truth, predicted, labels=range(4)))


def test_the_corrected_interval_by_hand():
    # Variance 2.5, times 1/5 + 1/4, is 1.125; t with 4 degrees of freedom is 2.7764.
    margin = 2.7764 * 1.125**0.5
    assert statistics.corrected_interval(np.arange(1.0, 6), 5) == pytest.approx((3 - margin, 3 + margin), abs=1e-3)


def test_repeats_cannot_shrink_the_interval_to_nothing():
    gains = np.tile([-1.0, 0, 1, 2, 3], 200)
    assert statistics.wilcoxon_p(gains) < 1e-9
    assert statistics.corrected_interval(gains, 5).low < 0


def test_wilcoxon_by_hand():
    assert statistics.wilcoxon_p(np.arange(1.0, 11)) == pytest.approx(2 / 2**10)
    assert statistics.wilcoxon_p(np.zeros(25)) == 1


def noisy(truth, wrong, random):
    return np.where(random.random(len(truth)) < wrong, (truth + 1) % 4, truth)


@pytest.mark.parametrize("folds", [5, None])
def test_verdicts(folds):
    random, truth = np.random.default_rng(0), np.arange(400) % 4
    good, as_good, bad = (
        cell([truth] * 10, [noisy(truth, p, random) for _ in range(10)], folds) for p in (0.1, 0.1, 0.4)
    )
    assert good.gain_over(bad).verdict == "helped"
    assert bad.gain_over(good).verdict == "hurt"
    assert good.gain_over(as_good).verdict == good.gain_over(good).verdict == "no clear difference"


@pytest.mark.parametrize("runs", [1, 10])
def test_one_lucky_test_row_is_no_clear_difference_however_often_it_repeats(runs):
    truth = np.arange(40) % 4
    worse = np.where(np.arange(40) == 0, 1, truth)
    gain = cell([truth] * runs, [truth] * runs, None).gain_over(cell([truth] * runs, [worse] * runs, None))
    assert gain.points > 2 and gain.verdict == "no clear difference"


@given(st.lists(st.integers(5, 40), min_size=2, max_size=4), st.integers(0, 2**32 - 1))
def test_folds_are_stratified_and_undersampling_touches_only_scarce_training_rows(sizes, seed):
    classes = np.repeat(np.arange(len(sizes)), sizes)
    parts = splits.cross_validation(classes, "abcd", 5, 1, seed)
    assert sorted(np.concatenate([part.test for part in parts])) == list(range(len(classes)))
    for part in parts:
        assert np.abs(np.bincount(classes[part.test]) - np.array(sizes) / 5).max() < 1
        quarter, half, whole = (part.undersampled(classes, [0], keep) for keep in (0.25, 0.5, 1))
        assert set(quarter) <= set(half) <= set(whole) == set(range(len(classes))) - set(part.test)
        before, after = np.bincount(classes[whole]), np.bincount(classes[quarter])
        assert after.tolist() == [max(1, round(before[0] / 4)), *before[1:]]


def test_more_repeats_add_new_splits_to_the_same_ones():
    classes = np.arange(50) % 2
    one, two = (splits.cross_validation(classes, "ab", 5, repeats, 0) for repeats in (1, 2))
    assert [(part.seed, part.test.tolist()) for part in one] == [(part.seed, part.test.tolist()) for part in two[:5]]
    assert len({part.seed for part in two}) == len({tuple(part.test) for part in two}) == 10


def test_a_class_too_small_to_split_is_named():
    with pytest.raises(DataError, match=r"'rare' has 3 rows, too few to split into 5 folds: .* use --folds 3"):
        splits.cross_validation(np.array([0] * 9 + [1] * 3), ["common", "rare"], 5, 1, 0)
