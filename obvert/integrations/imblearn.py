"""A sampler for imbalanced-learn, whose Pipeline resamples in `fit` and never in `predict`."""

from typing import TYPE_CHECKING, Any

import numpy as np

from obvert.engine.augmenter import Opposites, augment
from obvert.errors import DataError, needs_extra
from obvert.formats.rows import Copy, copied_columns
from obvert.formats.table import find_column
from obvert.integrations import warn_of_conflicts

with needs_extra("imblearn", "The sampler"):
    from sklearn.base import BaseEstimator

if TYPE_CHECKING:
    from obvert.engine.augmenter import Rules


class ReversalSampler(BaseEstimator):
    """Adds reversed texts. It goes before the vectoriser, and returns X and y in the types that it was given.

    X is a list, array or Series of texts, or a frame or 2-D array whose column `text` has them (by default the only
    column, or the one named "text"). With `balance`, a class gets rows only until it is as large as the largest.
    After `fit_resample`, `sample_indices_` has each row's source, and `summary_` the counts.
    """

    def __init__(
        self, rules: "Rules" = "negation", opposites: Opposites = (), *, balance: bool = False, keeping: bool = True,
        text: Any = None, copy: Copy = (), parser: Any = "embedded", seed: int = 0,
    ) -> None:  # fmt: skip
        self.rules = rules
        self.opposites = opposites
        self.balance = balance
        self.keeping = keeping
        self.text = text
        self.copy = copy
        self.parser = parser
        self.seed = seed

    def fit(self, X: Any, y: Any) -> "ReversalSampler":
        self.fit_resample(X, y)
        return self

    def fit_resample(self, X: Any, y: Any) -> tuple[Any, Any]:
        if hasattr(X, "tocsr") or getattr(getattr(X, "dtype", None), "kind", "O") not in "OUT":
            raise DataError("The sampler needs texts, but got numbers: put it before the vectoriser.")
        texts, text_at = _column(X, self.text, "X")
        labels, _ = _column(y, None, "y")
        rows = augment(
            texts, labels, self.rules, self.opposites,
            balance=self.balance, keeping=self.keeping, parser=self.parser, seed=self.seed,
        )  # fmt: skip
        warn_of_conflicts(rows.summary)
        self.summary_ = rows.summary
        sources = [row.source for row in rows]
        self.sample_indices_ = np.array([*range(rows.summary.rows), *sources])
        copied = [] if text_at is None else copied_columns(_names(X), self.copy, "X")
        return (
            _extended(X, sources, text_at or 0, [row.text for row in rows], copied),
            _extended(y, sources, 0, [row.label for row in rows], []),
        )


def _names(data: Any) -> list[Any]:
    return list(data.columns) if hasattr(data, "columns") else list(range(data.shape[1]))


def _column(data: Any, name: Any, place: str) -> tuple[Any, int | None]:
    if getattr(data, "ndim", 1) == 1:
        return data, None
    if place == "y" and data.shape[1] > 1:
        raise DataError(f"The sampler needs one label a row, but y has {data.shape[1]} columns.")
    at = (
        0 if name is None and data.shape[1] == 1 else find_column(_names(data), "text" if name is None else name, place)
    )
    return getattr(data, "iloc", data)[:, at], at


def _extended(data: Any, sources: list[int], at: int, values: list[Any], copied: list[int]) -> Any:
    if hasattr(data, "iloc"):
        from obvert.integrations.pandas import extended, extended_frame

        return extended(data, values) if data.ndim == 1 else extended_frame(data, sources, {at: values}, copied)
    if not isinstance(data, np.ndarray):
        return [*data, *values]
    fixed_width = data.dtype.kind == "U"  # the old width would cut a longer text short
    new = np.full((len(values), *data.shape[1:]), "" if data.dtype.kind in "UT" else None, dtype=object)
    if data.ndim == 1:
        new[:] = values
    else:
        new[:, copied] = data[sources][:, copied]
        new[:, at] = values
    return np.concatenate([data, new.astype(str if fixed_width else data.dtype)])
