"""The figures and sentences that the terminal and the web page share."""

from obvert.eval.methods import NO_AUGMENTATION
from obvert.eval.results import Evaluation
from obvert.eval.statistics import CONFIDENCE

HEADINGS = ("Kept", "Method", "Rows", "Macro F1", "Gain", f"{CONFIDENCE:.0%} interval", "Wilcoxon p")


def percent(share: float) -> str:
    return f"{100 * share:g}%"


def table_rows(evaluation: Evaluation) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = []
    for cell in evaluation.cells:
        comparison = ("", "", "")
        if cell.method != NO_AUGMENTATION:
            points, (low, high), p = evaluation.gain(cell.method, cell.keep)
            comparison = (f"{points:+.2f}", f"{low:+.2f} to {high:+.2f}", "< 0.001" if p < 0.001 else f"{p:.3f}")
        rows.append((percent(cell.keep), cell.method, f"{cell.training_rows:,.0f}", f"{cell.f1:.2f}", *comparison))
    return rows


def verdicts(evaluation: Evaluation) -> list[str]:
    """A sentence for each method."""
    sentences = []
    for method in evaluation.rewrites:
        shares: dict[str, list[str]] = {}
        for keep in evaluation.keeps:
            gain = evaluation.gain(method, keep)
            where = f" at {percent(keep)}" if evaluation.keeps != [1.0] else ""
            verb = "made no clear difference" if gain.verdict == "no clear difference" else gain.verdict
            shares.setdefault(verb, []).append(f"{where} ({gain.points:+.1f} points)")
        clauses = (verb + " and".join(filter(None, (",".join(at[:-1]), at[-1]))) for verb, at in shares.items())
        sentences.append(f"{method} {'; it '.join(clauses)}.")
    return sentences
