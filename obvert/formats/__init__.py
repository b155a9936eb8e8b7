"""Reading and writing users' data. Importing this package loads none of its modules."""

from pathlib import Path
from typing import Any


def read_examples(
    path: str | Path, text_column: str = "text", label_column: str | None = "label"
) -> tuple[list[str], list[Any]]:
    """The texts and labels of a data file in any format, or of standard input for "-".

    An empty text is "" and an empty label None. Labels that differ only in case or spacing come back in their commonest
    spelling. With no `label_column`, every label is None.
    """
    from obvert.engine.classes import Classes, is_empty
    from obvert.formats.opening import open_table
    from obvert.formats.table import Layout

    classes = Classes()
    texts, numbers = [], []
    with open_table(path, Layout(text_column, label_column)) as table:
        for text, label in map(table.example, table.rows()):
            texts.append("" if is_empty(text) else str(text))
            numbers.append(classes.count(label))
    values = classes.values()
    return texts, [values[number] for number in numbers]
