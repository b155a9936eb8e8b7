"""Fits the parts of the default classifier, with scikit-learn."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, lapack
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.utils.extmath import randomized_svd

from obvert.antonyms.contexts import informative, unit_rows
from obvert.antonyms.evidence import MEETINGS_COLUMN, Evidence
from obvert.antonyms.meanings import Meanings, WordTable
from obvert.antonyms.meetings import Pair
from obvert.antonyms.scorer import Ridge, Scorer
from obvert.engine.parsers.embedded import word_vectors

_DIMENSIONS = 96
_LEAST_SEEN = 3
_RIDGE = 0.3
_LEAST_SCALE = 0.1
_NETWORKS, _UNITS, _EPOCHS, _DECAY = 4, 48, 25, 25
_ROWS_AT_ONCE = 512


def fit_table(evidence: Evidence, words: Iterable[str]) -> WordTable:
    """Reduces the context counts to short vectors. No label is used."""
    seen = np.flatnonzero(evidence.contexts.seen >= _LEAST_SEEN)

    def reduced(vectors: np.ndarray, power: float) -> np.ndarray:
        left, strengths, _ = randomized_svd(vectors, _DIMENSIONS, n_iter=2, random_state=0)
        scaled = left * strengths**power
        return unit_rows(scaled - scaled.mean(axis=0))

    kinds = [
        reduced(informative(counts[seen], counts.sum(axis=0)), 0.5) for counts in evidence.contexts.counts.values()
    ]
    vectors = np.round(reduced(np.hstack(kinds), 1) * 63).astype(np.int8)  # coarse, so that the file compresses
    counted = [evidence.words[row] for row in seen]
    others = sorted(set(words).difference(counted))
    return WordTable(counted + others, np.pad(vectors, ((0, len(others)), (0, 0))), word_vectors(counted).mean(axis=0))


@dataclass(frozen=True)
class FittedRidge:
    ridge: Ridge
    table: WordTable
    left_out: dict[Pair, float]  # for each example, what the ridge would have said without it


def fit_scorer(answers: Mapping[Pair, bool], views: Sequence[np.ndarray], fitted: FittedRidge, seed: int) -> Scorer:
    """`views` are the pairs' corpus features from ever more text: none in the first, and all in the last."""
    meanings = Meanings(list(answers), fitted.table)
    # The ridge is too sure of its own examples, and the network would learn to trust it too much.
    opposed = [fitted.left_out.get(*entry) for entry in zip(answers, fitted.ridge.predict(meanings), strict=True)]
    of_words = np.column_stack([meanings.features(), opposed])
    stacked = np.stack(views)
    view, pair = _rows_for_any_corpus(stacked, seed)
    features = np.hstack([stacked[view, pair], of_words[pair]]).astype(np.float32)
    return Scorer(fitted.ridge, *_fit_network(features, np.array(list(answers.values()))[pair], seed))


def _rows_for_any_corpus(views: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Each pair with all the text, with some smaller part, and with the least in which its words meet."""
    shown = np.zeros(views.shape[:2], dtype=bool)
    every_pair = np.arange(views.shape[1])
    shown[-1] = True
    shown[np.random.default_rng(seed).integers(len(views) - 1, size=len(every_pair)), every_pair] = True
    met = views[:, :, MEETINGS_COLUMN] > 0
    shown[met.argmax(axis=0), every_pair] |= met[-1]
    view, pair = shown.nonzero()
    return view, pair


def fit_ridge(examples: Mapping[Pair, bool], table: WordTable) -> FittedRidge:
    """Solved with a kernel, which gives the leave-one-out predictions in closed form."""
    meanings, answers = Meanings(list(examples), table), np.array(list(examples.values()))
    first, second = meanings.first, meanings.second
    alike = meanings.vectors @ meanings.vectors.T
    kernel = np.empty((len(answers), len(answers)), dtype=np.float32)
    for start in range(0, len(answers), _ROWS_AT_ONCE):
        part = slice(start, start + _ROWS_AT_ONCE)
        ones, others = alike[first[part]], alike[second[part]]
        kernel[part] = ones.take(first, 1) * others.take(second, 1) + ones.take(second, 1) * others.take(first, 1)
    del alike
    kernel[np.diag_indices_from(kernel)] += _RIDGE
    root, _ = lapack.strtri(cholesky(kernel.T, lower=True, overwrite_a=True), lower=True, overwrite_c=True)
    targets = (2 * (answers - answers.mean())).astype(np.float32)
    weights = root.T @ (root @ targets)
    left_out = targets - weights / np.einsum("ij,ij->j", root, root)
    return FittedRidge(Ridge(list(examples), weights), table, dict(zip(examples, left_out, strict=True)))


def _fit_network(features: np.ndarray, answers: np.ndarray, seed: int) -> list[np.ndarray]:
    """Several small networks, joined into one that averages their log-odds and takes unscaled features."""
    # A rare cue scaled to unit variance would let one sentence outweigh everything else.
    centre, scale = features.mean(axis=0), np.maximum(features.std(axis=0), _LEAST_SCALE)
    scaled = (features - centre) / scale
    batch = max(64, len(answers) // 50)
    settings = {"alpha": _DECAY * batch / len(answers), "batch_size": batch, "learning_rate_init": 0.002}
    networks = [
        MLPClassifier((_UNITS,), max_iter=_EPOCHS, random_state=state, **settings)
        for state in np.random.default_rng(seed).integers(2**32, size=_NETWORKS)
    ]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early is intended
        for network in networks:
            network.fit(scaled, answers)
    weights = np.hstack([network.coefs_[0] for network in networks]) / scale[:, None]
    parts = (
        weights,
        np.concatenate([network.intercepts_[0] for network in networks]) - centre @ weights,
        np.concatenate([network.coefs_[1][:, 0] for network in networks]) / _NETWORKS,
        np.mean([network.intercepts_[1] for network in networks], axis=0),
    )
    return [part.astype(np.float32) for part in parts]
