"""Sparse sums, and the index work that goes with them."""

import numpy as np
import torch
from torch import from_numpy


def renumber(values: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique(values, return_inverse=True)` for values below `limit`, without the sort."""
    present = np.zeros(limit, dtype=bool)
    present[values] = True
    distinct = np.flatnonzero(present)
    numbers = np.empty(limit, dtype=np.int64)
    numbers[distinct] = np.arange(len(distinct))
    return distinct, numbers.take(values)


def grouped(keys: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """The order that brings equal keys together, and where each key's run begins."""
    counts = np.bincount(keys, minlength=limit)
    # numpy sorts integers of up to 16 bits by radix, in linear time.
    return np.argsort(keys.astype(np.min_scalar_type(limit)), kind="stable"), counts.cumsum() - counts


def sum_rows(table: np.ndarray, rows: np.ndarray, firsts: np.ndarray, factors: np.ndarray | None = None) -> np.ndarray:
    """Sums `table[rows] * factors` over the runs of `rows` that begin at `firsts`."""
    weights = None if factors is None else from_numpy(factors)
    sums = torch.embedding_bag(from_numpy(table), from_numpy(rows), from_numpy(firsts), per_sample_weights=weights)
    return sums[0].numpy()


def aligned(rows: np.ndarray) -> np.ndarray:
    """A copy whose rows start on cache lines, which `sum_rows` reads a quarter faster. Zeros fill each row out."""
    copy = torch.empty((len(rows), -(-rows.shape[1] // 16) * 16)).numpy()  # torch aligns its memory, numpy doesn't
    copy[:, : rows.shape[1]] = rows
    copy[:, rows.shape[1] :] = 0
    return copy
