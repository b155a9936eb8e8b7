"""The labelled texts of an evaluation, and their classes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from obvert.engine.classes import Classes, is_empty, is_single
from obvert.engine.labels import label_key
from obvert.errors import DataError
from obvert.formats.opening import open_table
from obvert.formats.table import RULE_COLUMN, Layout, column_key, listed


@dataclass
class Examples:
    texts: list[str] = field(default_factory=list)
    labels: list[Any] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def usable(texts: Iterable[Any], labels: Iterable[Any], place: str) -> Examples:
    """Leaves out the rows that lack a text or a label."""
    if is_single(texts) or is_single(labels):
        raise DataError(f"{place} must be a list of texts and a list of labels.")
    examples, empty, ended = Examples(), 0, object()
    for number, (text, label) in enumerate(zip_longest(texts, labels, fillvalue=ended), 1):
        if text is ended or label is ended or not (is_single(text) and is_single(label)):
            raise DataError(f"{place}, row {number}: each row needs one text and one label.")
        if is_empty(text) or is_empty(label):
            empty += 1
        else:
            examples.texts.append(str(text))
            examples.labels.append(label)
    if not examples.texts:
        raise DataError(f"{place} has no row with both a text and a label.")
    if empty:
        examples.notes.append(f"{place}: rows left out for having no text or no label: {empty:,}.")
    return examples


def read_originals(path: str | Path, layout: Layout) -> Examples:
    """Leaves out any rows that `obvert augment` added: tested beside their sources, they would inflate every score."""
    with open_table(path, layout) as table:
        marks = [at for at, name in enumerate(table.columns) if column_key(name) == column_key(RULE_COLUMN)]
        rows = [(*table.example(row), all(is_empty(row[at]) for at in marks)) for row in table.rows()]
        name, notes = table.source.name, list(table.notes)
    originals = [row for row in rows if row[2]]
    examples = usable([row[0] for row in originals], [row[1] for row in originals], name)
    if added := len(rows) - len(originals):
        notes.append(f"{name}: rows left out because Obvert made them from other rows: {added:,}.")
    examples.notes += notes
    return examples


class ClassNumbers:
    """Numbers the classes from 0, in the order of their labels."""

    def __init__(self, labels: Iterable[Any]) -> None:
        classes = Classes()
        for label in labels:
            classes.count(label)
        values = sorted(classes.values()[1:], key=label_key)
        self.names = [str(value) for value in values]
        self._numbers = {label_key(value): number for number, value in enumerate(values)}
        if len(values) < 2:
            raise DataError(f"A classifier needs two classes or more, but every row has the label '{values[0]}'.")

    def of(self, labels: Iterable[Any], role: str = "The label") -> np.ndarray:
        numbers = []
        for label in labels:
            if (number := self._numbers.get(label_key(label))) is None:
                raise DataError(f"{role} '{label}' is not in the training data, whose labels are {listed(self.names)}.")
            numbers.append(number)
        return np.array(numbers, dtype=np.int64)
