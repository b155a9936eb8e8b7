"""Tries rules on data: what each rule does, and what is still unanswered."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from obvert.authoring.samples import Chunk, Sample
from obvert.engine.classes import Classes
from obvert.engine.jobs import Job, Run
from obvert.engine.labels import label_key
from obvert.engine.results import Output, Result
from obvert.engine.reverser import Reverser
from obvert.engine.search import Search
from obvert.engine.texts import results, worded
from obvert.engine.tree import Sentence
from obvert.errors import DataError

Item = TypeVar("Item")
_CORE = frozenset("nsubj csubj expl cop obj obl xcomp ccomp conj".split())


class Tally(Generic[Item]):
    """Counts items, and keeps a few chosen evenly from all of them."""

    def __init__(self, size: int) -> None:
        self.count = 0
        self.samples: list[Item] = []
        self._size, self._random = size, random.Random(0)

    def add(self, item: Item) -> None:
        self.count += 1
        if len(self.samples) < self._size:
            self.samples.append(item)
        elif (place := self._random.randrange(self.count)) < self._size:
            self.samples[place] = item


@dataclass
class Coverage:
    """`idle` holds the rules that never fire, each with what came of it when it was run alone."""

    rules: dict[str, Tally[tuple[str, object, Output]]]
    shapes: dict[str, Tally[str]]
    idle: dict[str, Counter[str]]
    roots: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    rows: Counter[object] = field(default_factory=Counter)
    answered: Counter[object] = field(default_factory=Counter)
    reasons: Counter[str] = field(default_factory=Counter)
    unswapped: Counter[tuple[str, str]] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def measure(
    reverser: Reverser, sample: Sample, shown: int = 3, advance: Callable[[int], None] | None = None
) -> Coverage:
    """A row is answered if it gets a reversal. Each rule keeps `shown` of its rewrites."""
    found = Coverage(
        defaultdict(lambda: Tally(shown)),
        defaultdict(lambda: Tally(min(shown, 2))),
        {rule.name: Counter() for rule in reverser.program.rules},
    )
    paired = _paired_labels(reverser, sample, found.notes)
    run = replace(reverser.run(keeping=True), unswapped=found.unswapped)
    for chunk in sample.chunks(run):
        for result, label, parse in zip(results(reverser.program.main, *chunk, run), *chunk[1:], strict=True):
            found.rows[label] += 1
            if paired and label_key(label) not in paired:
                found.reasons["the label is empty" if label is None else "the label has no opposite"] += 1
            else:
                _count(found, result, label, worded(parse))
        _try_idle_rules(reverser, found, chunk, reverser.run(keeping=True))
        if advance:
            advance(len(chunk.texts))
    return found


def _paired_labels(reverser: Reverser, sample: Sample, notes: list[str]) -> frozenset[str]:
    """The labels whose rows `augment` would flip. Where it would refuse the data, all rows are tried."""
    classes = Classes()
    for label in sample.labels:
        classes.count(label)
    if not classes.numbers:
        notes.append("The data has no labels, so every rule ran on every row.")
        return frozenset()
    try:
        return classes.paired(reverser.opposites, reverser.given_opposites)
    except DataError as error:
        notes.append(f"'obvert augment' would stop here. {error}")
        return frozenset()


def _count(found: Coverage, result: Result, label: object, parse: list[Sentence]) -> None:
    for output in result.outputs:
        found.rules[output.rule].add((result.text, label, output))
        for name in output.rule.replace(">", "+").split("+"):
            found.idle.pop(name, None)
    if any(output.reverses for output in result.outputs):
        found.answered[label] += 1
        return
    found.reasons[result.declined or "its only outputs keep the label"] += 1
    if parse:
        shape = shape_of(parse[0]) if len(parse) == 1 else "several sentences"
        found.shapes[shape].add(result.text)
        found.roots[shape].update(sentence.root.lemma for sentence in parse)


def _try_idle_rules(reverser: Reverser, found: Coverage, chunk: Chunk, run: Run) -> None:
    rows = zip(chunk.labels, chunk.parses, strict=True)
    jobs = [Job(Search(each), None if label is None else str(label)) for label, parse in rows for each in parse]
    for rule in (rule for rule in reverser.program.rules if rule.name in found.idle):
        possible = [job for job in jobs if rule.triggers is None or rule.triggers & job.search.first_atoms()]
        for outcome in rule.run(possible, run):
            if outcome.versions or outcome.reason:
                found.idle[rule.name]["" if outcome.versions else str(outcome.reason)] += 1


def shape_of(sentence: Sentence) -> str:
    """The root's part of speech among the main relations of its children, in the order of the words."""
    root = sentence.root
    parts = [(child.index, child.relation.partition(":")[0]) for child in root.children]
    names = (name for _, name in sorted([*parts, (root.index, root.upos)]) if name in _CORE or name == root.upos)
    return " ".join(dict.fromkeys(names))
