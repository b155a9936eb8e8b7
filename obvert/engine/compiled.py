"""A condition once it is compiled, and the ways to join several."""

from collections.abc import Callable
from typing import NamedTuple

from obvert.engine import search
from obvert.engine.limits import DEEPEST_SEARCH, LONGEST_SEQUENCE, TooLargeError
from obvert.engine.search import Search, Step


class Compiled(NamedTuple):
    """`before` puts the condition in front of a step. It can only hold in a sentence with one of the `triggers`."""

    before: Callable[[Step], Step]
    triggers: frozenset[str] | None = None
    length: int = 1
    inner: int = 0  # how much deeper the search goes inside its calls, counts and `not`s

    def as_test(self, passes: Callable[[Search], bool], triggers: frozenset[str] | None = None) -> "Compiled":
        """A condition that asks about this one, and binds none of its names."""
        if (depth := self.length + self.inner + 1) > DEEPEST_SEARCH:
            raise TooLargeError
        return Compiled(lambda then: lambda state: passes(state) and then(state), triggers, 1, depth)


ALWAYS = Compiled(lambda then: then)


class Subroutine(NamedTuple):
    """A pattern, compiled once for all its calls. Its `size` slots begin with the root and its parameters."""

    compiled: Compiled
    body: Step
    size: int


def in_sequence(parts: list[Compiled]) -> Compiled:
    length = sum(part.length for part in parts)
    if length > LONGEST_SEQUENCE:
        raise TooLargeError

    def before(then: Step) -> Step:
        for part in reversed(parts):
            then = part.before(then)
        return then

    triggers = min((part.triggers for part in parts if part.triggers is not None), key=len, default=None)
    return Compiled(before, triggers, length, max((part.inner for part in parts), default=0))


def optionally(part: Compiled) -> Compiled:
    holds = part.before(search.accept)

    def before(then: Step) -> Step:
        bound = part.before(then)
        return lambda state: bound(state) if holds(state) else then(state)

    return Compiled(before, None, part.length + 1, part.inner)
