"""Compiles a file and its imports into one program, checking every name."""

from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import TypeVar

from obvert.engine.conditions import LONGEST_SEQUENCE, MOST_PARTS, TooLargeError
from obvert.engine.labels import label_key, pair_labels
from obvert.engine.rule import Rule
from obvert.engine.rule_compiler import RuleCompiler
from obvert.engine.sources import Module, Sources
from obvert.engine.strategies import All, First, Plan, Then, rules_in
from obvert.engine.vocabulary import UNNAMED, Vocabulary, key_of
from obvert.errors import DataError
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, RulesError, suggest
from obvert.grammar.syntax import BROKEN

Definition = TypeVar("Definition", bound=syntax.Pattern | syntax.Rule | syntax.Strategy)
Result = TypeVar("Result")

MOST_RULE_RUNS = 20_000
LONGEST_THEN = 8
_COMBINERS: dict[str, Callable[[list[Plan]], Plan]] = {
    "first": First,
    "all": All,
    "then": lambda parts: reduce(Then, parts),
}


class Program:
    """`faults` holds errors and warnings. Only a program without errors may run on users' data."""

    def __init__(self, path: Path, sources: Sources) -> None:
        self.sources, self.faults = sources, sources.faults
        self.module = sources.module(path)
        self.vocabulary = Vocabulary()
        self.patterns: dict[str, syntax.Pattern] = {}
        self.opposites: list[tuple[str, str]] = []
        self._definitions: dict[str, syntax.Rule | syntax.Strategy] = {}
        self._owners: dict[tuple[bool, str], Module] = {}
        self._mains: dict[Path, list[syntax.Combination | syntax.Text]] = {}
        for number, module in enumerate(sources.modules.values()):
            self._declare(module, number)
        self.rule_compiler = RuleCompiler(self.vocabulary, self.patterns, self.faults)
        for pattern in self.patterns.values():
            self._within_limits(self.rule_compiler.check_pattern, pattern)
        self.plans: dict[str, Plan] = {}
        self._planning: list[str] = []
        self._sizes: dict[int, tuple[int, int]] = {}
        for definition in self._definitions.values():
            self.plan(definition.name)
        self.main = All([self.plan(part) for part in self._mains[self.module.path]])
        for module in sources.modules.values():
            self._set_opposites(module)

    @property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if fault.severity == "error"]

    @property
    def rules(self) -> list[Rule]:
        """The rules that `main` can reach, each once."""
        return list({rule.name: rule for rule in rules_in(self.main)}.values())

    def raise_errors(self) -> None:
        if self.errors:
            raise RulesError(self.errors)

    def _declare(self, module: Module, number: int) -> None:
        main, new_rules = None, []
        for statement in module.statements:
            match statement:
                case syntax.Words(name, without, words, file):
                    if without and name not in self.vocabulary.lists:
                        self._fault(name, f"There is no word list '{name}'.", suggest(name, self.vocabulary.lists))
                    self.vocabulary.add_words(name, self.sources.words(file, module.path) if file else words, without)
                case syntax.Antonyms(name, pairs):
                    for word in (word for word, antonym in pairs if key_of(word) in {key_of(antonym or ""), ""}):
                        self._fault(word, f"'{word}' can't be its own antonym, or empty.", "Write two different words.")
                    self.vocabulary.add_antonyms(name or UNNAMED, pairs, number)
                case syntax.Pattern():
                    self._define(self.patterns, statement, module)
                case syntax.Strategy(name) if name == "main":
                    if main:
                        self._fault(name, f"'main' is already defined on line {main.name.place.line}.", "Keep one.")
                    main = statement
                case syntax.Rule() | syntax.Strategy():
                    if isinstance(statement, syntax.Rule) and statement.name not in self._definitions:
                        new_rules.append(statement.name)
                    self._define(self._definitions, statement, module)
        inherited = [part for imported in module.imports for part in self._mains[imported.path]]
        self._mains[module.path] = [main.plan] if main else [*inherited, *new_rules]

    def _define(self, known: dict[str, Definition], definition: Definition, module: Module) -> None:
        name = definition.name
        key = (isinstance(definition, syntax.Pattern), str(name))
        owner = self._owners.get(key)
        if owner and name != BROKEN and owner.path not in _imported_by(module):
            message = f"'{name}' is already defined at {known[name].name.place}."
            self._fault(name, message, "Rename one. Only a file that imports a name may override it.")
        known[name], self._owners[key] = definition, module

    def plan(self, written: syntax.Combination | syntax.Text) -> Plan:
        if isinstance(written, syntax.Combination):
            return self._combine(written)
        if written in self.plans:
            return self.plans[written]
        imported = {module.name: module for module in self.sources.modules.values() if module is not self.module}
        if written in self._planning or len(self._planning) > LONGEST_SEQUENCE:
            self._fault(
                written, f"The strategy '{written}' includes itself, or nests too deep.", "A rule applies once."
            )
        elif written in self._definitions or written in imported:
            self._planning.append(written)
            self.plans[written] = self._compile(self._definitions.get(written) or imported[written])
            return self.plans[self._planning.pop()]
        elif written != BROKEN:
            advice = suggest(written, [*self._definitions, *imported])
            self._fault(written, f"There is no rule or strategy '{written}'.", advice)
        return All([])

    def _compile(self, definition: syntax.Rule | syntax.Strategy | Module) -> Plan:
        if isinstance(definition, Module):
            return All([self.plan(part) for part in self._mains[definition.path]])
        if isinstance(definition, syntax.Strategy):
            return self._within_limits(lambda strategy: self.plan(strategy.plan), definition) or All([])
        errors = len(self.faults)
        rule = self._within_limits(self.rule_compiler.compile, definition)
        if self._is_damaged(definition):
            self.faults[errors:] = [fault for fault in self.faults[errors:] if "No word is named" not in fault.message]
        elif rule and not rule.rewrites:
            self._fault(definition.name, f"The rule '{rule.name}' rewrites nothing.", "Add a rewrite clause.")
        return rule if rule and len(self.faults) == errors and not self._is_damaged(definition) else All([])

    def _is_damaged(self, rule: syntax.Rule) -> bool:
        """Whether one of its lines could not be read, so that more faults would only be echoes."""
        module, first = self._owners[False, rule.name], rule.name.place.line
        damage = min((line for line in module.damaged_lines if line >= first), default=None)
        later = (
            other.name.place.line for other in module.statements if isinstance(other, syntax.Rule | syntax.Strategy)
        )
        return damage is not None and not any(first < line <= damage for line in later)

    def _combine(self, written: syntax.Combination) -> Plan:
        parts = [self.plan(part) for part in written.parts]
        if written.kind not in _COMBINERS:
            self._fault(written.kind, f"There is no strategy '{written.kind}'.", suggest(written.kind, _COMBINERS))
            return All(parts)
        sizes, depths = zip(*(self._sizes.get(id(part), (1, 1)) for part in parts), strict=True)
        size, depth = sum(sizes), (sum if written.kind == "then" else max)(depths)
        if size > MOST_RULE_RUNS or depth > LONGEST_THEN:
            message = f"A strategy may run {MOST_RULE_RUNS:,} rules, and {LONGEST_THEN} in a row. This one is larger."
            self._fault(written.kind, message, "Use fewer.")
            return All([])
        plan = _COMBINERS[written.kind](parts)
        self._sizes[id(plan)] = (size, depth)
        return plan

    def _set_opposites(self, module: Module) -> None:
        """A file's pairs replace the imported pairs that share a label with them."""
        scoped: dict[int, tuple[Rule | None, list[syntax.Opposites]]] = {}
        for statement in module.statements:
            clauses = statement.clauses if isinstance(statement, syntax.Rule) else [statement]
            for pair in (clause for clause in clauses if isinstance(clause, syntax.Opposites)):
                names = [statement.name] if isinstance(statement, syntax.Rule) else pair.within
                for rule in [rule for name in names for rule in rules_in(self.plan(name))] if names else [None]:
                    scoped.setdefault(id(rule), (rule, []))[1].append(pair)
        for rule, pairs in scoped.values():
            accepted: list[tuple[str, str]] = []
            for pair in pairs:
                try:
                    pair_labels([*accepted, pair[:2]])
                    accepted.append((str(pair.first), str(pair.second)))
                except DataError as error:
                    self._fault(pair.first, str(error), "For one rule alone, write its opposites inside the rule.")
            if rule:
                rule.opposites |= pair_labels(accepted)
            else:
                self.opposites = overridden(self.opposites, accepted)

    def _within_limits(self, compile_: Callable[[Definition], Result], definition: Definition) -> Result | None:
        try:
            return compile_(definition)
        except (TooLargeError, RecursionError):
            limits = f"The limits are {MOST_PARTS:,} conditions in all, and {LONGEST_SEQUENCE} words in one match."
            self._fault(definition.name, f"'{definition.name}' is too large.", limits)
            return None

    def _fault(self, text: syntax.Text, message: str, suggestion: str) -> None:
        self.faults.append(Fault(text.place, message, suggestion))


def overridden(old: Iterable[tuple[str, str]], new: list[tuple[str, str]]) -> list[tuple[str, str]]:
    taken = {label_key(label) for pair in new for label in pair}
    return [*(pair for pair in old if taken.isdisjoint(map(label_key, pair))), *new]


def _imported_by(module: Module) -> set[Path]:
    waiting, found = list(module.imports), set()
    while waiting:
        if (imported := waiting.pop()).path not in found:
            found.add(imported.path)
            waiting += imported.imports
    return found
