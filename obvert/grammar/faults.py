"""Faults in a .rules file, each with its place."""

from collections.abc import Iterable
from typing import NamedTuple

from obvert.errors import ObvertError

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


class Fault(NamedTuple):
    place: Place
    message: str
    suggestion: str = ""
    severity: str = "error"

    def __str__(self) -> str:
        first = max(0, self.place.column - _SHOWN // 2) if self.place.column > _SHOWN else 0
        line = self.place.source.line(self.place.line)[first : first + _SHOWN].replace("\t", " ")
        caret = " " * (self.place.column - 1 - first) + "^" * max(1, min(self.place.length, _SHOWN // 2))
        advice = "".join(f"\n    {text}" for text in self.suggestion.splitlines())
        return f"{self.place}: {self.severity}: {self.message}\n    {line}\n    {caret}{advice}"


class RulesError(ObvertError):
    """Everything that is wrong with some rules."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults), key=lambda fault: (fault.place.source.name, *fault.place[1:], fault.message))
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def suggest(name: str, known: Iterable[str], otherwise: str = "") -> str:
    """Names the closest known name, or else lists them."""
    from difflib import get_close_matches

    spelt = {option.lower(): option for option in known}
    if close := get_close_matches(name.lower(), spelt, 1):
        return f"Did you mean '{spelt[close[0]]}'?"
    listed = ", ".join(sorted(spelt.values())[:40])
    return f"{f'Choose from: {listed}. ' if listed else ''}{otherwise}".strip()
