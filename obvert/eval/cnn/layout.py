"""What both forms of the network share: its sizes, its starting weights and the loop that trains it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

WIDTHS = (3, 4, 5)
WIDEST = max(WIDTHS)
FILTERS_PER_WIDTH = 128
FILTERS = FILTERS_PER_WIDTH * len(WIDTHS)
DROPOUT = 0.25
BATCH_SIZE = 64
LEARNING_RATE = 0.001
PADDING = 0  # the word whose vector is zero and stays so


class Weights(NamedTuple):
    """The network's parameters, or their gradients."""

    filters: np.ndarray  # (filter, place in the window, dimension); zero past a filter's own width
    filter_biases: np.ndarray
    output: np.ndarray  # (class, filter)
    output_biases: np.ndarray
    vectors: np.ndarray  # (word, dimension)


class Network(Protocol):
    """Texts are arrays of word numbers, each ending in WIDEST paddings."""

    def logits(self, texts: Sequence[np.ndarray]) -> np.ndarray: ...

    def learn(self, texts: Sequence[np.ndarray], classes: np.ndarray, dropout: np.ndarray) -> None: ...


def padded(words: Sequence[int]) -> np.ndarray:
    """Every text ends in a whole window of padding, so more padding changes nothing and nor do its batch mates."""
    return np.array([*words, *[PADDING] * WIDEST], dtype=np.int64)


def filters_of_width(width: int) -> slice:
    first = WIDTHS.index(width) * FILTERS_PER_WIDTH
    return slice(first, first + FILTERS_PER_WIDTH)


def starting_weights(vectors: np.ndarray, class_count: int, random: np.random.Generator) -> Weights:
    """Draws from the distributions that torch's own layers start with."""

    def uniform(inputs: int, *shape: int) -> np.ndarray:
        return (random.uniform(-1, 1, shape) / inputs**0.5).astype(np.float32)

    dimensions = vectors.shape[1]
    filters = np.zeros((FILTERS, WIDEST, dimensions), dtype=np.float32)
    for width in WIDTHS:
        filters[filters_of_width(width), :width] = uniform(width * dimensions, FILTERS_PER_WIDTH, width, dimensions)
    biases = np.concatenate([uniform(width * dimensions, FILTERS_PER_WIDTH) for width in WIDTHS])
    return Weights(filters, biases, uniform(FILTERS, class_count, FILTERS), uniform(FILTERS, class_count), vectors)


def dropout_factors(rows: int, random: np.random.Generator) -> np.ndarray:
    # One random byte a feature is enough, and five times as fast as a random float.
    kept = random.bit_generator.random_raw(rows * FILTERS // 8).view(np.uint8) >= int(256 * DROPOUT)
    return kept.reshape(rows, FILTERS) * np.float32(1 / (1 - DROPOUT))


def train(
    network: Network, texts: Sequence[np.ndarray], classes: np.ndarray, epochs: int, random: np.random.Generator
) -> None:
    for _ in range(epochs):
        order = random.permutation(len(texts))
        for first in range(0, len(texts), BATCH_SIZE):
            rows = order[first : first + BATCH_SIZE]
            network.learn([texts[row] for row in rows.tolist()], classes[rows], dropout_factors(len(rows), random))


def predict(network: Network, texts: Sequence[np.ndarray]) -> np.ndarray:
    batches = (texts[first : first + BATCH_SIZE] for first in range(0, len(texts), BATCH_SIZE))
    return np.concatenate([network.logits(batch).argmax(axis=1) for batch in batches])
