"""The syntax tree of a .rules file."""

from collections.abc import Iterator
from typing import NamedTuple

from obvert.grammar.faults import Place

BROKEN = "_broken"  # stands in for a name on a line that could not be read


class Text(str):
    """A word or string that knows where it was written."""

    place: Place
    quoted = False


class Regex(Text):
    """As written, with its slashes."""


class Test(NamedTuple):
    attribute: Text
    values: list[Text]  # alternatives, or the names of word lists
    negated: bool
    in_lists: bool


class Node(NamedTuple):
    """One word of a pattern. `binds` is the name it is given, and `refers` a name that it already has."""

    place: Place
    binds: Text | None
    refers: Text | None
    tests: list[Test]
    another: bool = False


class Link(NamedTuple):
    """How a node stands to the one before it. `kind` is child, parent, is, or a phrase such as "just before"."""

    place: Place
    kind: str
    relations: list[Text]
    repeat: str = ""


class Chain(NamedTuple):
    nodes: list[Node]
    links: list[Link]


class Call(NamedTuple):
    pattern: Text
    arguments: list[Text]


class Count(NamedTuple):
    bound: str
    number: Text
    chain: Chain


class Not(NamedTuple):
    condition: "Condition"


class AllOf(NamedTuple):
    conditions: "list[Condition]"


class AnyOf(NamedTuple):
    conditions: "list[Condition]"


Condition = Chain | Call | Count | Not | AllOf | AnyOf


class Match(NamedTuple):
    keyword: Text
    mode: Text | None  # every, leftmost or optional
    condition: Condition


class Guard(NamedTuple):
    keyword: Text  # require or unless
    condition: Condition
    reason: Text | None


class Target(NamedTuple):
    name: Text
    whole: bool


class Action(NamedTuple):
    kind: str
    targets: list[Target]
    texts: list[Text]
    block: Text | None = None


class Rewrite(NamedTuple):
    keyword: Text
    action: Action
    condition: Condition | None


class Example(NamedTuple):
    subject: Text | None
    text: Text
    label: Text | None
    expected: list[Text]


class Opposites(NamedTuple):
    first: Text
    second: Text
    within: list[Text]


class Rule(NamedTuple):
    name: Text
    labels: list[Text]
    keeps_label: bool
    clauses: list[Match | Guard | Rewrite | Example | Opposites]


class Antonyms(NamedTuple):
    name: Text | None
    pairs: list[tuple[Text, Text | None]]  # each in one direction; None takes a word's antonyms away


class Words(NamedTuple):
    name: Text
    without: bool
    words: list[Text]
    file: Text | None = None


class Pattern(NamedTuple):
    name: Text
    parameters: list[Text]
    condition: Condition


class Combination(NamedTuple):
    kind: Text
    parts: "list[Combination | Text]"


class Strategy(NamedTuple):
    name: Text
    labels: list[Text]
    plan: Combination | Text


class Import(NamedTuple):
    target: Text


Statement = Import | Opposites | Antonyms | Words | Pattern | Rule | Strategy | Example


def parts_of(tree: object) -> Iterator[object]:
    """Every part of a syntax tree, in the order in which it was written."""
    waiting = [tree]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, tuple | list) and not isinstance(part, Place):
            waiting += reversed(part)


def texts_in(tree: object) -> Iterator[Text]:
    return (part for part in parts_of(tree) if isinstance(part, Text))
