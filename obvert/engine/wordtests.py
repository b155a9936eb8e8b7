"""Compiles what stands in square brackets: tests of one word."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import NamedTuple

from obvert.engine import tagset
from obvert.engine.limits import MOST_REGEXES
from obvert.engine.regexes import compile_regex
from obvert.engine.tree import Word
from obvert.engine.vocabulary import Vocabulary, WordList, key_of
from obvert.grammar import syntax
from obvert.grammar.faults import Faults, suggest

WordTest = Callable[[Word], bool]

_TAGS = {"upos": tagset.UPOS, "xpos": tagset.XPOS, "relation": tagset.RELATIONS, **tagset.FEATURES}
_ATTRIBUTES = ("form", "lemma", "phrase", *_TAGS)
_OTHER_NAMES = {"pos": "upos", "tag": "xpos", "dep": "relation", "deprel": "relation", "word": "form", "text": "form"}
_TAG_NAMES = {"ADJECTIVE": "ADJ", "ADVERB": "ADV", "PREP": "ADP", "PREPOSITION": "ADP", "PRONOUN": "PRON"}


class NodeTests(NamedTuple):
    """`phrases` must hold the word, and `excluded` must not. The sentence needs one of `triggers`, if there are any."""

    test: WordTest | None
    phrases: WordList | None
    excluded: WordList | None
    triggers: frozenset[str] | None
    cost: int  # in steps, for each word tested


class TestCompiler:
    __test__ = False  # not for pytest to collect

    def __init__(self, vocabulary: Vocabulary, faults: Faults) -> None:
        self._vocabulary, self._faults = vocabulary, faults
        self._lists: dict[tuple[str, ...], WordList] = {}
        self._compiled: dict[tuple[int, ...], NodeTests] = {}
        self._regexes: dict[int, Callable[[str], bool] | None] = {}

    def compile(self, tests: list[syntax.Test]) -> NodeTests:
        """Once for each place in the syntax tree, however many rules call its pattern."""
        key = tuple(map(id, tests))
        if key not in self._compiled:
            self._compiled[key] = self._compile(tests)
        return self._compiled[key]

    def _compile(self, tests: list[syntax.Test]) -> NodeTests:
        checks: list[WordTest] = []
        phrases: dict[bool, WordList] = {}
        triggers = None
        for test in tests:
            if test.attribute not in _ATTRIBUTES:
                advice = suggest(_OTHER_NAMES.get(test.attribute, test.attribute), _ATTRIBUTES)
                self._faults.error(test.attribute, f"A word has no attribute '{test.attribute}'.", advice)
                continue
            if test.in_lists and test.attribute in _TAGS:
                self._faults.error(
                    test.attribute, "A word list holds words, not tags.", f"Write {test.attribute} = A | B."
                )
                continue
            words = None if test.attribute in _TAGS else self._words(test)
            if test.attribute != "phrase":
                checks.append(self._check(test, words))
            elif test.negated in phrases:
                self._faults.error(test.attribute, "A word takes one 'phrase' test.", "Join the alternatives with '|'.")
            elif words:
                phrases[test.negated] = words
            if words and not test.negated and not any(isinstance(value, syntax.Regex) for value in test.values):
                triggers = words.first_words
        regexes = sum(isinstance(value, syntax.Regex) for test in tests for value in test.values)
        return NodeTests(
            _all_of(checks), phrases.get(False), phrases.get(True), triggers, 1 + (len(checks) + regexes) // 5
        )

    def relations(self, names: Iterable[syntax.Text]) -> frozenset[str]:
        """The named relations with their subtypes."""
        for name in names:
            if name == "neg":
                advice = "'not' and 'never' are advmod of the predicate. Write -advmod-> [lemma = not | never]."
                self._faults.error(name, "Universal Dependencies v2 has no 'neg' arc.", advice)
            elif name not in tagset.RELATIONS:
                advice = suggest(tagset.OLD_RELATIONS.get(name, name), tagset.RELATIONS)
                self._faults.error(name, f"There is no relation '{name}'.", advice)
        return tagset.with_subtypes(tuple(map(str, names)))

    def _words(self, test: syntax.Test) -> WordList:
        if test.in_lists:
            lists = self._vocabulary.lists
            for name in test.values:
                if name not in lists:
                    self._faults.unknown("word list", name, lists, f"Define it with: words {name} {{ … }}")
            names = tuple(test.values)
            if names not in self._lists:
                self._lists[names] = WordList(key for name in names for key in lists.get(name, ()))
            return self._lists[names]
        for value in test.values:
            if isinstance(value, syntax.Regex):
                if test.attribute == "phrase":
                    self._faults.error(value, "A regex tests one word, not a phrase.", "Write form = /…/.")
            elif not key_of(value):
                self._faults.error(value, "No word is empty.", "Write a word between the quotes.")
            elif " " in value.strip() and test.attribute != "phrase":
                self._faults.error(value, f"A {test.attribute} is one word.", f'Write phrase = "{value}".')
        return WordList(key_of(value) for value in test.values if not isinstance(value, syntax.Regex))

    def _check(self, test: syntax.Test, words: WordList | None) -> WordTest:
        name = str(test.attribute)
        written = (value for value in test.values if isinstance(value, syntax.Regex))
        regexes = {value: fits for value in written if (fits := self._regex(value))}
        if words is None:
            tags = self._tags(test, regexes)
            if name in tagset.FEATURES:
                return lambda word: (word.features.get(name) in tags) != test.negated
            return _membership(attrgetter(name), tags, test.negated)
        values, get, spelt = words.single_words, attrgetter("plain" if name == "form" else name), attrgetter(name)
        if tests := list(regexes.values()):
            return lambda word: (get(word) in values or any(fits(spelt(word)) for fits in tests)) != test.negated
        return _membership(get, values, test.negated)

    def _regex(self, written: syntax.Regex) -> Callable[[str], bool] | None:
        if id(written) not in self._regexes:
            if len(self._regexes) == MOST_REGEXES:
                self._faults.error(written, f"The rules have over {MOST_REGEXES:,} regexes.", "Use word lists.")
            is_allowed = len(self._regexes) < MOST_REGEXES
            self._regexes[id(written)] = compile_regex(written, self._faults) if is_allowed else None
        return self._regexes[id(written)]

    def _tags(self, test: syntax.Test, regexes: dict[syntax.Regex, Callable[[str], bool]]) -> frozenset[str]:
        name, plain = test.attribute, [value for value in test.values if not isinstance(value, syntax.Regex)]
        tags = self.relations(plain) if name == "relation" else frozenset(plain)
        for value in plain if name != "relation" else ():
            if value not in _TAGS[name]:
                self._faults.error(value, f"'{value}' is not a value of {name}.", _suggest_tag(value, name))
        for written, fits in regexes.items():
            if not (matching := frozenset(filter(fits, _TAGS[name]))):
                self._faults.error(
                    written, f"This regex fits no value of {name}.", "It must match a whole tag, as /VB.*/ does."
                )
            tags |= matching
        return tags


def _membership(get: Callable[[Word], str], values: frozenset[str], negated: bool) -> WordTest:
    if negated:
        return lambda word: get(word) not in values
    return lambda word: get(word) in values


def _suggest_tag(value: str, attribute: str) -> str:
    if meant := next((tag for tag in _TAGS[attribute] if tag.lower() == value.lower()), None):
        return f"Did you mean '{meant}'?"
    owner = next((name for name, values in _TAGS.items() if value in values), None)
    return f"Write {owner} = {value}." if owner else suggest(_TAG_NAMES.get(value.upper(), value), _TAGS[attribute])


def _all_of(checks: list[WordTest]) -> WordTest | None:
    if len(checks) < 2:
        return checks[0] if checks else None
    first, second = _all_of(checks[: len(checks) // 2]), _all_of(checks[len(checks) // 2 :])
    assert first and second
    return lambda word: first(word) and second(word)
