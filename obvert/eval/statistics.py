"""F1, intervals and significance."""

from typing import NamedTuple

import numpy as np
from scipy import stats

CONFIDENCE = 0.95
_RESAMPLES = 300


class Interval(NamedTuple):
    low: float
    high: float


def confusion(truth: np.ndarray, predicted: np.ndarray, class_count: int) -> np.ndarray:
    """Counts, with a row for each true class and a column for each predicted one."""
    return np.bincount(truth * class_count + predicted, minlength=class_count**2).reshape(class_count, class_count)


def class_f1(truth: np.ndarray, predicted: np.ndarray, class_count: int) -> np.ndarray:
    """In percent. It is nan for a class with no test rows, which macro F1 then leaves out for every method alike."""
    actual, claimed, right = (
        np.bincount(x, minlength=class_count) for x in (truth, predicted, truth[truth == predicted])
    )
    return np.where(actual > 0, 200 * right / np.maximum(actual + claimed, 1), np.nan)


def corrected_interval(scores: np.ndarray, folds: int) -> Interval:
    """For a mean over folds whose training parts overlap: Nadeau and Bengio's (2003) corrected resampled t-test."""
    return _interval(scores, scores.var(ddof=1) * (1 / len(scores) + 1 / (folds - 1)), len(scores) - 1)


def held_out_interval(scores: np.ndarray, resampled_means: np.ndarray) -> Interval:
    """For a mean over runs that share one test file: the runs' variance, plus that of having this very test file."""
    spare = max(1, len(scores) - 1)
    of_runs, of_rows = scores.var() / spare, resampled_means.var(ddof=1)
    if of_runs + of_rows == 0:
        return _interval(scores, 0, 1)
    freedom = (of_runs + of_rows) ** 2 / (of_runs**2 / spare + of_rows**2 / (_RESAMPLES - 1))  # Welch–Satterthwaite
    return _interval(scores, of_runs + of_rows, freedom)


def resampled_f1(truth: np.ndarray, runs: list[np.ndarray], class_count: int) -> np.ndarray:
    """The runs' mean F1 on bootstrap samples of the test rows. The samples are the same for every method."""
    random = np.random.default_rng(0)
    samples = (random.integers(len(truth), size=len(truth)) for _ in range(_RESAMPLES))
    return np.array([np.nanmean([class_f1(truth[rows], run[rows], class_count) for run in runs]) for rows in samples])


def wilcoxon_p(gains: np.ndarray) -> float:
    """Two-sided signed-rank test. It takes the runs for independent, so it finds differences too readily."""
    gains = gains.round(9)  # equal gains must tie, whatever the order in which they were summed
    return float(stats.wilcoxon(gains[gains != 0]).pvalue) if np.count_nonzero(gains) > 1 else 1.0


def _interval(scores: np.ndarray, variance: float, freedom: float) -> Interval:
    margin = stats.t.ppf((1 + CONFIDENCE) / 2, freedom) * variance**0.5
    return Interval(float(scores.mean() - margin), float(scores.mean() + margin))
