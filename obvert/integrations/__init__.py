"""Thin layers over `Augmenter` for other libraries. Each module imports its own library, and no other's."""

import warnings

from obvert.engine.summary import Summary


class LabelConflictWarning(UserWarning):
    """A new text was dropped because it exists under another label."""


def warn_of_conflicts(summary: Summary) -> None:
    """For results that have nowhere to carry a summary."""
    if summary.conflicts:
        warnings.warn("\n".join(summary.conflict_report()), LabelConflictWarning, stacklevel=3)
