"""The sources of trees, behind one interface."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from obvert.errors import ObvertError

if TYPE_CHECKING:
    from obvert.engine.tree import Sentence


class Parser(Protocol):
    def parse(self, texts: Sequence[str]) -> "list[list[Sentence]]":
        """The sentences of each text. A text without words has none."""


@cache
def open_parser(source: str | Path = "embedded") -> Parser:
    """Opens a parser once per process."""
    if source == "embedded":
        from obvert.engine.parsers.embedded import EmbeddedParser

        return EmbeddedParser()
    raise ObvertError(f"There is no parser '{source}'.")
