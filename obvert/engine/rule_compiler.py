"""Compiles one rule."""

from collections.abc import Mapping

from obvert.engine.actions import REPLACING
from obvert.engine.conditions import ConditionCompiler, Scope, in_sequence, optionally
from obvert.engine.labels import label_key
from obvert.engine.rule import Collector, Guard, Rewrite, Rule
from obvert.engine.search import accept
from obvert.engine.vocabulary import UNNAMED, Vocabulary
from obvert.engine.wordtests import TestCompiler
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, suggest


class RuleCompiler:
    def __init__(self, vocabulary: Vocabulary, patterns: Mapping[str, syntax.Pattern], faults: list[Fault]) -> None:
        self._vocabulary, self._patterns, self._faults = vocabulary, patterns, faults
        self._tests = TestCompiler(vocabulary, faults)

    def conditions(self) -> ConditionCompiler:
        """A fresh compiler for the conditions of one rule."""
        return ConditionCompiler(self._tests, self._patterns, self._faults)

    def check_pattern(self, pattern: syntax.Pattern) -> None:
        conditions = self.conditions()
        scope = {str(name): conditions.new_slot() for name in pattern.parameters}
        if len(scope) < len(pattern.parameters) or "root" in scope:
            self._fault(pattern.name, "Each word of a pattern needs a name of its own.", "'root' is taken.")
        conditions.compile(syntax.Call(pattern.name, pattern.parameters), scope)

    def compile(self, written: syntax.Rule) -> Rule:
        conditions, clauses = self.conditions(), written.clauses
        scope: Scope = {}
        matches = [clause for clause in clauses if isinstance(clause, syntax.Match)]
        parts = [conditions.compile(clause.condition, scope) for clause in matches]
        pattern = in_sequence(
            [
                optionally(part) if clause.mode == "optional" else part
                for clause, part in zip(matches, parts, strict=True)
            ]
        )
        match = Collector()
        match.first = pattern.before(match)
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
        self._check_clashes(rewrites)
        labels = frozenset(map(label_key, written.labels))
        return Rule(written, scope, conditions.size, self._mode(matches), match, guards, rewrites, triggers, labels)

    def _mode(self, matches: list[syntax.Match]) -> str | None:
        modes = [clause.mode for clause in matches if clause.mode and clause.mode != "optional"]
        for mode in modes[1:]:
            self._fault(mode, f"This rule already matches '{modes[0]}'.", "One 'every' or 'leftmost' covers the rule.")
        return modes[0] if modes else None

    def _rewrite(self, written: syntax.Rewrite, conditions: ConditionCompiler, scope: Scope) -> Rewrite:
        condition, action = None, written.action
        if written.condition is not None:
            condition = Collector()
            condition.first = conditions.compile(written.condition, scope).before(condition)
        block = action.block
        if block is not None and block not in self._vocabulary.block_names:
            advice = suggest(block, self._vocabulary.block_names, f"Define it with: antonyms {block} {{ … }}")
            self._fault(block, f"There is no antonyms block '{block}'.", advice)
            block = None
        for text in action.texts:
            if not text.strip():
                self._fault(text, "This text is empty.", "To take a word out, write: rewrite delete NAME")
        slots = [conditions.slot_of(target.name, scope) for target in action.targets]
        return Rewrite(written, slots, condition, self._vocabulary.table(block or UNNAMED))

    def _check_clashes(self, rewrites: list[Rewrite]) -> None:
        edited: dict[tuple[str, bool], syntax.Text] = {}
        for rewrite in rewrites:
            action = rewrite.written.action
            negates = action.kind in {"insert_neg", "remove_neg"}
            for target in action.targets if not rewrite.condition and (negates or action.kind in REPLACING) else ():
                earlier = edited.setdefault((target.name, negates), target.name)
                if earlier is not target.name:
                    message = f"Two edits change the word '{target.name}': this one and line {earlier.place.line}'s."
                    self._fault(target.name, message, "Keep one, or put them in two rules joined by then(…).")

    def _fault(self, text: syntax.Text, message: str, suggestion: str) -> None:
        self._faults.append(Fault(text.place, message, suggestion))
