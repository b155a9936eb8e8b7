"""An evaluation as a table."""

import re
from collections.abc import Iterable, Sequence
from io import StringIO

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from obvert.eval.reports.wording import HEADINGS, table_rows, verdicts
from obvert.eval.results import Evaluation

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def summary(evaluation: Evaluation) -> RenderableType:
    return Group(
        *map(plain, (f"{evaluation.model}.", f"{evaluation.protocol}.", *evaluation.notes, "")),
        table(HEADINGS, table_rows(evaluation), left="Method"),
        *map(plain, ("", *(f"Verdict: {sentence}" for sentence in verdicts(evaluation)))),
    )


def table(headings: Sequence[str], rows: Iterable[Sequence[str]], left: str) -> Table:
    """Columns are set to the right, except the one headed `left`."""
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        grid.add_column(heading, justify="left" if heading == left else "right", overflow="fold")
    for row in rows:
        grid.add_row(*map(plain, row))
    return grid


def plain(text: str) -> Text:
    """Labels and file names are shown as they are: never as rich's markup, nor as commands to the terminal."""
    return Text(_CONTROL.sub(" ", text))


def as_text(report: RenderableType) -> str:
    """No line is broken, so the bytes are the same in a window of any width."""
    Console(file=(text := StringIO()), width=10_000, color_system=None, force_jupyter=False).print(report)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
