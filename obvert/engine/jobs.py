"""What rules and strategies take, and what they give."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from obvert.engine.limits import MOST_VERSIONS
from obvert.engine.parsers import Parser
from obvert.engine.results import Edit
from obvert.engine.search import Search


class Job(NamedTuple):
    """`room` is how many versions `then` may follow up, which shrinks as they branch."""

    search: Search
    label: str | None
    room: int = MOST_VERSIONS


class Size(NamedTuple):
    """How many rules a plan may run on a sentence, how many of them one after another, and how deep it nests."""

    rules: int = 1
    in_a_row: int = 1
    depth: int = 0


class Rewritten(NamedTuple):
    """One new version of a sentence. `neutral` marks a sentence that asserts no label, and so may stay as it is."""

    edits: tuple[Edit, ...]
    rule: str
    label: str | None
    reverses: bool
    neutral: bool = False


class Outcome(NamedTuple):
    versions: Sequence[Rewritten] = ()
    reason: str | None = None


NOTHING = Outcome()


@dataclass(frozen=True)
class Run:
    """What all rules share in one call. With `keeping`, outputs that keep their label are wanted too."""

    parser: Parser
    opposites: Mapping[str, str]
    seed: int = 0
    keeping: bool = True
    unswapped: Counter[tuple[str, str]] | None = None
