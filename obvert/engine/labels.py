"""How labels are compared and paired."""

from collections.abc import Iterable

from obvert.errors import DataError


def label_key(label: object) -> str:
    """Labels that differ only in case, spacing or type (1, 1.0 and "1") are one label."""
    key = " ".join(str(label).casefold().split())
    return key[:-2] if key.endswith(".0") and key[:-2].lstrip("-").isdigit() else key


def pair_labels(pairs: Iterable[tuple[object, object]]) -> dict[str, str]:
    """Maps each label's key to its opposite, as it was spelt."""
    opposites: dict[str, str] = {}
    for first, second in pairs:
        if label_key(first) == label_key(second):
            raise DataError(f"The label '{first}' can't be its own opposite.")
        for label, opposite in ((first, second), (second, first)):
            known = opposites.setdefault(label_key(label), str(opposite))
            if label_key(known) != label_key(opposite):
                raise DataError(f"The label '{label}' has two opposites, '{known}' and '{opposite}'.")
    return opposites
