"""What an augmentation did, in numbers."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_CONFLICTS_SHOWN = 10
_CLASSES_SHOWN = 100


class Conflict(NamedTuple):
    """A dropped new text that exists under another label: a bad rule, or a bad label. Rows count from 0.

    `other_row` holds the same text, or, if `other_is_new`, is the source of a new row that does.
    """

    source: int
    text: str
    label: Any
    rule: str
    other_row: int
    other_label: Any
    other_is_new: bool

    def __str__(self) -> str:
        holds = "already gave" if self.other_is_new else "has"
        return (
            f"row {self.source + 1} gives {self.text[:200]!r} as '{self.label}' ({self.rule}), "
            f"but row {self.other_row + 1} {holds} it as '{self.other_label}'"
        )


@dataclass
class Summary:
    """Classes are keyed by the data's own labels. `str()` gives the report that `obvert augment` prints."""

    rows: int = 0
    before: Counter[Any] = field(default_factory=Counter)
    added: Counter[Any] = field(default_factory=Counter)
    rules: Counter[str] = field(default_factory=Counter)
    declined: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    conflicts: list[Conflict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def after(self) -> Counter[Any]:
        return self.before + self.added

    def __str__(self) -> str:
        sections = [
            self._classes(),
            _counts("Outputs per rule", self.rules),
            _counts("Rows declined, by reason", self.declined),
            _counts("Outputs dropped, by reason", self.dropped),
            self.notes,
            self.conflict_report(),
            [f"{self.rows:,} rows read, {self.added.total():,} added."],
        ]
        return "\n\n".join("\n".join(lines) for lines in sections if lines)

    def conflict_report(self) -> list[str]:
        if not self.conflicts:
            return []
        unshown = len(self.conflicts) - _CONFLICTS_SHOWN
        return [
            f"Label conflicts: {len(self.conflicts):,}. In each, the rule or one of the labels is wrong.",
            *(f"  {conflict}" for conflict in self.conflicts[:_CONFLICTS_SHOWN]),
            *([f"  and {unshown:,} more"] if unshown > 0 else []),
        ]

    def _classes(self) -> list[str]:
        classes = [
            (" ".join(str(label).split())[:60], size, self.added[label]) for label, size in self.before.most_common()
        ]
        if len(classes) > _CLASSES_SHOWN:
            unchanged = [size for _, size, added in classes if not added]
            classes = [entry for entry in classes if entry[2]] + [(f"({len(unchanged):,} others)", sum(unchanged), 0)]
        if unlabelled := self.rows - self.before.total():
            classes.append(("(empty label)", unlabelled, 0))
        width = max([len("Class"), *(len(name) for name, _, _ in classes)])
        return [
            f"{'Class':<{width}}  {'Before':>9}  {'Added':>9}  {'After':>9}",
            *(f"{name:<{width}}  {size:>9,}  {added:>9,}  {size + added:>9,}" for name, size, added in classes),
        ]


def _counts(title: str, counts: Counter[str]) -> list[str]:
    return [title, *(f"{count:>9,}  {name}" for name, count in counts.most_common())] if counts else []
