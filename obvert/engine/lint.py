"""Warns of what is written in a sound file but can have no effect."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

from obvert.engine.compiler import Program
from obvert.engine.labels import label_key
from obvert.engine.strategies import rules_in
from obvert.engine.vocabulary import UNNAMED, key_of
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, Place

Part = TypeVar("Part")


class Lint:
    def __init__(self, program: Program) -> None:
        self._program, self._faults = program, program.faults
        self._statements = program.module.statements
        everything = [*program.definitions.plans.values(), *program.patterns.values()]
        self._parts = list(syntax.parts_of(everything))

    def warn(self) -> None:
        if not self._statements:
            empty = Fault(Place(self._program.module.source, 1, 1), "This file is empty.", "", "warning")
            self._faults.append(empty._replace(suggestion="'obvert new NAME' starts one."))
        self._idle_rules()
        self._unpaired_labels()
        for node in (part for part in syntax.parts_of(self._statements) if isinstance(part, syntax.Node)):
            self._hopeless_tests(node.tests)
        if self._program.rules:  # a file with no rules is there to be imported
            self._unused_patterns()
            self._unused_words()

    def _own(self, kind: type[Part]) -> Iterator[Part]:
        return (statement for statement in self._statements if isinstance(statement, kind))

    def _used(self, kind: type[Part]) -> Iterator[Part]:
        return (part for part in self._parts if isinstance(part, kind))

    def _idle_rules(self) -> None:
        reached = {rule.name for rule in self._program.rules}
        for rule in (rule for rule in self._own(syntax.Rule) if rule.name not in reached):
            self._faults.warn(rule.name, f"The rule '{rule.name}' never runs.", "Add it to the strategy 'main'.")

    def _unpaired_labels(self) -> None:
        labels = [label for pair in self._program.opposites for label in pair]
        paired = set(map(label_key, labels))
        owners = (statement for statement in self._statements if isinstance(statement, syntax.Rule | syntax.Strategy))
        for owner in owners if labels else ():
            if not owner.labels or (isinstance(owner, syntax.Rule) and owner.keeps_label):
                continue
            rules = self._program.rules if owner.name == "main" else rules_in(self._program.plan(owner.name))
            for label in owner.labels:
                if label_key(label) not in paired and not any(label_key(label) in rule.opposites for rule in rules):
                    self._faults.warn(
                        label, f"No opposite is declared for '{label}'.", self._faults.suggest(label, labels)
                    )

    def _hopeless_tests(self, tests: list[syntax.Test]) -> None:
        allowed: dict[str, set[str]] = {}
        for test in tests:
            plain = [value for value in test.values if not isinstance(value, syntax.Regex) and not test.in_lists]
            for value in plain if test.attribute in {"form", "lemma"} else ():
                if re.fullmatch(r"[a-z]+ (?:not|n't|'[a-z]+)", key_of(value)):
                    self._faults.warn(value, f"'{value}' is parsed as two words.", f'Write phrase = "{value}".')
            if not test.negated and len(plain) == len(test.values) and test.attribute != "relation":
                keys = set(map(key_of, plain))
                if keys.isdisjoint(allowed.setdefault(test.attribute, keys)):
                    advice = f"For either, write {test.attribute} = A | B."
                    self._faults.warn(test.attribute, f"A word has one {test.attribute}, so none fits.", advice)

    def _unused_patterns(self) -> None:
        called = {call.pattern for call in self._used(syntax.Call)}
        for pattern in self._own(syntax.Pattern):
            if pattern.name not in called:
                self._unused("pattern", pattern.name, called)

    def _unused_words(self) -> None:
        tests = [test for test in self._used(syntax.Test) if test.in_lists]
        tested = {name for test in tests for name in test.values}
        as_phrases = {name for test in tests if test.attribute == "phrase" for name in test.values}
        swaps = {action.block or UNNAMED for action in self._used(syntax.Action) if action.kind == "swap_antonym"}
        for words in self._own(syntax.Words):
            if words.name not in tested:
                self._unused("word list", words.name, tested)
            elif words.name not in as_phrases and (phrase := next((w for w in words.words if " " in w.strip()), None)):
                message = f"'{phrase}' never matches, since a form or lemma is one word."
                self._faults.warn(phrase, message, f"Test the list with [phrase in {words.name}].")
        for block in self._own(syntax.Antonyms):
            if block.name and block.name not in tested | swaps:
                self._unused("antonyms block", block.name, tested | swaps)
            elif not block.name and block.pairs and not swaps and UNNAMED not in tested:
                advice = "Add a rule with: rewrite swap NAME with antonym"
                self._faults.warn(block.pairs[0][0], "No rule uses these antonyms.", advice)

    def _unused(self, kind: str, name: syntax.Text, used: Iterable[str]) -> None:
        advice = self._faults.suggest(name, used, "Use it in a rule, or remove it.")
        self._faults.warn(name, f"No rule uses the {kind} '{name}'.", advice)
