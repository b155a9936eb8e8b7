"""Compiles a file and its imports into one program, checking every name."""

from functools import cached_property
from pathlib import Path

from obvert.engine.damage import Damage
from obvert.engine.definitions import Definitions
from obvert.engine.opposites import overridden, settle_opposites
from obvert.engine.planner import Planner
from obvert.engine.rule import Rule
from obvert.engine.rule_compiler import RuleCompiler
from obvert.engine.sources import Sources
from obvert.engine.strategies import rules_in
from obvert.grammar.faults import Fault, RulesError, in_order

__all__ = ["Program", "overridden"]


class Program:
    """`faults` holds errors and warnings. Only a program without errors may run on users' data."""

    def __init__(self, path: Path, sources: Sources) -> None:
        self.sources, self.faults = sources, sources.faults
        self.module = sources.module(path)
        self.definitions = Definitions(sources)
        self.vocabulary, self.patterns = self.definitions.vocabulary, self.definitions.patterns
        self.rule_compiler = RuleCompiler(self.vocabulary, self.patterns, self.faults)
        for pattern in self.patterns.values():
            self.rule_compiler.subroutine(pattern)
        planner = Planner(self.definitions, self.rule_compiler, self.faults)
        self.plan = planner.named
        for definition in self.definitions.plans.values():
            self.plan(definition.name)
        self.main = planner.main_of(self.module)
        self.opposites = settle_opposites(self.definitions, planner, self.faults)
        self.damage = Damage(sources.modules.values(), self.patterns, self.errors)
        self.faults[:] = in_order(fault for fault in self.faults if not self.damage.echoes(fault))
        self.compiles = not self.errors  # `check` may add the errors of examples

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.severity == "error"]

    @cached_property
    def rules(self) -> list[Rule]:
        """The rules that `main` can reach, each once."""
        return rules_in(self.main)

    def raise_errors(self) -> None:
        if self.errors:
            raise RulesError(self.errors)
