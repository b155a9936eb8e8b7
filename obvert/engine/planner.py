"""Compiles rules and strategies into plans, each name once."""

from collections.abc import Callable
from functools import reduce

from obvert.engine.definitions import Definitions
from obvert.engine.labels import label_key
from obvert.engine.limits import LONGEST_SEQUENCE, LONGEST_THEN, MOST_RULE_RUNS
from obvert.engine.rule_compiler import RuleCompiler
from obvert.engine.sources import Module
from obvert.engine.strategies import All, First, For, Plan, Then
from obvert.grammar import syntax
from obvert.grammar.faults import Faults, suggest

_COMBINERS: dict[str, Callable[[list[Plan]], Plan]] = {
    "first": First,
    "all": All,
    "then": lambda parts: reduce(Then, parts),
}


class Planner:
    """What can't be compiled is reported, and becomes a plan that does nothing."""

    def __init__(self, definitions: Definitions, rules: RuleCompiler, faults: Faults) -> None:
        self._definitions, self._rules, self._faults = definitions, rules, faults
        self._plans: dict[str, Plan] = {}
        self._open: list[str] = []  # the strategies being compiled, outermost first
        self._imported: dict[str, list[Module]] = {}
        for module in list(definitions.mains)[:-1]:
            self._imported.setdefault(module.name, []).append(module)

    def main_of(self, module: Module) -> Plan:
        parts = self._definitions.mains[module]
        plans = [self._strategy(part) if isinstance(part, syntax.Strategy) else self.named(part) for part in parts]
        if not parts:
            return All([])
        return self._within_limits(All, plans, parts[-1].name if isinstance(parts[-1], syntax.Strategy) else parts[-1])

    def named(self, name: syntax.Text) -> Plan:
        """A rule, a strategy, or what an imported file runs."""
        definition, modules = self._definitions.plans.get(name), self._imported.get(name, [])
        if name in self._plans:
            return self._plans[name]
        if name in self._open:
            self._faults.error(name, f"The strategy '{name}' includes itself.", "A rule applies once. Take it out.")
        elif definition is None and not modules:
            self._faults.unknown("rule or strategy", name, [*self._definitions.plans, *self._imported])
        elif definition is None and len(modules) > 1:
            self._faults.error(name, f"'{name}' may be {modules[0].path} or {modules[1].path}.", "Rename one file.")
        elif isinstance(definition, syntax.Rule):
            return self._plans.setdefault(name, self._rules.compile(definition) or All([]))
        elif self._may_nest(name):
            self._open.append(name)
            self._plans[name] = self._strategy(definition) if definition else self.main_of(modules[0])
            return self._plans[self._open.pop()]
        return All([])

    def _strategy(self, strategy: syntax.Strategy) -> Plan:
        plan = self._plan(strategy.plan)
        if labels := frozenset(map(label_key, strategy.labels)):
            return self._within_limits(lambda parts: For(parts[0], labels), [plan], strategy.name)
        return plan

    def _plan(self, written: syntax.Combination | syntax.Text) -> Plan:
        if not isinstance(written, syntax.Combination):
            return self.named(written)
        if not self._may_nest(written.kind):
            return All([])
        self._open.append("")
        parts = [self._plan(part) for part in written.parts]
        self._open.pop()
        if written.kind not in _COMBINERS:
            advice = suggest(written.kind, _COMBINERS)
            self._faults.error(written.kind, f"Rules can't be combined by '{written.kind}'.", advice)
        return self._within_limits(_COMBINERS.get(written.kind, All), parts, written.kind)

    def _may_nest(self, text: syntax.Text) -> bool:
        if len(self._open) >= LONGEST_SEQUENCE:
            self._faults.error(text, f"Strategies nest over {LONGEST_SEQUENCE} deep.", "List the rules side by side.")
        return len(self._open) < LONGEST_SEQUENCE

    def _within_limits(self, combine: Callable[[list[Plan]], Plan], parts: list[Plan], text: syntax.Text) -> Plan:
        in_a_row = sum(part.size.in_a_row for part in parts) if combine is _COMBINERS["then"] else 1
        if sum(part.size.rules for part in parts) > MOST_RULE_RUNS:
            self._faults.error(text, f"This strategy runs over {MOST_RULE_RUNS:,} rules.", "Use fewer.")
        elif in_a_row > LONGEST_THEN:
            self._faults.error(text, f"This strategy runs over {LONGEST_THEN} rules in a row.", "Use fewer.")
        elif max(part.size.depth for part in parts) > LONGEST_SEQUENCE:
            self._faults.error(text, f"Strategies nest over {LONGEST_SEQUENCE} deep.", "List the rules side by side.")
        else:
            return combine(parts)
        return All([])
