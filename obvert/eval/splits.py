"""Decides which rows each run trains and tests on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.model_selection import StratifiedKFold

from obvert.errors import DataError
from obvert.eval.examples import ClassNumbers, Examples

PAPER_KEEPS = (0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Split:
    """One run's rows and seed. Every method gets the same splits."""

    train: np.ndarray
    test: np.ndarray
    seed: int

    def undersampled(self, classes: np.ndarray, scarce: Sequence[int], keep: float) -> np.ndarray:
        """The training rows with each scarce class cut to `keep`. A smaller share is a subset of a larger one."""
        shuffled = np.random.default_rng([self.seed, 1]).permutation(self.train)
        dropped = []
        for number in scarce:
            rows = shuffled[classes[shuffled] == number]
            dropped.append(rows[max(1, round(keep * len(rows))) :])
        return np.setdiff1d(self.train, np.concatenate(dropped))


class Plan:
    """The rows, splits and shares of an evaluation. The rows of a test file, if any, follow those of the data."""

    def __init__(
        self,
        data: Examples,
        test: Examples,
        scarce: Sequence[Any],
        keeps: Sequence[float],
        folds: int,
        repeats: int | None,
        seed: int,
    ) -> None:
        repeats = (10 if test.texts else 5) if repeats is None else repeats
        for name, value, least in (("folds", folds, 2), ("repeats", repeats, 1), ("seed", seed, 0)):
            if value < least:
                raise DataError(f"'{name}' must be at least {least}, not {value}.")
        if wrong := [keep for keep in keeps if not 0 < keep <= 1]:
            raise DataError(f"A share to keep is above 0 and at most 1, such as 0.25, not {wrong[0]}.")
        self.keeps = sorted(set(map(float, keeps))) or list(PAPER_KEEPS if scarce else [1.0])
        self.numbers = ClassNumbers(data.labels)
        names = self.numbers.names
        self.texts = data.texts + test.texts
        self.classes = np.concatenate([self.numbers.of(data.labels), self.numbers.of(test.labels, "The test label")])
        self.scarce = sorted(set(self.numbers.of(scarce, "The scarce label").tolist())) or list(range(len(names)))
        self.folds = None if test.texts else folds
        if test.texts:
            self.splits = held_out(len(data.texts), len(test.texts), repeats, seed)
            runs = f"{_counted(repeats, 'run')} on a test file of {_counted(len(test.texts), 'row')}"
        else:
            self.splits = cross_validation(self.classes, names, folds, repeats, seed)
            runs = f"{_counted(repeats, 'repeat')} of {folds}-fold cross-validation"
        self.description = f"{len(data.texts):,} rows in {len(names):,} classes, {runs}, seed {seed}"
        if self.keeps != [1.0]:
            cut = ", ".join(f"'{names[number]}'" for number in self.scarce) if scarce else "every class"
            self.description += f"; the share kept is of the training rows of {cut}"


def cross_validation(classes: np.ndarray, names: Sequence[str], folds: int, repeats: int, seed: int) -> list[Split]:
    """Repeated stratified folds. More repeats add to the splits of fewer, so saved runs stay useful."""
    counts = np.bincount(classes)
    if (smallest := int(counts.min())) < folds:
        rows, others = _counted(smallest, "row"), int((counts < folds).sum()) - 1
        raise DataError(
            f"The class '{names[int(counts.argmin())]}' has {rows}, too few to split into {folds} folds"
            + f" ({others:,} more like it)" * (others > 0)
            + f": add rows, remove the class, {f'use --folds {smallest}, ' * (smallest > 1)}or give a test file."
        )
    splits = []
    for repeat in range(repeats):
        splitter = StratifiedKFold(folds, shuffle=True, random_state=_seed(seed, repeat, 0))
        for fold, (train, test) in enumerate(splitter.split(classes, classes), 1):
            splits.append(Split(train, test, _seed(seed, repeat, fold)))
    return splits


def held_out(train_count: int, test_count: int, repeats: int, seed: int) -> list[Split]:
    """Runs differ in their seed, and so in what undersampling keeps."""
    rows = np.arange(train_count + test_count)
    return [Split(rows[:train_count], rows[train_count:], _seed(seed, repeat, 0)) for repeat in range(repeats)]


def _seed(*parts: int) -> int:
    return int(np.random.SeedSequence(parts).generate_state(1)[0])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
