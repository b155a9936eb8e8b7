"""pandas frames."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from obvert.engine.augmenter import Opposites, augment
from obvert.errors import needs_extra
from obvert.formats.rows import Copy, RowMaker
from obvert.formats.table import RULE_COLUMN, SOURCE_COLUMN
from obvert.integrations import warn_of_conflicts

with needs_extra("pandas", "Augmenting a frame"):
    import pandas as pd

if TYPE_CHECKING:
    from obvert.engine.augmenter import Rules


def augment_frame(
    frame: pd.DataFrame, rules: "Rules" = "negation", opposites: Opposites = (), *, text: Any = "text",
    label: Any = "label", copy: Copy = (), new_only: bool = False, **settings: Any,
) -> pd.DataFrame:  # fmt: skip
    """A new frame, numbered from 0: the rows, then the new ones. `settings` are those of `obvert.augment`.

    A named index becomes a column. The summary is in `attrs["obvert_summary"]`, as text.
    """
    named = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = (frame.reset_index(named) if named else frame).reset_index(drop=True)
    maker = RowMaker(list(frame.columns), text, label, copy, "The frame")
    rows = augment(frame.iloc[:, maker.text_at], frame.iloc[:, maker.label_at], rules, opposites, **settings)
    warn_of_conflicts(rows.summary)
    marks = {SOURCE_COLUMN: range(1, len(frame) + 1), RULE_COLUMN: ""}
    frame = frame.assign(**{name: marks[name] for name in maker.added})
    new = {
        maker.text_at: [row.text for row in rows],
        maker.label_at: [row.label for row in rows],
        maker.columns.index(SOURCE_COLUMN): [row.source + 1 for row in rows],
        maker.columns.index(RULE_COLUMN): [row.rule for row in rows],
    }
    result = extended_frame(frame, [row.source for row in rows], new, maker.copied)
    result = result.iloc[len(frame) :].reset_index(drop=True) if new_only else result
    result.attrs = {**frame.attrs, "obvert_summary": str(rows.summary)}
    return result


def extended_frame(
    frame: pd.DataFrame, sources: list[int], new: dict[int, list[Any]], copied: Sequence[int]
) -> pd.DataFrame:
    """Adds a row for each source. `new` has the values of some columns, by place; the rest are copied or empty."""
    columns = []
    for at in range(frame.shape[1]):
        column = frame.iloc[:, at].reset_index(drop=True)
        if at in new:
            columns.append(extended(column, new[at]))
        elif at in copied:
            columns.append(pd.concat([column, column.take(sources)], ignore_index=True))
        else:
            # A gap would turn plain integers into floats, and booleans into objects.
            column = column.convert_dtypes() if sources and column.dtype.kind in "iub" else column
            columns.append(column.reindex(range(len(column) + len(sources))))
    return pd.concat(columns, axis=1).set_axis(frame.columns, axis=1)


def extended(column: pd.Series, values: list[Any]) -> pd.Series:
    """The column and more values, in the same type."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        known = set(column.cat.categories)
        column = column.cat.add_categories([value for value in dict.fromkeys(values) if value not in known])
    return pd.concat([column, pd.Series(values, dtype=column.dtype, name=column.name)], ignore_index=True)
