"""Compiles the conditions of one rule into steps, checking every name."""

import operator
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from obvert.engine import search
from obvert.engine.search import ROOT, Search, Step
from obvert.engine.wordtests import TestCompiler
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, suggest

Scope = dict[str, int]

MOST_PARTS = 5_000
LONGEST_SEQUENCE = 100
_BOUNDS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}


class TooLargeError(Exception):
    pass


class Compiled(NamedTuple):
    """`before` puts the condition in front of a step. It can only hold in a sentence with one of the `triggers`."""

    before: Callable[[Step], Step]
    triggers: frozenset[str] | None = None
    length: int = 1


class ConditionCompiler:
    def __init__(self, tests: TestCompiler, patterns: Mapping[str, syntax.Pattern], faults: list[Fault]) -> None:
        self._tests, self._patterns, self._faults = tests, patterns, faults
        self._calling: list[str] = []
        self._parts = self._depth = 0
        self._shared: Scope = {}
        self.size = ROOT + 1

    def new_slot(self) -> int:
        self.size += 1
        return self.size - 1

    def slot_of(self, name: syntax.Text, scope: Scope) -> int:
        if name == "root":
            return ROOT
        if name not in scope:
            advice = (
                f"Name it in a match clause, as in: match {name}: [upos = VERB]. A guard keeps its names to itself."
            )
            self._faults.append(Fault(name.place, f"No word is named '{name}' here.", suggest(name, scope, advice)))
        return scope.get(name, ROOT)

    def compile(self, condition: syntax.Condition, scope: Scope) -> Compiled:
        """Adds the names that the condition binds to `scope`."""
        self._parts += 1
        self._depth += 1
        if self._parts > MOST_PARTS or self._depth > LONGEST_SEQUENCE:
            raise TooLargeError
        compiled: Compiled = getattr(self, f"_{type(condition).__name__.lower()}")(condition, scope)
        self._depth -= 1
        return compiled

    def _allof(self, condition: syntax.AllOf, scope: Scope) -> Compiled:
        return in_sequence([self.compile(part, scope) for part in condition.conditions])

    def _anyof(self, condition: syntax.AnyOf, scope: Scope) -> Compiled:
        outer, branches, named = self._shared, [], dict(scope)
        for part in condition.conditions:
            self._shared = outer | named  # a name bound in several branches has one slot
            branches.append(self.compile(part, inner := dict(scope)))
            named |= inner
        self._shared = outer
        scope |= named
        triggers = [branch.triggers for branch in branches if branch.triggers is not None]
        return Compiled(
            lambda then: search.either([branch.before(then) for branch in branches]),
            frozenset().union(*triggers) if len(triggers) == len(branches) else None,
            1 + max(branch.length for branch in branches),
        )

    def _not(self, condition: syntax.Not, scope: Scope) -> Compiled:
        inner = self._apart(condition.condition, dict(scope))
        holds = inner.before(search.accept)
        return Compiled(lambda then: lambda state: not holds(state) and then(state))

    def _apart(self, condition: syntax.Condition, scope: Scope) -> Compiled:
        outer, self._shared = self._shared, {}
        compiled = self.compile(condition, scope)
        self._shared = outer
        return compiled

    def _call(self, call: syntax.Call, scope: Scope) -> Compiled:
        slots = [self.slot_of(argument, scope) for argument in call.arguments]
        name, pattern = call.pattern, self._patterns.get(call.pattern)
        if pattern is None:
            advice = suggest(name, self._patterns, f"Define it with: pattern {name}(word) {{ … }}")
            fault = Fault(name.place, f"There is no pattern '{name}'.", advice)
        elif len(slots) != len(pattern.parameters):
            message = f"'{name}' takes {len(pattern.parameters)} word(s), not {len(slots)}."
            fault = Fault(name.place, message, f"Write {name}({', '.join(pattern.parameters)}).")
        elif name in self._calling:
            fault = Fault(name.place, f"The pattern '{name}' calls itself.", "To follow a path, write -conj+->.")
        else:
            self._calling.append(name)
            inner = self._apart(pattern.condition, dict(zip(pattern.parameters, slots, strict=True)))
            self._calling.pop()
            holds = inner.before(search.accept)
            return Compiled(lambda then: lambda state: holds(state) and then(state), inner.triggers)
        self._faults.append(fault)
        return Compiled(lambda then: then)

    def _count(self, count: syntax.Count, scope: Scope) -> Compiled:
        if not count.number.isdecimal() or len(count.number) > 9:
            self._faults.append(Fault(count.number.place, "A count is a whole number.", "Write it in digits."))
            return Compiled(lambda then: then)
        outer, self._shared = self._shared, {}
        chain, last = self._walk(count.chain, dict(scope))
        self._shared = outer
        compare, number = _BOUNDS[count.bound], int(count.number)

        def holds(state: Search) -> bool:
            found: set[int] = set()
            chain.before(lambda _: bool(found.add(state.slots[last].index)))(state)  # type: ignore[func-returns-value, union-attr]
            return compare(len(found), number)

        return Compiled(lambda then: lambda state: holds(state) and then(state))

    def _chain(self, chain: syntax.Chain, scope: Scope) -> Compiled:
        return self._walk(chain, scope)[0]

    def _walk(self, chain: syntax.Chain, scope: Scope) -> tuple[Compiled, int]:
        """Also returns the slot of the chain's last word."""
        parts, anchor = [], ROOT
        links: list[syntax.Link | None] = [None, *chain.links]
        for link, node in zip(links, chain.nodes, strict=True):
            tests = self._tests.compile(node.tests)
            known = None if node.refers is None else self.slot_of(node.refers, scope)
            if link is None and known is not None:
                anchor, find = known, search.ORDER_FINDERS["is"]
                if not node.tests and not node.binds and chain.links:
                    continue
            else:
                find = self._finder(link) if known is None else search.among(self._finder(link), known)
            others = [*scope.values(), *([anchor] if link else [])] if node.another else None
            apart = link is not None and link.kind != "is" and link.repeat != "*"
            find = search.filtered(find, tests, known is None or node.binds is not None, apart, others)
            slot = self._bind(node.binds, scope)
            parts.append(Compiled(partial(search.visit, anchor, find, tests, slot), tests.triggers))
            anchor = slot
        return in_sequence(parts), anchor

    def _finder(self, link: syntax.Link | None) -> search.Finder:
        if link and link.kind in {"child", "parent"}:
            return search.arc_finder(link.kind == "parent", self._tests.relations(link.relations), link.repeat)
        return search.ORDER_FINDERS[link.kind if link else "anywhere"]

    def _bind(self, name: syntax.Text | None, scope: Scope) -> int:
        if name is None:
            return self.new_slot()
        if name in scope or name == "root":
            advice = f"Choose another name, or write {name} with no colon to mean the same word."
            self._faults.append(Fault(name.place, f"'{name}' already names a word.", advice))
        scope[name] = self._shared.get(name) or self.new_slot()
        return scope[name]


def in_sequence(parts: list[Compiled]) -> Compiled:
    length = sum(part.length for part in parts)
    if length > LONGEST_SEQUENCE:
        raise TooLargeError

    def before(then: Step) -> Step:
        for part in reversed(parts):
            then = part.before(then)
        return then

    return Compiled(
        before, min((part.triggers for part in parts if part.triggers is not None), key=len, default=None), length
    )


def optionally(part: Compiled) -> Compiled:
    holds = part.before(search.accept)

    def before(then: Step) -> Step:
        bound = part.before(then)
        return lambda state: bound(state) if holds(state) else then(state)

    return Compiled(before, None, part.length)
