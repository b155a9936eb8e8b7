"""What the engine returns for a text."""

from dataclasses import dataclass
from typing import NamedTuple


class Edit(NamedTuple):
    """Replaces `source[start:end]` with `text`."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Output:
    """A new text. `label` is None where the source had none, and `reverses` is False where the label is kept."""

    text: str
    rule: str
    edits: tuple[Edit, ...]
    label: str | None = None
    reverses: bool = True


@dataclass(frozen=True, slots=True)
class Result:
    """Either some outputs, or the reason why there are none."""

    text: str
    outputs: tuple[Output, ...] = ()
    declined: str | None = None
