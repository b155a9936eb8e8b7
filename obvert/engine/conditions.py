"""Compiles the conditions of one rule into steps, checking every name."""

import operator
from collections.abc import Callable
from functools import partial

from obvert.engine import search
from obvert.engine.compiled import ALWAYS, Compiled, Subroutine, in_sequence
from obvert.engine.limits import LONGEST_SEQUENCE, MOST_PARTS, TooLargeError
from obvert.engine.search import ROOT
from obvert.engine.wordtests import TestCompiler
from obvert.grammar import syntax
from obvert.grammar.faults import Faults, Lack

Scope = dict[str, int]

_BOUNDS = {"exactly": operator.eq, "at least": operator.ge, "at most": operator.le}


class ConditionCompiler:
    def __init__(
        self, tests: TestCompiler, subroutine: Callable[[syntax.Call], Subroutine | None], faults: Faults
    ) -> None:
        self._tests, self._subroutine, self._faults = tests, subroutine, faults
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
            advice = self._faults.suggest(name, [*scope, "root"], advice)
            if name.partition("-")[0] in {*scope, "root"}:
                advice = f"Put a space before an arc: {name.replace('-', ' -', 1)}->"
            self._faults.error(name, f"No word is named '{name}' here.", advice, Lack("word", str(name)))
        return scope.get(name, ROOT)

    def compile(self, condition: syntax.Condition, scope: Scope) -> Compiled:
        """Adds the names that the condition binds to `scope`."""
        self._parts += len(condition.nodes) if isinstance(condition, syntax.Chain) else 1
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
        if (pattern := self._subroutine(call)) is None:
            return ALWAYS
        triggers = pattern.compiled.triggers
        return pattern.compiled.as_test(search.call(pattern.body, pattern.size, triggers, slots), triggers)

    def _count(self, count: syntax.Count, scope: Scope) -> Compiled:
        outer, self._shared = self._shared, {}
        chain, slots = self.walk(count.chain, dict(scope))
        self._shared = outer
        self._parts += len(slots)
        if not count.number.isdecimal() or len(count.number) > 9:
            self._faults.error(count.number, "A count is a whole number.", "Write it in digits.")
            return ALWAYS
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
