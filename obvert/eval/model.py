"""What an evaluation needs from a classifier."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from obvert.eval.progress import Progress


class Task(NamedTuple):
    """Everything that one run sees of the data. The test labels are not among it."""

    texts: list[str]
    classes: np.ndarray
    class_count: int
    test_texts: list[str]
    seed: int


class Learner(Protocol):
    """Is sent to the worker processes."""

    @property
    def workers(self) -> int:
        """How many runs can usefully go on at once; -1 for one on each core."""

    def identity(self, task: Task) -> object | None:
        """Everything besides the task that decides the predictions, or None if that can't be known."""

    def predict(self, task: Task) -> np.ndarray:
        """Trains from scratch, and returns a class for each test text."""


@runtime_checkable
class Model(Protocol):
    @property
    def description(self) -> str: ...

    def learner(self, texts: Iterable[str], progress: Progress) -> Learner:
        """Loads what the runs will need. `texts` includes every text that any of them will see."""
