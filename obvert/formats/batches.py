"""Reshapes streams without reading them to the end."""

from collections.abc import Iterable, Iterator
from itertools import islice, tee
from typing import Any, TypeVar

Item = TypeVar("Item")


def batched(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    stream = iter(items)
    while batch := list(islice(stream, size)):
        yield batch


def unzipped(pairs: Iterable[tuple[Any, Any]]) -> tuple[Iterator[Any], Iterator[Any]]:
    """Two streams, which hold nothing as long as they are read in step."""
    firsts, seconds = tee(pairs)
    return (first for first, _ in firsts), (second for _, second in seconds)
