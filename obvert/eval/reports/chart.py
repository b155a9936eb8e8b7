"""F1 against training size, as an SVG image."""

import io
import warnings
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from obvert.eval.reports.wording import percent
from obvert.eval.results import Evaluation

# Grey for no augmentation, then Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLOURS = ("#555555", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9")
_STYLE: Any = {"svg.hashsalt": "obvert", "text.parse_math": False, "text.usetex": False, "font.size": 10}


def learning_curve(evaluation: Evaluation) -> bytes:
    keeps, methods = evaluation.keeps, evaluation.methods
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the table beside the chart shows any name that the font can't
        figure = Figure(figsize=(8.5, 4), layout="constrained")
        axes = figure.subplots()
        lines: list[Any] = []
        for at, (method, colour, marker) in enumerate(zip(methods, cycle(_COLOURS), cycle("osD^v"))):
            cells = [evaluation.cell(method, keep) for keep in keeps]
            aside = (at - (len(methods) - 1) / 2) * 0.2 / len(methods)  # so that the intervals don't hide each other
            reach = [[cell.f1 - cell.interval.low for cell in cells], [cell.interval.high - cell.f1 for cell in cells]]
            places, scores = [place + aside for place in range(len(keeps))], [cell.f1 for cell in cells]
            lines.append(axes.errorbar(places, scores, reach, color=colour, marker=marker, capsize=3, linewidth=1.4))
        sizes = [evaluation.cell(methods[0], keep).training_rows for keep in keeps]
        ticks = [f"{size:,.0f}\n{percent(keep)} kept" for size, keep in zip(sizes, keeps, strict=True)]
        axes.set_xticks(range(len(keeps)), ticks)
        axes.set(xlabel="Training rows before augmenting", ylabel="Macro F1", xlim=(-0.3, len(keeps) - 0.7))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", color="#e4e4e4")
        figure.legend(lines, [method[:40] for method in methods], loc="outside right upper", frameon=False)
        figure.savefig(image := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
    return image.getvalue()
