"""An evaluation as one web page that needs no other file, no script and no network."""

import base64
from typing import NamedTuple

import numpy as np

from obvert.errors import needs_extra
from obvert.eval.reports import wording
from obvert.eval.results import Evaluation

with needs_extra("eval", "The HTML report"):
    import jinja2

    from obvert.eval.reports.chart import learning_curve

_MOST_CLASSES = 24  # in a confusion matrix; more can't be read, and the page would grow with their square


class _Matrix(NamedTuple):
    method: str
    counts: list[list[int]]
    shares: list[list[float]]


def page(evaluation: Evaluation) -> str:
    loader = jinja2.PackageLoader("obvert.eval.reports", ".")
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["percent"] = wording.percent
    shown = _most_confused(evaluation)
    return environment.get_template("page.html").render(
        evaluation=evaluation,
        verdicts=wording.verdicts(evaluation),
        headings=wording.HEADINGS,
        rows=wording.table_rows(evaluation),
        chart=base64.b64encode(learning_curve(evaluation)).decode(),
        class_scores={
            keep: list(zip(*(evaluation.cell(method, keep).class_f1 for method in evaluation.methods), strict=True))
            for keep in evaluation.keeps
        },
        matrix_classes=[evaluation.classes[number] for number in shown],
        matrices={
            keep: [_matrix(method, evaluation.cell(method, keep).confusion, shown) for method in evaluation.methods]
            for keep in evaluation.keeps
        },
    )


def _most_confused(evaluation: Evaluation) -> np.ndarray:
    counts = np.sum([cell.confusion for cell in evaluation.cells], axis=0)
    errors = counts.sum(axis=0) + counts.sum(axis=1) - 2 * counts.diagonal()
    return np.sort(np.argsort(-errors, kind="stable")[:_MOST_CLASSES])


def _matrix(method: str, counts: np.ndarray, shown: np.ndarray) -> _Matrix:
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    return _Matrix(method, counts[np.ix_(shown, shown)].tolist(), shares[np.ix_(shown, shown)].tolist())
