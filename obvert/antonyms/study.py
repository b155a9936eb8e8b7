"""Reads a corpus once for all the pairs of a training run."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from obvert.antonyms.corpus import Corpus
from obvert.antonyms.evidence import Evidence
from obvert.antonyms.fitting import FittedRidge, fit_ridge, fit_scorer, fit_table
from obvert.antonyms.meanings import Meanings
from obvert.antonyms.meetings import Pair
from obvert.antonyms.scorer import Scorer
from obvert.antonyms.survey import Survey

_SMALL_CORPORA = (50_000, 400_000, 2_000_000)  # words; features are also noted when this much has been read


class Study:
    """Scorers can be fitted and tried on any of the given pairs."""

    def __init__(self, corpus: Corpus, surveyed: Survey, pairs: Iterable[Pair], words: set[str]) -> None:
        self._row = {pair: at for at, pair in enumerate(sorted(set(pairs)))}
        evidence = Evidence(list(self._row), surveyed, surveyed.frequent(words, 3))
        self._views = [evidence.features()]
        sizes = list(_SMALL_CORPORA)
        for block in corpus.blocks():
            evidence.add(block)
            if sizes and evidence.size >= sizes[0]:
                sizes.pop(0)
                self._views.append(evidence.features())
        self._views.append(evidence.features())
        self.table = fit_table(evidence, words)

    def views(self, pairs: Iterable[Pair]) -> list[np.ndarray]:
        """The pairs' corpus features from ever more text."""
        rows = [self._row[pair] for pair in pairs]
        return [view[rows] for view in self._views]

    def fit(self, answers: Mapping[Pair, bool], seed: int, ridge: FittedRidge | None = None) -> Scorer:
        """Without `ridge`, both stages learn from `answers` alone."""
        return fit_scorer(answers, self.views(answers), ridge or fit_ridge(answers, self.table), seed)

    def probabilities(self, scorer: Scorer, pairs: Sequence[Pair]) -> np.ndarray:
        return scorer.probabilities(Meanings(pairs, self.table), self.views(pairs)[-1])
