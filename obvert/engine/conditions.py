"""Compiles the conditions of one rule into steps, checking every name."""

import operator
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from obvert.engine import search
from obvert.engine.limits import DEEPEST_SEARCH, LONGEST_SEQUENCE, MOST_PARTS, TooLargeError
from obvert.engine.search import ROOT, Search, Step
from obvert.engine.wordtests import TestCompiler
from obvert.grammar import syntax
from obvert.grammar.faults import Faults, Lack

Scope = dict[str, int]

_BOUNDS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}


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


_ALWAYS = Compiled(lambda then: then)


class ConditionCompiler:
    def __init__(self, tests: TestCompiler, patterns: Mapping[str, syntax.Pattern], faults: Faults) -> None:
        self._tests, self._patterns, self._faults = tests, patterns, faults
        self._calling: list[str] = []
        self.parts = self._depth = 0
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
            advice = self._faults.suggest(name, [*scope, "root"], advice)
            if name.partition("-")[0] in {*scope, "root"}:
                advice = f"Put a space before an arc: {name.replace('-', ' -', 1)}->"
            self._faults.error(name, f"No word is named '{name}' here.", advice, Lack("word", str(name)))
        return scope.get(name, ROOT)

    def compile(self, condition: syntax.Condition, scope: Scope) -> Compiled:
        """Adds the names that the condition binds to `scope`."""
        self.parts += len(condition.nodes) if isinstance(condition, syntax.Chain) else 1
        self._depth += 1
        if self.parts > MOST_PARTS or self._depth > LONGEST_SEQUENCE:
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
            max(branch.inner for branch in branches),
        )

    def _not(self, condition: syntax.Not, scope: Scope) -> Compiled:
        inner = self._apart(condition.condition, dict(scope))
        holds = inner.before(search.accept)
        depth = inner.as_test(holds).inner
        return Compiled(lambda then: lambda state: not holds(state) and then(state), None, 1, depth)

    def _apart(self, condition: syntax.Condition, scope: Scope) -> Compiled:
        outer, self._shared = self._shared, {}
        compiled = self.compile(condition, scope)
        self._shared = outer
        return compiled

    def _call(self, call: syntax.Call, scope: Scope) -> Compiled:
        slots = [self.slot_of(argument, scope) for argument in call.arguments]
        name, pattern = call.pattern, self._patterns.get(call.pattern)
        if pattern is None:
            self._faults.unknown("pattern", name, self._patterns, f"Define it with: pattern {name}(word) {{ … }}")
        elif len(slots) != (wanted := len(pattern.parameters)):
            message = f"'{name}' takes {wanted} word{'s' * (wanted != 1)}, not {len(slots)}."
            advice = f"Write {name}({', '.join(pattern.parameters)})."
            self._faults.error(name, message, advice, Lack("pattern", str(name)))
        elif name in self._calling:
            self._faults.error(name, f"The pattern '{name}' calls itself.", "To follow a path, write -conj+->.")
        else:
            self._calling.append(name)
            inner = self._apart(pattern.condition, dict(zip(pattern.parameters, slots, strict=True)))
            self._calling.pop()
            return inner.as_test(inner.before(search.accept), inner.triggers)
        return _ALWAYS

    def _count(self, count: syntax.Count, scope: Scope) -> Compiled:
        outer, self._shared = self._shared, {}
        chain, slots = self.walk(count.chain, dict(scope))
        self._shared = outer
        self.parts += len(slots)
        if not count.number.isdecimal() or len(count.number) > 9:
            self._faults.error(count.number, "A count is a whole number.", "Write it in digits.")
            return _ALWAYS
        compare, number, paths = _BOUNDS[count.bound], int(count.number), search.Collector(chain.before)
        return chain.as_test(
            lambda state: compare(
                len({word.index for path in paths.bindings(state) if (word := path[slots[-1]])}), number
            )
        )

    def _chain(self, chain: syntax.Chain, scope: Scope) -> Compiled:
        return self.walk(chain, scope)[0]

    def walk(self, chain: syntax.Chain, scope: Scope) -> tuple[Compiled, list[int]]:
        """Also returns the slot of each of the chain's words."""
        parts, slots, anchor = [], [], ROOT
        links: list[syntax.Link | None] = [None, *chain.links]
        for link, node in zip(links, chain.nodes, strict=True):
            tests = self._tests.compile(node.tests)
            known = None if node.refers is None else self.slot_of(node.refers, scope)
            if link is None and known is not None:
                anchor, find = known, search.ORDER_FINDERS["is"]
                if not node.tests and not node.binds and chain.links:
                    slots.append(known)
                    continue
            else:
                find = self._finder(link) if known is None else search.among(self._finder(link), known)
            others = [*scope.values(), *([anchor] if link else [])] if node.another else None
            apart = link is not None and link.kind != "is" and link.repeat != "*"
            find = search.filtered(find, tests, known is None or node.binds is not None, apart, others)
            slot = self._bind(node.binds, scope)
            parts.append(Compiled(partial(search.visit, anchor, find, tests, slot), tests.triggers))
            slots.append(anchor := slot)
        return in_sequence(parts), slots

    def _finder(self, link: syntax.Link | None) -> search.Finder:
        if link and link.kind in {"child", "parent"}:
            return search.arc_finder(link.kind == "parent", self._tests.relations(link.relations), link.repeat)
        return search.ORDER_FINDERS[link.kind if link else "anywhere"]

    def _bind(self, name: syntax.Text | None, scope: Scope) -> int:
        if name is None:
            return self.new_slot()
        if name in scope or name == "root":
            advice = f"Choose another name, or write {name} with no colon to mean the same word."
            self._faults.error(name, f"'{name}' already names a word.", advice)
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

    triggers = min((part.triggers for part in parts if part.triggers is not None), key=len, default=None)
    return Compiled(before, triggers, length, max((part.inner for part in parts), default=0))


def optionally(part: Compiled) -> Compiled:
    holds = part.before(search.accept)

    def before(then: Step) -> Step:
        bound = part.before(then)
        return lambda state: bound(state) if holds(state) else then(state)

    return Compiled(before, None, part.length + 1, part.inner)
