"""The quick linear model, and any other scikit-learn classifier."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import sklearn
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC
from sklearn.utils import get_tags

from obvert.errors import DataError
from obvert.eval.model import Model, Task
from obvert.eval.progress import Progress
from obvert.eval.words import NEGATORS, split_words

_CLAUSE_ENDS = frozenset([*".,;:!?", "but"])


@dataclass(frozen=True)
class Classifier:
    """A scikit-learn classifier. It is given the texts if it contains one of scikit-learn's text vectorisers, or if
    `reads_text` is set, and otherwise their TF-IDF features."""

    estimator: BaseEstimator
    reads_text: bool = False
    workers = -1

    @property
    def description(self) -> str:
        return " ".join(repr(self.estimator).split())

    def learner(self, texts: Iterable[str], progress: Progress) -> "Classifier":
        return self

    def identity(self, task: Task) -> object | None:
        return None  # an estimator can hold any code, and a change to that can't be seen from here

    def predict(self, task: Task) -> np.ndarray:
        estimator = clone(self.estimator)
        parts = estimator.get_params()
        unseeded = [name for name, part in parts.items() if name.split("__")[-1] == "random_state" and part is None]
        estimator.set_params(**dict.fromkeys(unseeded, task.seed))
        if not self.reads_text and not any(isinstance(p, CountVectorizer | HashingVectorizer) for p in parts.values()):
            dense = [] if get_tags(estimator).input_tags.sparse else [FunctionTransformer(lambda x: x.toarray())]
            estimator = make_pipeline(TfidfVectorizer(analyzer=_features, sublinear_tf=True), *dense, estimator)
        return np.asarray(estimator.fit(task.texts, task.classes).predict(task.test_texts))


class Linear(Classifier):
    def __init__(self) -> None:
        super().__init__(LinearSVC())

    @property
    def description(self) -> str:
        return "A linear SVM on TF-IDF of words, word pairs and negated words"

    def identity(self, task: Task) -> object:
        return "linear", sklearn.__version__


def as_model(model: object) -> Model:
    if isinstance(model, Model) and not isinstance(model, type):
        return model
    if isinstance(model, BaseEstimator) and is_classifier(model):
        return Classifier(model)
    raise DataError(f"The model must be Cnn(), Linear() or a scikit-learn classifier, not {model!r}.")


def _features(text: str) -> list[str]:
    """Words, pairs of words, and the words that follow a negator in its clause, marked as such. Without those, no
    linear model can learn that "not" turns "above" into "below" and also "below" into "above"."""
    words = split_words(text)
    features, negated = [*words, *map(" ".join, pairwise(("", *words, "")))], False
    for word in words:
        if negated:
            features.append(f"not … {word}")
        negated = word in NEGATORS or (negated and word not in _CLAUSE_ENDS)
    return features
