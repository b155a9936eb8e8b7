"""The steps that a compiled condition is made of.

A step tries each way in which its part of a pattern can hold, and calls the next step for each, until one returns True.
"""

from collections.abc import Callable, Sequence
from typing import Any

from obvert.engine.limits import MOST_MATCHES, MOST_STEPS, TooManyStepsError
from obvert.engine.tree import Sentence, Word
from obvert.engine.vocabulary import WordList, spellings_of
from obvert.engine.wordtests import NodeTests

ROOT = 0

Binding = list[Word | None]


class Search:
    """One sentence being matched. `slots` holds the word that each name stands for."""

    __slots__ = ("_first_atoms", "_phrases", "found", "known", "sentence", "slots", "steps_left")

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self.slots: Binding = []
        self.found: list[Binding] = []
        self.known: dict[tuple[object, ...], bool] = {}  # whether a pattern holds of some words
        self.steps_left = 0
        self._phrases: dict[WordList, list[Word]] = {}
        self._first_atoms: set[str] | None = None

    def first_atoms(self) -> set[str]:
        """What the sentence's words and lemmas begin with, to compare with a rule's triggers."""
        if self._first_atoms is None:
            self._first_atoms = {key.partition(" ")[0] for keys in spellings_of(self.sentence) for key in keys}
        return self._first_atoms

    def begin(self, size: int) -> None:
        self.slots = [None] * size
        self.slots[ROOT] = self.sentence.root
        self.steps_left = MOST_STEPS

    def phrases(self, listed: WordList) -> list[Word]:
        if listed not in self._phrases:
            self._phrases[listed] = list(listed.find(self.sentence))
        return self._phrases[listed]


Step = Callable[[Search], bool]
Finder = Callable[[Search, Word], Sequence[Word]]


def accept(_search: Search) -> bool:
    return True


class Collector:
    """The last step of a condition: it keeps each binding that gets that far."""

    def __init__(self, before: Callable[[Step], Step]) -> None:
        self._first = before(self._keep)

    @staticmethod
    def _keep(search: Search) -> bool:
        search.found.append(search.slots.copy())
        if len(search.found) > MOST_MATCHES:
            raise TooManyStepsError
        return False

    def bindings(self, search: Search) -> list[Binding]:
        outer, search.found = search.found, []
        self._first(search)
        found, search.found = search.found, outer
        return found


def _at(search: Search, *places: int) -> list[Word]:
    words = search.sentence.words
    return [words[place] for place in places if 0 <= place < len(words)]


# "a before b" looks for b among the words that follow a.
ORDER_FINDERS: dict[str, Finder] = {
    "anywhere": lambda search, _: search.sentence.words,
    "is": lambda _, word: (word,),
    "before": lambda search, word: search.sentence.words[word.last + 1 :],
    "after": lambda search, word: search.sentence.words[: word.index],
    "just before": lambda search, word: search.sentence.words[word.last + 1 : word.last + 2],
    "just after": lambda search, word: _at(search, word.index - 1),
    "next to": lambda search, word: _at(search, word.index - 1, word.last + 1),
}


def arc_finder(upward: bool, relations: frozenset[str], repeat: str) -> Finder:
    def parent(_: Search, word: Word) -> Sequence[Word]:
        return (word.head,) if word.head and (not relations or word.relation in relations) else ()

    def chosen_children(_: Search, word: Word) -> Sequence[Word]:
        return [child for child in word.children if child.relation in relations]

    one_arc: Finder = parent if upward else chosen_children if relations else lambda _, word: word.children

    def many_arcs(search: Search, word: Word) -> Sequence[Word]:
        reached = [word]
        for found in reached:
            reached += [further for further in one_arc(search, found) if not further.overlaps(word)]
        return reached if repeat == "*" else reached[1:]

    return many_arcs if repeat else one_arc


def among(find: Finder, known: int) -> Finder:
    """Narrows a finder to a word that is already named."""

    def found(search: Search, anchor: Word) -> Sequence[Word]:
        word, reached = search.slots[known], find(search, anchor)
        search.steps_left -= len(reached)
        return (word,) if word and any(map(word.overlaps, reached)) else ()

    return found


def filtered(find: Finder, tests: NodeTests, widen: bool, apart: bool, others: list[int] | None) -> Finder:
    """Applies the phrase tests and `another`. With `widen`, a word grows to the listed phrase around it."""
    phrases, excluded = tests.phrases, tests.excluded

    def found(search: Search, anchor: Word) -> Sequence[Word]:
        words = find(search, anchor)
        search.steps_left -= len(words)
        if phrases:
            listed = search.phrases(phrases)
            if not widen:
                words = [word for word in words if any(map(word.overlaps, listed))]
            elif words is search.sentence.words or not listed:
                words = listed
            else:
                places = {place for word in words for place in range(word.index, word.last + 1)}
                words = [
                    phrase
                    for phrase in listed
                    if not places.isdisjoint(range(phrase.index, phrase.last + 1))
                    and not (apart and phrase.overlaps(anchor))
                ]
        avoided = [word for slot in others or () if (word := search.slots[slot])]
        avoided += search.phrases(excluded) if excluded else ()
        return [word for word in words if not any(map(word.overlaps, avoided))] if avoided else words

    return found if phrases or excluded or others else find


def visit(anchor: int, find: Finder, tests: NodeTests, slot: int, then: Step) -> Step:
    """Binds `slot` to each word that `find` reaches from the word in `anchor`."""
    test, cost = tests.test, tests.cost

    def step(search: Search) -> bool:
        slots = search.slots
        if (start := slots[anchor]) is None:
            return False
        words = find(search, start)
        search.steps_left -= len(words) * cost + 1
        if search.steps_left < 0:
            raise TooManyStepsError
        for word in words if test is None else filter(test, words):
            slots[slot] = word
            found = then(search)
            slots[slot] = None
            if found:
                return True
        return False

    return step


def call(body: Step, size: int, triggers: frozenset[str] | None, arguments: list[int]) -> Step:
    """Runs a pattern in slots of its own, once in a sentence for the same words."""
    unbound: Binding = [None] * (size - len(arguments) - 1)

    def step(search: Search) -> bool:
        slots = search.slots
        key: tuple[Any, ...] = (
            (body, slots[arguments[0]]) if len(arguments) == 1 else (body, *[slots[slot] for slot in arguments])
        )
        search.steps_left -= 1
        if (holds := search.known.get(key)) is None:
            if triggers is not None and triggers.isdisjoint(search.first_atoms()):
                holds = False
            else:
                search.slots = [slots[ROOT], *key[1:], *unbound]
                holds = body(search)
                search.slots = slots
            search.known[key] = holds
        return holds

    return step


def either(branches: list[Step]) -> Step:
    def step(search: Search) -> bool:
        search.steps_left -= 1
        if search.steps_left < 0:
            raise TooManyStepsError
        for branch in branches:  # noqa: SIM110 - a generator would double the cost
            if branch(search):
                return True
        return False

    return step
