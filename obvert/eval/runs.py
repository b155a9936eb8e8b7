"""Runs tasks on all cores, and saves each one's predictions so that an interrupted evaluation can resume."""

import hashlib
import json
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import joblib
import numpy as np

from obvert.eval.model import Learner, Task
from obvert.eval.progress import Progress
from obvert.formats.atomic import replacing

FORMAT_VERSION = 1
TRAINING_VERSION = 1  # raise it with any change to what a model predicts, so that older saved runs are passed over


@dataclass
class SavedRuns:
    """A folder with a small file for each run. The files hold class numbers, and none of the texts."""

    folder: Path
    _warned: bool = False

    def load(self, key: str) -> np.ndarray | None:
        try:
            saved = json.loads((self.folder / f"{key}.json").read_bytes())
            return np.array(saved["predictions"], dtype=np.int64) if saved["version"] == FORMAT_VERSION else None
        except (OSError, ValueError, KeyError, TypeError):
            return None  # missing or damaged: the run is done again

    def save(self, key: str, predictions: np.ndarray) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with replacing(self.folder / f"{key}.json") as draft:
                draft.write_text(json.dumps({"version": FORMAT_VERSION, "predictions": predictions.tolist()}))
        except OSError as error:
            if not self._warned:
                warnings.warn(f"Runs can't be saved in {self.folder} ({error.strerror}).", stacklevel=1)
            self._warned = True


def run_key(task: Task, learner: Learner) -> str | None:
    """A hash of the very rows trained and tested on, so it covers whatever data, rules and options produced them."""
    if (identity := learner.identity(task)) is None:
        return None
    parts = json.dumps([version("obvert"), TRAINING_VERSION, identity, task], default=_array_hash)
    return hashlib.sha256(parts.encode()).hexdigest()


def _array_hash(array: np.ndarray) -> str:
    return f"{array.dtype}{array.shape}{hashlib.sha256(array.tobytes()).hexdigest()}"


def run_all(
    makers: Sequence[Callable[[], Task]],
    learner: Learner,
    saved: SavedRuns | None,
    jobs: int | None,
    progress: Progress,
) -> list[np.ndarray]:
    """Each task is made only when a worker is nearly ready for it, so memory doesn't grow with the number of runs."""
    predictions: dict[int, np.ndarray] = {}

    def unsaved() -> Iterator[tuple]:
        for number, make in enumerate(makers):
            task = make()
            key = run_key(task, learner) if saved else None
            if saved and key and (found := saved.load(key)) is not None and found.shape == (len(task.test_texts),):
                predictions[number] = found
            else:
                yield joblib.delayed(_run)(number, key, learner, task)

    progress("Runs", 0, len(makers))
    workers = joblib.Parallel(jobs or learner.workers, return_as="generator_unordered", batch_size=1, max_nbytes=None)
    for number, key, predicted in workers(unsaved()):
        if saved and key:
            saved.save(key, predicted)
        predictions[number] = predicted
        progress("Runs", len(predictions), len(makers))
    progress("Runs", len(makers), len(makers))
    return [predictions[number] for number in range(len(makers))]


def _run(number: int, key: str | None, learner: Learner, task: Task) -> tuple[int, str | None, np.ndarray]:
    return number, key, learner.predict(task)
