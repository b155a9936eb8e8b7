"""A trained classifier, run with numpy alone."""

from dataclasses import dataclass

import numpy as np

from obvert.antonyms.contexts import row_products
from obvert.antonyms.meanings import Meanings
from obvert.antonyms.meetings import Pair

FEATURES = 115  # with their order and meaning, part of the model format
WORD_VECTOR_SIZE = 384


def logistic(values: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(np.asarray(values, dtype=np.float64) / 2)) / 2


@dataclass(frozen=True)
class Ridge:
    """A ridge regression on the product of two words' vectors, which finds the directions along which opposites differ.
    Like a kernel SVM, it is kept as one weight for each pair that it learned from."""

    examples: list[Pair]
    weights: np.ndarray

    def predict(self, meanings: Meanings) -> np.ndarray:
        examples = Meanings(self.examples, meanings.table)
        form = (examples.vectors[examples.first].T * self.weights) @ examples.vectors[examples.second]
        return row_products(meanings.vectors @ (form + form.T), meanings.first, meanings.second, meanings.vectors)


@dataclass(frozen=True)
class Scorer:
    """A network with one hidden layer, whose inputs are the corpus's features, the words', and the ridge's output."""

    ridge: Ridge
    hidden_weights: np.ndarray
    hidden_biases: np.ndarray
    output_weights: np.ndarray
    output_bias: np.ndarray

    def probabilities(self, meanings: Meanings, corpus_features: np.ndarray) -> np.ndarray:
        features = np.column_stack([corpus_features, meanings.features(), self.ridge.predict(meanings)])
        hidden = np.maximum(features @ self.hidden_weights + self.hidden_biases, 0)
        return logistic(hidden @ self.output_weights + self.output_bias)

    def blended(self, other: "Scorer", share: float) -> "Scorer":
        """One network whose log-odds are `share` the other's and the rest this one's. They must have one ridge."""
        return Scorer(
            self.ridge,
            np.hstack([self.hidden_weights, other.hidden_weights]),
            np.hstack([self.hidden_biases, other.hidden_biases]),
            np.hstack([self.output_weights * (1 - share), other.output_weights * share]),
            self.output_bias * (1 - share) + other.output_bias * share,
        )
