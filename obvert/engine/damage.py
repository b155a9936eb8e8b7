"""Works out how far each error reaches, so that one slip gives one fault, and sound rules still run their examples."""

import re
from collections.abc import Iterable, Mapping

from obvert.engine.sources import Module
from obvert.engine.vocabulary import UNNAMED
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, SourceFile
from obvert.grammar.outline import Outline, first_word
from obvert.grammar.syntax import BROKEN, texts_in

_NAME = re.compile(r"\w++(?:[-.]\w++)*+")


class Damage:
    def __init__(self, modules: Iterable[Module], patterns: Mapping[str, syntax.Pattern], errors: list[Fault]) -> None:
        self._patterns = patterns
        self._outlines: dict[SourceFile, Outline] = {}
        self._faulty: set[tuple[str, str]] = set()  # the keyword and name of each statement with an error
        self._unread_names: set[str] = set()  # what statements that could not be read may have defined
        self._unread_lines: dict[tuple[SourceFile, int], list[int]] = {}  # by the first line of their statement
        for fault in errors:
            outline, line = self._locate(fault)
            if first_word(outline.code[outline.clause(line)[0] if len(errors) < 200 else line]) != "example":
                self._faulty.add((outline.keyword(line), outline.name(line)))
        self._keywords = {keyword for keyword, _ in self._faulty}
        self._lacks_a_file = "import" in self._keywords
        for module in modules:
            self._lacks_a_file |= bool(module.slips) and not module.statements
            for fault in module.slips:
                self._note_slip(fault)

    def _locate(self, fault: Fault) -> tuple[Outline, int]:
        source = fault.place.source
        if source not in self._outlines:
            self._outlines[source] = Outline(source.text.split("\n"))
        return self._outlines[source], fault.place.line - 1

    def _note_slip(self, fault: Fault) -> None:
        outline, line = self._locate(fault)
        head, clause = outline.heads[line], outline.clause(line)
        self._unread_lines.setdefault((fault.place.source, head), []).extend(clause)
        if head in clause:
            self._unread_names.update(_NAME.findall(outline.code[head]))
            self._lacks_a_file |= not outline.name(line) and "{" in outline.code[head] and not outline.keyword(line)

    def echoes(self, fault: Fault) -> bool:
        """Whether what the fault finds missing is likely to be in a line or file that could not be read."""
        if fault.lack is None:
            return False
        kind, name = fault.lack
        if kind not in {"word", "clause"}:
            misspelt = fault.suggestion.startswith("Did you mean")
            return (self._lacks_a_file and not misspelt) or name in self._unread_names or BROKEN in name
        outline, line = self._locate(fault)
        unread = self._unread_lines.get((fault.place.source, outline.heads[line]), [])
        if kind == "clause" or (outline.keyword(line) == "pattern" and outline.heads[line] in unread):
            return bool(unread)
        return any(name in _NAME.findall(outline.code[number]) for number in unread)

    def reaches(self, rule: syntax.Rule) -> bool:
        """Whether the rule, or something that it uses, has an error."""
        if not self._faulty or rule.name == BROKEN or ("rule", rule.name) in self._faulty:
            return bool(self._faulty)
        rewrites = (clause for clause in rule.clauses if isinstance(clause, syntax.Rewrite))
        swaps = any(rewrite.action.kind == "swap_antonym" for rewrite in rewrites)
        used = {UNNAMED} if swaps else set()
        waiting = list(texts_in(rule.clauses))
        while waiting:
            if (name := waiting.pop()) not in used:
                used.add(name)
                waiting += texts_in(self._patterns.get(name, ()))
        if UNNAMED in used and ("antonyms" in self._keywords or self._lacks_a_file):
            return True
        return any((keyword, name) in self._faulty for name in used for keyword in ("pattern", "words", "antonyms"))

    @property
    def reaches_strategies(self) -> bool:
        return not self._keywords <= {"rule", "pattern", "words", "antonyms"}
