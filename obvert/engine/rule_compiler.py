"""Compiles rules, and the patterns that they call."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from obvert.engine.actions import REPLACING
from obvert.engine.compiled import Subroutine, in_sequence, optionally
from obvert.engine.conditions import ConditionCompiler, Scope
from obvert.engine.labels import label_key
from obvert.engine.limits import DEEPEST_CALL, LONGEST_SEQUENCE, MOST_PARTS, MOST_VERSIONS, TooLargeError
from obvert.engine.rule import Guard, Rewrite, Rule
from obvert.engine.search import ROOT, Collector, accept
from obvert.engine.vocabulary import UNNAMED, Vocabulary
from obvert.engine.wordtests import TestCompiler
from obvert.grammar import syntax
from obvert.grammar.faults import Faults, Lack


class RuleCompiler:
    def __init__(self, vocabulary: Vocabulary, patterns: Mapping[str, syntax.Pattern], faults: Faults) -> None:
        self._vocabulary, self._patterns, self._faults = vocabulary, patterns, faults
        self._tests = TestCompiler(vocabulary, faults)
        self._subroutines: dict[str, Subroutine | None] = {}
        self._calling: list[str] = []

    def conditions(self) -> ConditionCompiler:
        """A fresh compiler for the conditions of one rule."""
        return ConditionCompiler(self._tests, self._called, self._faults)

    def _called(self, call: syntax.Call) -> Subroutine | None:
        name, pattern = call.pattern, self._patterns.get(call.pattern)
        if pattern is None:
            self._faults.unknown("pattern", name, self._patterns, f"Define it with: pattern {name}(word) {{ … }}")
        elif len(call.arguments) != (wanted := len(pattern.parameters)):
            message = f"'{name}' takes {wanted} word{'s' * (wanted != 1)}, not {len(call.arguments)}."
            advice = f"Write {name}({', '.join(pattern.parameters)})."
            self._faults.error(name, message, advice, Lack("pattern", str(name)))
        elif name in self._calling:
            self._faults.error(name, f"The pattern '{name}' calls itself.", "To follow a path, write -conj+->.")
        elif len(self._calling) >= DEEPEST_CALL:
            self._faults.error(name, f"Patterns call each other over {DEEPEST_CALL} deep.", "Join some of them.")
        else:
            return self.subroutine(pattern)
        return None

    def subroutine(self, pattern: syntax.Pattern) -> Subroutine | None:
        """None where the pattern is too large."""
        name, parameters = pattern.name, pattern.parameters
        if name in self._subroutines:
            return self._subroutines[name]
        if len(set(parameters)) < len(parameters) or "root" in parameters:
            self._faults.error(name, "Each word of a pattern needs a name of its own.", "'root' is taken.")
        if pattern.condition == syntax.AllOf([]):
            self._faults.error(name, f"The pattern '{name}' is empty.", "Write a condition in it.", Lack("clause"))
        self._calling.append(name)
        with self._within_limits(name) as conditions:
            compiled = conditions.compile(pattern.condition, {word: conditions.new_slot() for word in parameters})
            self._subroutines[name] = Subroutine(compiled, compiled.before(accept), conditions.size)
        return self._subroutines.setdefault(self._calling.pop(), None)

    def compile(self, written: syntax.Rule) -> Rule | None:
        """None where the rule is too large."""
        if not any(isinstance(clause, syntax.Rewrite) for clause in written.clauses):
            message = f"The rule '{written.name}' rewrites nothing."
            self._faults.error(written.name, message, "Add a rewrite clause.", Lack("clause"))
        with self._within_limits(written.name) as conditions:
            return self._rule(written, conditions)
        return None

    @contextmanager
    def _within_limits(self, name: syntax.Text) -> Iterator[ConditionCompiler]:
        conditions = self.conditions()
        try:
            yield conditions
        except (TooLargeError, RecursionError):
            limits = f"The limits are {MOST_PARTS:,} parts, and {LONGEST_SEQUENCE} words or levels in one condition."
            self._faults.error(name, f"'{name}' is too large.", limits)

    def _rule(self, written: syntax.Rule, conditions: ConditionCompiler) -> Rule:
        clauses = written.clauses
        scope: Scope = {}
        matches = [clause for clause in clauses if isinstance(clause, syntax.Match)]
        parts = [conditions.compile(clause.condition, scope) for clause in matches]
        pattern = in_sequence(
            [
                optionally(part) if clause.mode == "optional" else part
                for clause, part in zip(matches, parts, strict=True)
            ]
        )
        match = Collector(pattern.before)
        guards, triggers = [], pattern.triggers
        for clause in clauses:
            if isinstance(clause, syntax.Guard):
                compiled = conditions.compile(clause.condition, dict(scope))
                guards.append(Guard(clause, compiled.before(accept), clause.keyword == "require"))
                if triggers is None and clause.keyword == "require" and not clause.reason:
                    triggers = compiled.triggers
        rewrites = [
            self._rewrite(clause, conditions, dict(scope)) for clause in clauses if isinstance(clause, syntax.Rewrite)
        ]
        self._check_clashes(rewrites, _aliases(matches))
        labels = frozenset(map(label_key, written.labels))
        return Rule(written, scope, conditions.size, self._mode(matches), match, guards, rewrites, triggers, labels)

    def _mode(self, matches: list[syntax.Match]) -> str | None:
        modes = [clause.mode for clause in matches if clause.mode and clause.mode != "optional"]
        for mode in modes[1:]:
            self._faults.error(
                mode, f"This rule already matches '{modes[0]}'.", "One 'every' or 'leftmost' covers the rule."
            )
        return modes[0] if modes else None

    def _rewrite(self, written: syntax.Rewrite, conditions: ConditionCompiler, scope: Scope) -> Rewrite:
        condition, action = None, written.action
        if written.condition is not None:
            condition = Collector(conditions.compile(written.condition, scope).before)
        block = action.block
        if block is not None and block not in self._vocabulary.block_names:
            advice = f"Define it with: antonyms {block} {{ … }}"
            self._faults.unknown("antonyms block", block, self._vocabulary.block_names, advice)
            block = None
        for text in action.texts:
            if not text.strip():
                self._faults.error(text, "This text is empty.", "To take a word out, write: rewrite delete NAME")
        for text in action.texts[MOST_VERSIONS : MOST_VERSIONS + 1]:
            self._faults.error(text, f"A rewrite has over {MOST_VERSIONS} alternatives.", "Use fewer.")
        if action.kind == "exchange":
            scope = {"antonym": ROOT, **scope}  # to be suggested, since a misspelt "antonym" is read as a name
        slots = [conditions.slot_of(target.name, scope) for target in action.targets]
        return Rewrite(written, slots, condition, self._vocabulary.table(block or UNNAMED))

    def _check_clashes(self, rewrites: list[Rewrite], aliases: dict[str, str]) -> None:
        edited: dict[tuple[str, bool], syntax.Text] = {}
        for rewrite in rewrites:
            action = rewrite.written.action
            negates = action.kind in {"insert_neg", "remove_neg"}
            for target in action.targets if not rewrite.condition and (negates or action.kind in REPLACING) else ():
                earlier = edited.setdefault((aliases.get(target.name, target.name), negates), target.name)
                if earlier is not target.name:
                    message = f"Two edits change the word '{target.name}': this one and line {earlier.place.line}'s."
                    self._faults.error(target.name, message, "Keep one, or put them in two rules joined by then(…).")


def _aliases(matches: list[syntax.Match]) -> dict[str, str]:
    """Names that always stand for the same word as another, as in `match verb: root`."""
    aliases: dict[str, str] = {}
    for clause in matches:
        parts = clause.condition.conditions if isinstance(clause.condition, syntax.AllOf) else [clause.condition]
        for node in (node for part in parts if isinstance(part, syntax.Chain) for node in part.nodes):
            if node.binds and node.refers:
                aliases[node.binds] = aliases.get(node.refers, node.refers)
    return aliases
