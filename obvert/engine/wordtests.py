"""Compiles what stands in square brackets: tests of one word."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from obvert.engine import tagset
from obvert.engine.tree import Word
from obvert.engine.vocabulary import Vocabulary, WordList, key_of
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, RulesError, suggest

WordTest = Callable[[Word], bool]

REGEX_SECONDS = 0.5
LONGEST_REGEX = 2_000
MOST_REPEATS = 10_000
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


class TestCompiler:
    __test__ = False  # not for pytest to collect

    def __init__(self, vocabulary: Vocabulary, faults: list[Fault]) -> None:
        self._vocabulary, self._faults = vocabulary, faults
        self._lists: dict[tuple[str, ...], WordList] = {}

    def compile(self, tests: list[syntax.Test]) -> NodeTests:
        checks: list[WordTest] = []
        phrases: dict[bool, WordList] = {}
        triggers = None
        for test in tests:
            if test.attribute not in _ATTRIBUTES:
                advice = suggest(_OTHER_NAMES.get(test.attribute, test.attribute), _ATTRIBUTES)
                self._fault(test.attribute, f"A word has no attribute '{test.attribute}'.", advice)
                continue
            if test.in_lists and test.attribute in _TAGS:
                self._fault(test.attribute, "A word list holds words, not tags.", f"Write {test.attribute} = A | B.")
                continue
            words = None if test.attribute in _TAGS else self._words(test)
            if test.attribute != "phrase":
                checks.append(self._check(test, words))
            elif test.negated in phrases:
                self._fault(test.attribute, "A word takes one 'phrase' test.", "Join the alternatives with '|'.")
            elif words:
                phrases[test.negated] = words
            if words and not test.negated and not any(isinstance(value, syntax.Regex) for value in test.values):
                triggers = words.first_words
        return NodeTests(_all_of(checks), phrases.get(False), phrases.get(True), triggers)

    def relations(self, names: Iterable[syntax.Text]) -> frozenset[str]:
        """The named relations with their subtypes."""
        for name in names:
            if name == "neg":
                advice = "'not' and 'never' are advmod of the predicate. Write -advmod-> [lemma = not | never]."
                self._fault(name, "Universal Dependencies v2 has no 'neg' arc.", advice)
            elif name not in tagset.RELATIONS:
                advice = suggest(tagset.OLD_RELATIONS.get(name, name), tagset.RELATIONS)
                self._fault(name, f"There is no relation '{name}'.", advice)
        wanted = set(names)
        return frozenset(known for known in tagset.RELATIONS if known in wanted or known.partition(":")[0] in wanted)

    def _words(self, test: syntax.Test) -> WordList:
        if test.in_lists:
            lists = self._vocabulary.lists
            for name in test.values:
                if name not in lists:
                    advice = suggest(name, lists, f"Define it with: words {name} {{ … }}")
                    self._fault(name, f"There is no word list '{name}'.", advice)
            names = tuple(test.values)
            if names not in self._lists:
                self._lists[names] = WordList(key for name in names for key in lists.get(name, ()))
            return self._lists[names]
        for value in test.values:
            if isinstance(value, syntax.Regex):
                if test.attribute == "phrase":
                    self._fault(value, "A regex tests one word, not a phrase.", "Write form = /…/.")
            elif not key_of(value):
                self._fault(value, "No word is empty.", "Write a word between the quotes.")
            elif " " in value.strip() and test.attribute != "phrase":
                self._fault(value, f"A {test.attribute} is one word.", f'Write phrase = "{value}".')
        return WordList(key_of(value) for value in test.values if not isinstance(value, syntax.Regex))

    def _check(self, test: syntax.Test, words: WordList | None) -> WordTest:
        name = str(test.attribute)
        plain = [value for value in test.values if not isinstance(value, syntax.Regex)]
        if words:
            values = words.single_words
        elif name == "relation":
            values = self.relations(plain)
        else:
            values = frozenset(plain)
            for value in plain:
                if value not in _TAGS[name]:
                    self._fault(value, f"'{value}' is not a value of {name}.", _suggest_tag(value, name))
        written: Callable[[Word], str] = (
            (lambda word: word.features.get(name, "")) if name in tagset.FEATURES else attrgetter(name)
        )
        get = attrgetter("plain") if name == "form" else written
        if regexes := [self._regex(value) for value in test.values if isinstance(value, syntax.Regex)]:
            return lambda word: (get(word) in values or any(fits(written(word)) for fits in regexes)) != test.negated
        if test.negated:
            return lambda word: get(word) not in values
        return lambda word: get(word) in values

    def _regex(self, written: syntax.Regex) -> Callable[[str], bool]:
        import regex

        pattern, _, flags = written[1:].rpartition("/")
        try:
            repeats = 1
            for count in regex.findall(r"\{(\d+)", pattern):
                repeats *= max(int(count), 1)
            if len(pattern) > LONGEST_REGEX or repeats > MOST_REPEATS:
                raise regex.error(f"the limits are {LONGEST_REGEX:,} characters and {MOST_REPEATS:,} fixed repeats")
            compiled = regex.compile(pattern, regex.IGNORECASE if flags else 0)
        except (regex.error, RecursionError, OverflowError) as error:
            self._fault(written, f"This regex can't be used: {error}.", "Put a backslash before a sign meant as text.")
            return bool

        @lru_cache(maxsize=50_000)
        def fits(text: str) -> bool:
            try:
                return compiled.fullmatch(text, timeout=REGEX_SECONDS) is not None
            except TimeoutError:
                message = f"This regex took over {REGEX_SECONDS} s on the word '{text[:40]}'."
                raise RulesError([Fault(written.place, message, "Avoid a repeat inside a repeat.")]) from None

        return fits

    def _fault(self, text: syntax.Text, message: str, suggestion: str) -> None:
        self._faults.append(Fault(text.place, message, suggestion))


def _suggest_tag(value: str, attribute: str) -> str:
    owner = next((name for name, values in _TAGS.items() if value in values), None)
    return f"Write {owner} = {value}." if owner else suggest(_TAG_NAMES.get(value.upper(), value), _TAGS[attribute])


def _all_of(checks: list[WordTest]) -> WordTest | None:
    if len(checks) < 2:
        return checks[0] if checks else None
    first, second = _all_of(checks[: len(checks) // 2]), _all_of(checks[len(checks) // 2 :])
    assert first and second
    return lambda word: first(word) and second(word)
