"""The same network, arranged for a CPU core. It gives the plain form's outputs and gradients.

Forwards, each distinct word of a batch is multiplied by the filters once, and a window's score is a sum of five of
those products. Backwards, a filter's gradient reaches one window of each text, the one that won the maximum, so the
work doesn't grow with the texts' length. Torch does the heavy arithmetic; numpy, whose calls cost less, does the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import torch
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits
from torch import from_numpy
from torch.optim.adam import adam

from obvert.eval.cnn.layout import FILTERS, LEARNING_RATE, PADDING, WIDEST, WIDTHS, Weights, filters_of_width
from obvert.eval.cnn.sparse import aligned, grouped, renumber, sum_rows

_WINDOWS_AT_ONCE = 1536  # their scores fill about 2 MB, which stays in the processor's cache
_PLACES = np.arange(WIDEST)
# Filters are stored narrowest first, so those wide enough to have a given place are all from some filter on.
_FIRST_FILTER = [min(filters_of_width(width).start for width in WIDTHS if width > place) for place in _PLACES]
_FILTER_WIDTHS = [(filters_of_width(width), width) for width in WIDTHS]
_Scorer = Callable[[np.ndarray], np.ndarray]  # from some windows to their scores, as (window, filter)


class _Batch(NamedTuple):
    """A window is known by where it starts in the batch's texts, laid end to end."""

    words: np.ndarray  # the distinct words; the padding is the first
    vectors: np.ndarray  # theirs
    windows: np.ndarray  # (window, place): an index into `words`
    features: np.ndarray  # (text, filter)
    winners: np.ndarray  # (text, filter): the window that gave the feature


@contextmanager
def on_one_core() -> Iterator[None]:
    """Steps this small gain nothing from threads, and with one thread the result is the same for any `--jobs`."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Adam's averages for rare words decay into denormals, which many CPUs crawl over
    try:
        with threadpool_limits(1):
            yield
    finally:
        torch.set_flush_denormal(False)
        torch.set_num_threads(threads)


class FastNetwork:
    def __init__(self, weights: Weights, *, frozen: bool) -> None:
        self._frozen = frozen
        # One flat array, so that a step of Adam is one call. The vectors come last, to be left out when frozen.
        flat = torch.cat([from_numpy(part).ravel() for part in weights])
        gradient = torch.zeros_like(flat)
        self.weights, self.gradients = _shaped_like(weights, flat), _shaped_like(weights, gradient)
        trained = len(flat) - weights.vectors.size * frozen
        self._adam_state = [flat[:trained], gradient[:trained], torch.zeros(trained), torch.zeros(trained)]
        self._steps = torch.zeros(())
        self._last_words = np.array([PADDING])
        self._products = torch.zeros(0, WIDEST, FILTERS).numpy()
        self._filters_by_place = [
            from_numpy(self.weights.filters[first:, place]).T for place, first in enumerate(_FIRST_FILTER)
        ]

    def logits(self, texts: Sequence[np.ndarray]) -> np.ndarray:
        return self._read(texts).features @ self.weights.output.T + self.weights.output_biases

    def learn(self, texts: Sequence[np.ndarray], classes: np.ndarray, dropout: np.ndarray) -> None:
        batch = self._read(texts)
        features = batch.features * dropout
        errors = from_numpy(features @ self.weights.output.T + self.weights.output_biases).softmax(dim=1).numpy()
        errors[np.arange(len(texts)), classes] -= 1
        errors /= len(texts)
        np.matmul(errors.T, features, out=self.gradients.output)
        errors.sum(axis=0, out=self.gradients.output_biases)
        errors = (errors @ self.weights.output) * dropout * (features > 0)
        errors.sum(axis=0, out=self.gradients.filter_biases)
        self._send_to_winners(batch, errors)
        weights, gradients, means, squares = ([part] for part in self._adam_state)
        adam(
            weights, gradients, means, squares, [], [self._steps], fused=True,
            lr=LEARNING_RATE, beta1=0.9, beta2=0.999, eps=1e-8, weight_decay=0, amsgrad=False, maximize=False,
        )  # fmt: skip

    def _read(self, texts: Sequence[np.ndarray]) -> _Batch:
        sizes = np.fromiter(map(len, texts), dtype=np.int64, count=len(texts))
        starts, lengths = sizes.cumsum() - sizes, sizes - WIDEST
        words, stream = renumber(np.concatenate(texts), len(self.weights.vectors))
        windows = stream.take(np.arange(len(stream) - WIDEST + 1)[:, None] + _PLACES)
        vectors = self.weights.vectors.take(words, axis=0)
        few_repeats = len(words) > max(_WINDOWS_AT_ONCE, lengths.sum() / 2)
        score = self._by_window(vectors, windows) if few_repeats else self._by_word(vectors, windows)
        features = np.empty((len(texts), FILTERS), dtype=np.float32)
        winners = np.empty((len(texts), FILTERS), dtype=np.int64)
        for group, span in _groups_of_like_length(lengths):
            # Past a text's end, its one window of pure padding stands for all the others.
            scores = score((starts[group, None] + np.minimum(np.arange(span), lengths[group, None])).ravel())
            # As an image with its channels last: the one maximum in torch that is vectorised and gives its place.
            image = from_numpy(scores.reshape(len(group), 1, span, FILTERS).transpose(0, 3, 1, 2))
            best, places = torch.nn.functional.max_pool2d_with_indices(image, (1, span))
            features[group], winners[group] = best.numpy()[:, :, 0, 0], places.numpy()[:, :, 0, 0]
        winners += starts[:, None]
        features += self.weights.filter_biases
        return _Batch(words, vectors, windows, np.maximum(features, 0, out=features), winners)

    def _by_word(self, vectors: np.ndarray, windows: np.ndarray) -> _Scorer:
        """Works out what each word adds to each filter's score from each place in a window."""
        if len(vectors) > len(self._products):
            self._products = torch.zeros(len(vectors) * 5 // 4, WIDEST, FILTERS).numpy()
        words, products = from_numpy(vectors), self._products[: len(vectors)]
        for place, first in enumerate(_FIRST_FILTER):
            torch.mm(words, self._filters_by_place[place], out=from_numpy(products[:, place, first:]))
        table, rows = products.reshape(-1, FILTERS), windows * WIDEST + _PLACES
        return lambda chosen: sum_rows(table, rows.take(chosen, axis=0).ravel(), np.arange(len(chosen)) * WIDEST)

    def _by_window(self, vectors: np.ndarray, windows: np.ndarray) -> _Scorer:
        """Where few words repeat, their products save little and overflow the cache."""
        filters = from_numpy(self.weights.filters.reshape(FILTERS, -1)).T
        return lambda chosen: (from_numpy(vectors.take(windows[chosen], axis=0)).flatten(1) @ filters).numpy()

    def _send_to_winners(self, batch: _Batch, errors: np.ndarray) -> None:
        """Sparse sums over the windows that won, and over the features that dropout and the ReLU let through."""
        errors = errors.T.ravel()  # filter by filter
        cells = np.flatnonzero(errors != 0)
        amounts, bounds = errors.take(cells), cells.searchsorted(np.arange(FILTERS + 1) * len(batch.winners))
        won, windows = renumber(batch.winners.T.ravel().take(cells), len(batch.windows))
        words = batch.windows.take(won, axis=0).ravel()
        width = self.weights.filters[0].size
        sums = sum_rows(aligned(batch.vectors.take(words, axis=0).reshape(-1, width)), windows, bounds[:-1], amounts)
        by_place = sums[:, :width].reshape(FILTERS, WIDEST, -1)
        for own, places in _FILTER_WIDTHS:
            self.gradients.filters[own, :places] = by_place[own, :places]
        if not self._frozen:
            turned = csr_array((amounts, windows, bounds), shape=(FILTERS, len(won))).tocsc()  # window by window
            filters = aligned(self.weights.filters.reshape(-1, width))
            by_window = sum_rows(filters, turned.indices, turned.indptr[:-1], turned.data)
            by_word = by_window[:, :width].reshape(-1, width // WIDEST)
            self.gradients.vectors[self._last_words] = 0
            self.gradients.vectors[batch.words[1:]] = sum_rows(by_word, *grouped(words, len(batch.words)))[1:]
            self._last_words = batch.words


def _shaped_like(weights: Weights, flat: torch.Tensor) -> Weights:
    pieces = flat.split([part.size for part in weights])
    return Weights(*(piece.numpy().reshape(part.shape) for piece, part in zip(pieces, weights, strict=True)))


def _groups_of_like_length(lengths: np.ndarray) -> Iterator[tuple[np.ndarray, int]]:
    """Yields some texts and the number of windows in the longest, so that one long text doesn't pad a whole batch."""
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        span = int(lengths[waiting[0]]) + 1
        count = max(1, _WINDOWS_AT_ONCE // span)
        yield waiting[:count], span
        waiting = waiting[count:]
