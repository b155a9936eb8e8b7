"""The classes found in a data set, and whether the declared opposites fit them."""

import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from numbers import Number
from typing import Any

from obvert.engine.labels import label_key
from obvert.errors import DataError

Pair = tuple[Any, Any]
_MOST_LISTED = 100


def is_empty(value: object) -> bool:
    """True of None, blank text, NaN and pandas' missing values. "NA" and "NULL" are text."""
    if isinstance(value, str):
        return not value.strip()
    if isinstance(value, Number):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def is_single(value: object) -> bool:
    """False of a list, mapping, array or bytes: none of them is a text or a label."""
    return isinstance(value, str) or not isinstance(value, Iterable)


def as_pairs(opposites: Iterable[Pair] | Mapping[Any, Any]) -> list[Pair]:
    pairs = list(opposites.items() if isinstance(opposites, Mapping) else opposites)
    if any(is_single(pair) or len(pair) != 2 for pair in pairs):
        raise DataError(f"Opposites are pairs of labels, as in [('on', 'off')], but got {opposites!r}.")
    return [(first, second) for first, second in pairs]


class Classes:
    """Counts labels by key, and gives each key a number from 1 and a value: its commonest spelling in the data."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self._spellings: list[Counter[Any]] = [Counter()]

    def count(self, label: object) -> int:
        """Returns the label's number, or 0 for an empty label."""
        if is_empty(label):
            return 0
        number = self.numbers.setdefault(label_key(label), len(self._spellings))
        if number == len(self._spellings):
            self._spellings.append(Counter())
        self._spellings[number][label] += 1
        return number

    def values(self) -> list[Any]:
        """The value of each number."""
        return [max(spellings, key=spellings.__getitem__, default=None) for spellings in self._spellings]

    def respellings(self) -> dict[Any, Any]:
        """Each rarer spelling of a label, and the value that it is read as."""
        return {
            spelling: value
            for value, spellings in zip(self.values(), self._spellings, strict=True)
            for spelling in spellings
            if spelling != value
        }

    def paired(self, declared: Sequence[Pair], given: Sequence[Pair]) -> frozenset[str]:
        """The keys that have an opposite. A rules file may declare pairs for other data, but `given` ones must fit."""
        used = [pair for pair in declared if any(label_key(label) in self.numbers for label in pair)]
        for pair in (*given, *used):
            for label in pair:
                if label_key(label) not in self.numbers:
                    raise DataError(
                        f"The opposites '{pair[0]}' and '{pair[1]}' name the label '{label}', which the data lacks. "
                        + self._found()
                    )
        if not used:
            fault = "None of the rules' opposites is in the data" if declared else "No opposite labels are declared"
            names = [shlex.quote(str(value)) for value in self.values()[1:]]
            example = " ".join(names) if len(names) == 2 else "A B"
            raise DataError(f"{fault}: name each pair, as in --opposite {example}. {self._found()}")
        return frozenset(label_key(label) for pair in used for label in pair)

    def _found(self) -> str:
        sizes = zip(self.values()[1:], (spellings.total() for spellings in self._spellings[1:]), strict=True)
        names = [f"'{str(value)[:80]}' ({size:,})" for value, size in sorted(sizes, key=lambda entry: -entry[1])]
        if not names:
            return "The data has no labels."
        more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
        return f"The labels found are {', '.join(names[:_MOST_LISTED])}{more}."
