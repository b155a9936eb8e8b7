"""Faults in a .rules file, each with its place."""

import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from obvert.errors import ObvertError

if TYPE_CHECKING:
    from obvert.grammar.syntax import Text

MOST_FAULTS = 200  # that are shown
_SHOWN = 160


class SourceFile(NamedTuple):
    name: str
    text: str

    def line(self, number: int) -> str:
        return [*self.text.split("\n", number)[number - 1 : number], ""][0]


class Place(NamedTuple):
    """Lines and columns count from 1."""

    source: SourceFile
    line: int
    column: int
    length: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


class Lack(NamedTuple):
    """What a fault finds missing. It may only be missing because another line could not be read."""

    kind: str
    name: str = ""


class Fault(NamedTuple):
    place: Place
    message: str
    suggestion: str = ""
    severity: str = "error"
    lack: Lack | None = None

    def __str__(self) -> str:
        start = self.place.column - 1
        first = start - _SHOWN // 2 if start >= _SHOWN else 0
        line = printable(self.place.source.line(self.place.line)[first : first + _SHOWN])
        start -= first
        caret = " " * width(line[:start]) + "^" * max(1, width(line[start : start + self.place.length]))
        advice = "".join(f"\n    {printable(text, 500)}" for text in self.suggestion.split("\n") if text)
        heading = f"{printable(str(self.place))}: {self.severity}: {printable(self.message, 500)}"
        return f"{heading}\n    {line}\n    {caret}{advice}"


class Faults(list[Fault]):
    """What the compiler has found so far."""

    def error(self, text: "Text", message: str, suggestion: str, lack: Lack | None = None) -> None:
        self.append(Fault(text.place, message, suggestion, lack=lack))

    def warn(self, text: "Text", message: str, suggestion: str) -> None:
        self.append(Fault(text.place, message, suggestion, "warning"))

    def unknown(self, kind: str, name: "Text", known: Iterable[str], otherwise: str = "") -> None:
        self.error(name, f"There is no {kind} '{name}'.", self.suggest(name, known, otherwise), Lack(kind, str(name)))

    def suggest(self, name: str, known: Iterable[str], otherwise: str = "") -> str:
        """Comparing names is slow, so a flood of faults gets only the general advice."""
        return suggest(name, known if len(self) < 2 * MOST_FAULTS else (), otherwise)


class RulesError(ObvertError):
    """Everything that is wrong with some rules."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = in_order(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        unshown = len(self.faults) - MOST_FAULTS
        return "\n".join([*map(str, self.faults[:MOST_FAULTS]), *[f"And {unshown:,} more faults."] * (unshown > 0)])


def in_order(faults: Iterable[Fault]) -> list[Fault]:
    """Each fault once, by file and place."""
    distinct = {(fault.place.source.name, *fault.place[1:3], fault.message): fault for fault in reversed([*faults])}
    return [distinct[key] for key in sorted(distinct)]


def closest(name: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    spelt = {option.lower(): option for option in known}
    return next((spelt[close] for close in get_close_matches(name.lower()[:100], spelt, 1)), None)


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """Names the closest known name, or else lists them."""
    options = sorted(known)
    if close := closest(name, options):
        return f"Did you mean '{close}'?"
    listed = f"Choose from: {', '.join(options[:40])}{', …' if options[40:] else '.'}\n" if options else ""
    return f"{listed}{otherwise}".strip()


def printable(text: str, longest: int | None = None) -> str:
    """One line that can't steer a terminal. Each character keeps its place."""
    if longest and len(text) > longest:
        text = text[: longest - 1] + "…"
    return "".join(sign if sign.isprintable() else " " if sign.isspace() else "\ufffd" for sign in text)


def width(text: str) -> int:
    """How many columns of a terminal a printable text takes."""
    return sum(0 if unicodedata.combining(sign) else 1 + (unicodedata.east_asian_width(sign) in "WF") for sign in text)
