"""Gathers what a file and its imports define. A file may override what it imports, and nothing else."""

from collections.abc import Iterable
from typing import TypeVar

from obvert.engine.sources import Module, Sources
from obvert.engine.vocabulary import UNNAMED, Vocabulary, key_of
from obvert.grammar import syntax
from obvert.grammar.syntax import BROKEN, texts_in

Definition = TypeVar("Definition", bound=syntax.Pattern | syntax.Rule | syntax.Strategy)
MAIN = "main"


class Definitions:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._faults = sources, sources.faults
        self.vocabulary = Vocabulary()
        self.patterns: dict[str, syntax.Pattern] = {}
        self.plans: dict[str, syntax.Rule | syntax.Strategy] = {}
        # What each file runs: its `main`, or else what its imports run and the rules that it adds.
        self.mains: dict[Module, list[syntax.Strategy | syntax.Text]] = {}
        self._owners: dict[tuple[bool, str], Module] = {}
        self._imported: dict[Module, set[Module]] = {}
        for number, module in enumerate(sources.modules.values()):
            self._imported[module] = set(module.imports).union(*map(self._imported.__getitem__, module.imports))
            self._declare(module, number)
            self._check_quotes(module)

    def _declare(self, module: Module, number: int) -> None:
        main, new_rules = None, []
        for statement in module.statements:
            match statement:
                case syntax.Words():
                    self._add_words(statement, module)
                case syntax.Antonyms():
                    self._add_antonyms(statement, number)
                case syntax.Pattern():
                    self._define(self.patterns, statement, module)
                case syntax.Strategy(name) if name == MAIN:
                    if main:
                        self._faults.error(name, f"'main' is already defined at {main.name.place}.", "Keep one.")
                    main = statement
                case syntax.Rule() | syntax.Strategy():
                    if isinstance(statement, syntax.Rule) and statement.name not in self.plans:
                        new_rules.append(statement.name)
                    self._define(self.plans, statement, module)
        inherited = {id(part): part for imported in module.imports for part in self.mains[imported]}
        self.mains[module] = [main] if main else [*inherited.values(), *new_rules]

    def _add_words(self, statement: syntax.Words, module: Module) -> None:
        name, lists = statement.name, self.vocabulary.lists
        self._check_words(statement.words)
        if statement.without and name not in lists:
            self._faults.unknown("word list", name, lists, "'without' takes words out of a list that exists.")
        elif statement.without:
            for word in (word for word in statement.words if key_of(word) not in lists[name]):
                self._faults.warn(word, f"'{word}' is not in '{name}'.", self._faults.suggest(word, lists[name]))
        words = self._sources.words(statement.file, module) if statement.file is not None else statement.words
        self.vocabulary.add_words(name, words, statement.without)

    def _add_antonyms(self, statement: syntax.Antonyms, number: int) -> None:
        self._check_words(text for pair in statement.pairs for text in pair if text is not None)
        given = {key_of(word) for word, antonym in statement.pairs if antonym is not None}
        for word, antonym in statement.pairs:
            if antonym is None and key_of(word) in given:
                advice = "For a pair that holds in one direction only, write A -> B."
                self._faults.warn(word, f"'none' has no effect: this block gives '{word}' an antonym.", advice)
            elif antonym and key_of(word) == key_of(antonym) and word.place < antonym.place:
                self._faults.error(antonym, f"'{word}' can't be its own antonym.", "Write two different words.")
        self.vocabulary.add_antonyms(statement.name or UNNAMED, statement.pairs, number)

    def _check_words(self, words: Iterable[syntax.Text]) -> None:
        for word in (word for word in words if not key_of(word)):
            self._faults.error(word, "No word is empty.", "Write a word between the quotes.")

    def _check_quotes(self, module: Module) -> None:
        """An apostrophe may be part of a word, so 'door' would parse, and never match."""
        for text in texts_in(module.statements) if " '" in module.source.text or "='" in module.source.text else ():
            if not text.quoted and len(text) > 2 and text[0] == text[-1] == "'":
                self._faults.error(text, "Text goes in double quotes.", f'Write "{text[1:-1]}".')

    def _define(self, known: dict[str, Definition], definition: Definition, module: Module) -> None:
        name = definition.name
        key = (isinstance(definition, syntax.Pattern), str(name))
        if key in self._owners and name != BROKEN and self._owners[key] not in self._imported[module]:
            message = f"'{name}' is already defined at {known[name].name.place}."
            self._faults.error(name, message, "Rename one. Only a file that imports a name may override it.")
        known[name], self._owners[key] = definition, module
