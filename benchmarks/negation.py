"""Scores the pack `negation` on pairs of sentences that differ by one "not".

Usage: python -m benchmarks.negation pairs.tsv
"""

import re
import sys
from pathlib import Path
from typing import NamedTuple

import obvert

_IN_FULL = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not", "n't": " not"}


class Score(NamedTuple):
    """Percent of the sentences that got an output, and percent of those outputs that equal the reference."""

    answered: float
    equal: float


def comparable(text: str) -> list[str]:
    """The words, apart from case, punctuation and contraction."""
    text = text.lower().replace("’", "'")
    for short, full in _IN_FULL.items():
        text = text.replace(short, full)
    return re.findall(r"\w+", text)


def score_pairs(path: Path) -> dict[str, Score]:
    positive, negative = zip(*(line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]), strict=True)
    scores = {}
    for direction, sources, references in (("adding", positive, negative), ("removing", negative, positive)):
        equal = [
            comparable(result.outputs[0].text) == comparable(reference)
            for result, reference in zip(obvert.load("negation").flip_many(sources), references, strict=True)
            if result.outputs
        ]
        scores[direction] = Score(100 * len(equal) / len(sources), 100 * sum(equal) / len(equal))
    return scores


if __name__ == "__main__":
    for direction, score in score_pairs(Path(sys.argv[1])).items():
        print(f"{direction}: {score.answered:.1f}% answered, {score.equal:.1f}% of those equal to the reference")
