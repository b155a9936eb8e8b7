"""Silveira's (2013) method: a linear SVM on the counts of the words in the sentences that hold both words of a pair."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from obvert.antonyms.meetings import Meetings, Pair, PairFinder
from obvert.antonyms.model import PaperModel
from obvert.antonyms.survey import Survey
from obvert.antonyms.tokens import END, FIRST_WORD
from obvert.errors import DataError

if TYPE_CHECKING:
    from scipy.sparse import csr_matrix


def _words_around(meetings: Meetings) -> tuple[np.ndarray, np.ndarray]:
    """The pair and the word, for every word of every sentence in which a pair meets."""
    ends = np.flatnonzero(meetings.tokens == END)
    starts = ends[meetings.line + 1] + 1
    lengths = ends[meetings.line + 2] - starts
    words = meetings.tokens[np.arange(lengths.sum()) + np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)]
    return np.repeat(meetings.pair, lengths)[words >= FIRST_WORD], words[words >= FIRST_WORD]


def count_words(pairs: Sequence[Pair], blocks: Iterable[str], survey: Survey) -> "csr_matrix":
    """A row for each pair and a column for each word of the corpus."""
    from scipy.sparse import csr_matrix

    finder, shape = PairFinder(pairs, survey.vocabulary), (len(pairs), len(survey.counts))
    counts = csr_matrix(shape)
    for block in blocks:
        rows, words = _words_around(finder.find(block))
        counts += csr_matrix((np.ones(len(rows)), (rows, words)), shape)
    return counts


def fit_paper(counts: "csr_matrix", answers: Sequence[bool], survey: Survey) -> tuple[PaperModel, np.ndarray]:
    """The model, and its weight for each column of `counts`."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    if not counts.nnz:
        raise DataError("The corpus is too small to learn from: no sentence holds both words of any pair.")
    scaler = StandardScaler(with_mean=False).fit(counts)  # centring would change nothing but the SVM's bias
    scaled = scaler.transform(counts)
    products = (scaled @ scaled.T).toarray()
    svm = SVC(C=1, kernel="precomputed").fit(products, answers)
    # The paper gives no probabilities. A positive slope turns margins into log-odds without moving any decision.
    margins = cross_val_predict(svm, products, np.array(answers), method="decision_function")
    slope = max(LogisticRegression(fit_intercept=False).fit(margins[:, None], answers).coef_[0, 0], 1e-3)
    weights = slope * (scaled[svm.support_].T @ svm.dual_coef_[0]) / scaler.scale_
    used = np.flatnonzero(weights)
    return PaperModel([survey.vocabulary.words[at] for at in used], weights[used], slope * svm.intercept_), weights


def paper_log_odds(model: PaperModel, pairs: Sequence[Pair], blocks: Iterable[str], survey: Survey) -> np.ndarray:
    weights = np.zeros(len(survey.counts))
    weights[survey.vocabulary.numbers(model.words)] = model.weights
    finder, log_odds = PairFinder(pairs, survey.vocabulary), np.repeat(model.bias, len(pairs)).astype(np.float64)
    for block in blocks:
        rows, words = _words_around(finder.find(block))
        np.add.at(log_odds, rows, weights[words])
    return log_odds
