"""The CNN as a classifier of texts: its settings, its vocabulary and the device it runs on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain
from pathlib import Path

import numpy as np

from obvert.errors import DataError, needs_extra
from obvert.eval.cnn import layout
from obvert.eval.downloads import GLOVE, fetch
from obvert.eval.model import Task
from obvert.eval.progress import Progress
from obvert.eval.vectors import Vectors, read_vectors
from obvert.eval.words import split_words

DEVICES = ("auto", "cpu", "cuda", "mps")
LEARNED_DIMENSIONS = 50
MOST_WORDS = 5000  # the rest of a longer text isn't read, so that one huge text can't exhaust the memory


@dataclass(frozen=True)
class Cnn:
    """`embeddings` is a GloVe or word2vec text file, "glove" to download GloVe, or None to start from noise."""

    embeddings: str | Path | None = None
    frozen: bool = False
    epochs: int = 50
    device: str = "auto"

    def __post_init__(self) -> None:
        if self.frozen and self.embeddings is None:
            raise DataError("Only pretrained word vectors can be frozen, and no embeddings were given.")
        if self.epochs < 1:
            raise DataError(f"The CNN needs at least one epoch, not {self.epochs}.")

    @property
    def description(self) -> str:
        start = f"Kim's CNN, {self.epochs} epoch{'s' * (self.epochs > 1)}, word vectors"
        if self.embeddings is None:
            return f"{start} learned from scratch"
        source = "GloVe" if self.embeddings == "glove" else Path(self.embeddings).name
        return f"{start} from {source}, {'frozen' if self.frozen else 'trained'}"

    def learner(self, texts: Iterable[str], progress: Progress) -> "CnnLearner":
        device = _find_device(self.device)
        vectors = Vectors({}, np.zeros((0, LEARNED_DIMENSIONS), dtype=np.float32))
        if self.embeddings is not None:
            path = fetch(GLOVE, progress) if self.embeddings == "glove" else Path(self.embeddings)
            vectors = read_vectors(path, _words_of(texts).keys())
        return CnnLearner(vectors, self.frozen, self.epochs, device)


@dataclass(frozen=True)
class CnnLearner:
    vectors: Vectors
    frozen: bool
    epochs: int
    device: str

    @property
    def workers(self) -> int:
        return -1 if self.device == "cpu" else 1

    def identity(self, task: Task) -> object:
        words = _words_of(chain(task.texts, task.test_texts))
        pretrained = [word for word in words if word in self.vectors.rows]
        return "cnn", self.frozen, self.epochs, self.device, version("torch"), pretrained, self.vectors.of(pretrained)

    def predict(self, task: Task) -> np.ndarray:
        # With a stream of its own for each use, the methods in one run all start from the same weights.
        for_vectors, for_weights, for_training = np.random.default_rng(task.seed).spawn(3)
        # A word found only in the test part keeps its pretrained vector. Without one, it reads as padding.
        unseen = (word for word in _words_of(task.test_texts) if word in self.vectors.rows)
        words = dict.fromkeys(chain(_words_of(task.texts), unseen))
        numbers = {word: number for number, word in enumerate(words, layout.PADDING + 1)}
        weights = layout.starting_weights(self._starting_vectors(numbers, for_vectors), task.class_count, for_weights)

        def encode(texts: list[str]) -> list[np.ndarray]:
            split = (split_words(text)[:MOST_WORDS] for text in texts)
            return [layout.padded([numbers.get(word, layout.PADDING) for word in text]) for text in split]

        with _network(weights, self.frozen, self.device) as network:
            layout.train(network, encode(task.texts), task.classes, self.epochs, for_training)
            return layout.predict(network, encode(task.test_texts))

    def _starting_vectors(self, numbers: dict[str, int], random: np.random.Generator) -> np.ndarray:
        table = random.uniform(-0.25, 0.25, (len(numbers) + 1, self.vectors.table.shape[1])).astype(np.float32)  # Kim's
        pretrained = [word for word in numbers if word in self.vectors.rows]
        table[[numbers[word] for word in pretrained]] = self.vectors.of(pretrained)
        table[layout.PADDING] = 0
        return table


def _words_of(texts: Iterable[str]) -> dict[str, None]:
    """The distinct words, in order of appearance."""
    return dict.fromkeys(chain.from_iterable(map(split_words, texts)))


def _find_device(device: str) -> str:
    if device not in DEVICES:
        raise DataError(f"The device must be one of {', '.join(DEVICES)}, not '{device}'.")
    with needs_extra("eval", "The CNN"):
        import torch

    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if device == "auto":
        return next(name for name, found in present.items() if found)
    if not present[device]:
        raise DataError(f"Torch finds no '{device}' device on this machine.")
    return device


@contextmanager
def _network(weights: layout.Weights, frozen: bool, device: str) -> Iterator[layout.Network]:
    import torch

    from obvert.eval.cnn.fast import FastNetwork, on_one_core
    from obvert.eval.cnn.plain import PlainNetwork

    if device == "cpu":
        with on_one_core():
            yield FastNetwork(weights, frozen=frozen)
    else:
        with torch.backends.cudnn.flags(enabled=True, deterministic=True, allow_tf32=False):
            yield PlainNetwork(weights, frozen=frozen, device=device)
