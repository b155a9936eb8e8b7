"""Runs the paper's Tables 3 and 4, and sets them beside the published figures."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.console import Group, RenderableType

from obvert.eval import paper
from obvert.eval.downloads import PAPER_DATA, fetch
from obvert.eval.examples import read_originals
from obvert.eval.experiment import evaluate
from obvert.eval.methods import NO_AUGMENTATION, open_method
from obvert.eval.progress import Progress, silent
from obvert.eval.reports.terminal import plain, table
from obvert.eval.reports.wording import percent
from obvert.eval.results import Evaluation
from obvert.eval.splits import PAPER_KEEPS
from obvert.formats.table import Layout


def reproduce(
    data: str | Path | None = None,
    *,
    parser: Any = "embedded",
    seed: int = 0,
    progress: Progress = silent,
    **settings: Any,
) -> Evaluation:
    """`data` is the paper's Dataset.csv, which is downloaded if not given. `settings` are those of `evaluate`."""
    path = fetch(PAPER_DATA, progress) if data is None else Path(data)
    examples = read_originals(path, Layout(paper.TEXT_COLUMN, paper.LABEL_COLUMN))
    if not path.is_file() or hashlib.sha256(path.read_bytes()).hexdigest() != PAPER_DATA.sha256:
        examples.notes.append(f"{path} differs from the paper's Dataset.csv (its SHA-256 isn't the same).")
    rows = [row for rows in paper.TABLES.values() for row in rows if row.rules != NO_AUGMENTATION]
    methods = [open_method(row.rules, paper.OPPOSITES, eda_rows=row.eda_rows, parser=parser, seed=seed) for row in rows]
    settings |= {"scarce": paper.SCARCE, "seed": seed, "progress": progress, "notes": examples.notes}
    return evaluate(examples.texts, examples.labels, methods, **settings)


def tables(evaluation: Evaluation) -> RenderableType:
    parts: list[RenderableType] = [*map(plain, (f"{evaluation.model}.", f"{evaluation.protocol}.", *evaluation.notes))]
    for title, rows in paper.TABLES.items():
        headings = (title, "", "Rows", *(f"{percent(keep)} " for keep in evaluation.keeps))
        parts += [plain(""), table(headings, _lines(evaluation, rows), left=title)]
    key = f"Macro F1. ▲ and ▼: above or below the table's first row (Wilcoxon, p < {paper.SIGNIFICANCE})."
    return Group(*parts, plain(""), plain(key))


def tables_as_json(evaluation: Evaluation) -> dict[str, Any]:
    return {
        title: [
            {
                "title": row.title,
                "method": row.rules,
                "measured": _measured(evaluation, row, rows[0]),
                "published": _published(evaluation, row),
            }
            for row in rows
        ]
        for title, rows in paper.TABLES.items()
    }


def _lines(evaluation: Evaluation, rows: tuple[paper.Row, ...]) -> Iterator[tuple[str, ...]]:
    for row in rows:
        for title, source, figures in (
            (row.title, "Obvert", _measured(evaluation, row, rows[0])),
            ("", "paper", _published(evaluation, row)),
        ):
            if figures:
                # A figure with no mark gets a blank in its place, to keep the decimal points in line.
                yield title, source, figures[0], *(f1 + "\N{NO-BREAK SPACE}" * f1[-1].isdigit() for f1 in figures[1:])


def _published(evaluation: Evaluation, row: paper.Row) -> tuple[str, ...]:
    if not row.published:
        return ()
    by_share = dict(zip(PAPER_KEEPS, row.published[1:], strict=True))
    return row.published[0], *(by_share.get(keep, "–") for keep in evaluation.keeps)


def _measured(evaluation: Evaluation, row: paper.Row, first: paper.Row) -> tuple[str, ...]:
    added = evaluation.rewrites[row.rules].added if row.rules in evaluation.rewrites else 0
    figures = [f"{evaluation.row_count + added:,}"]
    for keep in evaluation.keeps:
        gain = evaluation.gain(row.rules, keep, over=first.rules)
        mark = "" if gain.wilcoxon_p >= paper.SIGNIFICANCE else "▲" if gain.points > 0 else "▼"
        figures.append(f"{evaluation.cell(row.rules, keep).f1:.2f}{mark}")
    return tuple(figures)
