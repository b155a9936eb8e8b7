"""What an evaluation found."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from obvert.eval import statistics
from obvert.eval.methods import NO_AUGMENTATION
from obvert.eval.statistics import Interval

JSON_VERSION = 1


class Gain(NamedTuple):
    """In points of macro F1, over the same runs of another method."""

    points: float
    interval: Interval
    wilcoxon_p: float

    @property
    def verdict(self) -> str:
        return "helped" if self.interval.low > 0 else "hurt" if self.interval.high < 0 else "no clear difference"


@dataclass(frozen=True, eq=False)
class Cell:
    """The runs of one method at one share of the data. `folds` is None where they share a test file."""

    method: str
    keep: float
    training_rows: float  # the mean over the runs, new rows included
    truths: list[np.ndarray] = field(repr=False)
    predictions: list[np.ndarray] = field(repr=False)
    class_count: int = field(repr=False)
    folds: int | None = field(repr=False)

    @cached_property
    def _class_scores(self) -> np.ndarray:
        runs = zip(self.truths, self.predictions, strict=True)
        return np.array([statistics.class_f1(*run, self.class_count) for run in runs])

    @property
    def scores(self) -> np.ndarray:
        """Each run's macro F1, in percent."""
        return np.nanmean(self._class_scores, axis=1)

    @property
    def f1(self) -> float:
        return float(self.scores.mean())

    @property
    def class_f1(self) -> list[float | None]:
        """None for a class with no test rows."""
        return [None if np.isnan(score) else float(score) for score in self._class_scores.mean(axis=0)]

    @cached_property
    def confusion(self) -> np.ndarray:
        """Summed over the runs: a row for each true class, a column for each predicted one."""
        return statistics.confusion(np.concatenate(self.truths), np.concatenate(self.predictions), self.class_count)

    @property
    def interval(self) -> Interval:
        low, high = self._interval(self.scores, self._resampled)
        return Interval(max(low, 0.0), min(high, 100.0))

    def gain_over(self, other: "Cell") -> Gain:
        gains = self.scores - other.scores
        interval = self._interval(gains, self._resampled - other._resampled)
        return Gain(float(gains.mean()), interval, statistics.wilcoxon_p(gains))

    @cached_property
    def _resampled(self) -> np.ndarray:
        if self.folds:
            return np.zeros(0)
        return statistics.resampled_f1(self.truths[0], self.predictions, self.class_count)

    def _interval(self, scores: np.ndarray, resampled: np.ndarray) -> Interval:
        if self.folds:
            return statistics.corrected_interval(scores, self.folds)
        return statistics.held_out_interval(scores, resampled)


class Sample(NamedTuple):
    text: str
    label: str
    new_text: str
    new_label: str
    rule: str


class Rewrites(NamedTuple):
    """What a method adds to the whole data."""

    added: int
    samples: list[Sample]


@dataclass(frozen=True, repr=False)
class Evaluation:
    """`print` gives the table and the verdicts."""

    model: str
    protocol: str
    row_count: int
    classes: list[str]
    cells: list[Cell]
    rewrites: dict[str, Rewrites]
    notes: list[str]

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(cell.method for cell in self.cells))

    @property
    def keeps(self) -> list[float]:
        return list(dict.fromkeys(cell.keep for cell in self.cells))

    def cell(self, method: str, keep: float = 1.0) -> Cell:
        return {(cell.method, cell.keep): cell for cell in self.cells}[method, keep]

    def gain(self, method: str, keep: float = 1.0, over: str = NO_AUGMENTATION) -> Gain:
        return self.cell(method, keep).gain_over(self.cell(over, keep))

    def as_json(self) -> dict[str, Any]:
        about = {"model": self.model, "protocol": self.protocol, "classes": self.classes, "notes": self.notes}
        return {"version": JSON_VERSION, **about, "results": [self._cell_as_json(cell) for cell in self.cells]}

    def write_html(self, path: str | Path) -> None:
        from obvert.eval.reports.page import page
        from obvert.formats.atomic import replacing

        with replacing(path) as draft:
            draft.write_text(page(self), encoding="utf-8", errors="replace")

    def __repr__(self) -> str:
        from obvert.eval.reports.terminal import as_text, summary

        return as_text(summary(self))

    def _cell_as_json(self, cell: Cell) -> dict[str, Any]:
        entry = {"method": cell.method, "keep": cell.keep, "f1": cell.f1, "scores": cell.scores.tolist()}
        entry |= {"interval": list(cell.interval), "training_rows": cell.training_rows}
        if cell.method != NO_AUGMENTATION:
            gain = self.gain(cell.method, cell.keep)
            entry |= {"gain": gain.points, "gain_interval": list(gain.interval)}
            entry |= {"wilcoxon_p": gain.wilcoxon_p, "verdict": gain.verdict}
        return entry | {
            "class_f1": dict(zip(self.classes, cell.class_f1, strict=True)),
            "confusion": cell.confusion.tolist(),
        }
