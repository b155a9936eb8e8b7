"""Turns labelled texts into new rows: flips them, gives each output the data's own label, and drops duplicates."""

import copy
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import tee, zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from obvert.engine.classes import Classes, Pair, is_empty, is_single
from obvert.engine.labels import label_key
from obvert.engine.results import Edit, Result
from obvert.engine.seen import Seen, digest
from obvert.engine.summary import Conflict, Summary
from obvert.errors import DataError

if TYPE_CHECKING:
    from obvert.engine.parsers import Parser
    from obvert.engine.reverser import Reverser

    Rules = str | Path | Reverser

Opposites = Iterable[Pair] | Mapping[Any, Any]
FlipRows = Callable[..., Iterator[Result]]
_ENDED = object()


class NewRow(NamedTuple):
    """`source` counts from 0, `label` is the data's own value, and `reverses` is False where the label is kept."""

    source: int
    text: str
    label: Any
    rule: str
    edits: tuple[Edit, ...]
    reverses: bool


class Augmenter:
    """Reads the existing rows once, to check the opposites against their labels and to remember their texts.

    `new_rows` is `flip` and then `accept`. Apart, they let texts be flipped elsewhere, or once for many folds.
    """

    def __init__(
        self, reverser: "Reverser", texts: Iterable[Any], labels: Iterable[Any], *, keeping: bool = True
    ) -> None:
        self.reverser = reverser
        self.keeping = keeping
        self._classes = Classes()
        sizes = self._remember(texts, labels, self._classes.count)
        self._paired = self._classes.paired(reverser.opposites, reverser.given_opposites)
        self._values = self._classes.values()
        self._start(sizes)

    def within(self, texts: Iterable[Any], labels: Iterable[Any]) -> "Augmenter":
        """An augmenter that knows only these of the rows, such as a training fold. A label may be absent from them."""
        part = copy.copy(self)
        part._start(part._remember(texts, labels, lambda label: self._classes.numbers.get(label_key(label), 0)))
        return part

    def afresh(self) -> "Augmenter":
        """An augmenter for the same rows that has made nothing yet."""
        again = copy.copy(self)
        again._start(self._sizes)
        return again

    def new_rows(self, texts: Iterable[Any], labels: Iterable[Any]) -> Iterator[NewRow]:
        return self.accept(self.flip(texts, labels))

    def flip(self, texts: Iterable[Any], labels: Iterable[Any], flip_rows: FlipRows | None = None) -> Iterator[Result]:
        """One result for each row, lazily. It changes nothing here. `flip_rows` replaces `Reverser.flip_rows`."""
        rows, ahead = tee(self._screen(*row) for row in _rows(texts, labels))
        # A row that passes through goes in as an empty text, which costs nothing and keeps the results in step.
        wanted = (("", None) if reason else (text, key) for text, key, reason in ahead)
        results = (flip_rows or type(self.reverser).flip_rows)(self.reverser, wanted, keeping=self.keeping)
        for result, (text, _, reason) in zip(results, rows, strict=True):
            yield Result(text, declined=reason) if reason else result

    def accept(self, results: Iterable[Result]) -> Iterator[NewRow]:
        """The new rows among the results of `flip`, which must be in the order of the rows."""
        for source, result in enumerate(results):
            yield from self.judge(source, result)

    def judge(self, source: int, result: Result) -> list[NewRow]:
        """The new rows that one row gives. Counts them, and what was declined or dropped, in the summary."""
        if not result.outputs:
            self.summary.declined[str(result.declined)] += 1
        rows = []
        for output in result.outputs:
            number = self._classes.numbers[label_key(output.label)]
            row = NewRow(source, output.text, self._values[number], output.rule, output.edits, output.reverses)
            if reason := self._claim(row, number):
                self.summary.dropped[reason] += 1
            else:
                self.summary.added[row.label] += 1
                self.summary.rules[row.rule] += 1
                rows.append(row)
        return rows

    def balance(self, rows: list[NewRow], seed: int = 0) -> list[NewRow]:
        """A random part of the new rows that fills each class up to the size of the largest, and no further."""
        before = self.summary.before
        room = {label: max(before.values()) - before[label] for label in self.summary.added}
        chosen, surplus = [], []
        for place in random.Random(seed).sample(range(len(rows)), len(rows)):
            room[rows[place].label] -= 1
            if room[rows[place].label] >= 0:
                chosen.append(place)
            else:
                surplus.append(rows[place])
        self.summary.added -= Counter(row.label for row in surplus)
        self.summary.rules -= Counter(row.rule for row in surplus)
        self.summary.dropped += Counter({"not needed for balance": len(surplus)})
        return [rows[place] for place in sorted(chosen)]

    def _remember(self, texts: Iterable[Any], labels: Iterable[Any], number_of: Callable[[Any], int]) -> Counter[int]:
        self._existing = Seen()
        sizes: Counter[int] = Counter()
        for row, (text, label) in enumerate(_rows(texts, labels)):
            number = number_of(label)
            sizes[number] += 1
            self._existing.add(digest(text), row, number)
        return sizes

    def _start(self, sizes: Counter[int]) -> None:
        self._sizes = sizes
        self._made = Seen()
        before = Counter({self._values[number]: size for number, size in sizes.items() if number})
        notes = [f"The label {rare!r} was read as {usual!r}." for rare, usual in self._classes.respellings().items()]
        self.summary = Summary(sizes.total(), before, notes=notes)

    def _screen(self, text: str, label: Any) -> tuple[str, str, str | None]:
        key = label_key(label)
        if not text.strip():
            return text, key, "the text is empty"
        if is_empty(label):
            return text, key, "the label is empty"
        return text, key, None if key in self._paired else "the label has no opposite"

    def _claim(self, row: NewRow, number: int) -> str | None:
        """Remembers a text that is new. Otherwise says why it isn't, and notes a label that disagrees."""
        text = digest(row.text)
        for seen, reason in ((self._existing, "already in the data"), (self._made, "already made")):
            if text not in seen:
                continue
            if other := seen.disagreeing(text, number):
                self.summary.conflicts.append(
                    Conflict(
                        row.source, row.text, row.label, row.rule, other[0], self._values[other[1]], seen is self._made
                    )
                )
                return f"{reason}, under another label"
            return reason
        self._made.add(text, row.source, number)
        return None


def _rows(texts: Iterable[Any], labels: Iterable[Any]) -> Iterator[tuple[str, Any]]:
    for number, (text, label) in enumerate(zip_longest(texts, labels, fillvalue=_ENDED), 1):
        if text is _ENDED or label is _ENDED:
            raise DataError(
                f"Each text needs one label, but row {number} has no {'text' if text is _ENDED else 'label'}."
            )
        for name, value in (("text", text), ("label", label)):
            if not is_single(value):
                raise DataError(f"The {name} of row {number} is not one string or number, but {type(value).__name__}.")
        yield text if type(text) is str else "" if is_empty(text) else str(text), label


def open_reverser(
    rules: "Rules", opposites: Opposites = (), parser: "str | Path | Parser" = "embedded", seed: int = 0
) -> "Reverser":
    """Loads rules. A reverser that is already loaded keeps its own parser and seed."""
    from obvert.engine.reverser import load

    if isinstance(rules, str | Path):
        return load(rules, parser=parser, opposites=opposites, seed=seed)
    return rules.with_opposites(opposites)


class NewRows(list[NewRow]):
    """A list of new rows, with the summary of how they came about."""

    summary: Summary


def augment(
    texts: Iterable[Any],
    labels: Iterable[Any],
    rules: "Rules" = "negation",
    opposites: Opposites = (),
    *,
    keeping: bool = True,
    balance: bool = False,
    parser: "str | Path | Parser" = "embedded",
    seed: int = 0,
) -> NewRows:
    """The new rows for labelled texts.

    `keeping=False` leaves out outputs that keep their label. `balance=True` adds rows to a class only until it is as
    large as the largest.
    """
    if isinstance(texts, str) or isinstance(labels, str):
        raise DataError("augment takes a list of texts and a list of labels, not a single string.")
    texts, labels = list(texts), list(labels)
    augmenter = Augmenter(open_reverser(rules, opposites, parser, seed), texts, labels, keeping=keeping)
    rows = NewRows(augmenter.new_rows(texts, labels))
    if balance:
        rows[:] = augmenter.balance(rows, seed)
    rows.summary = augmenter.summary
    return rows
