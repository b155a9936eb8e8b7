"""Scores the pack `negation` on pairs of sentences that differ by one "not".

Usage: python -m benchmarks.negation pairs.tsv [PEERS_PYTHON]
With an interpreter that has negate 1.1.6, it scores that peer instead.
"""

import json
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import obvert

_IN_FULL = {"can't": "can not", "cannot": "can not", "won't": "will not", "shan't": "shall not", "n't": " not"}
_NEGATE = "import json, sys, negate; print(json.dumps([*map(negate.Negator().negate_sentence, json.load(sys.stdin))]))"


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


def flip(texts: Sequence[str]) -> list[str | None]:
    return [result.outputs[0].text if result.outputs else None for result in obvert.load("negation").flip_many(texts)]


def negate(python: str, texts: Sequence[str]) -> list[str | None]:
    run = subprocess.run([python, "-c", _NEGATE], input=json.dumps(texts), capture_output=True, text=True, check=True)
    return [None if new == text else new for text, new in zip(texts, json.loads(run.stdout), strict=True)]


def score_pairs(path: Path, reverse: Callable[[Sequence[str]], list[str | None]] = flip) -> dict[str, Score]:
    positive, negative = zip(*(line.split("\t") for line in path.read_text("utf-8").splitlines()[1:]), strict=True)
    scores = {}
    for direction, sources, references in (("adding", positive, negative), ("removing", negative, positive)):
        equal = [
            comparable(output) == comparable(reference)
            for output, reference in zip(reverse(sources), references, strict=True)
            if output is not None
        ]
        scores[direction] = Score(100 * len(equal) / len(sources), 100 * sum(equal) / len(equal))
    return scores


if __name__ == "__main__":
    contender = partial(negate, sys.argv[2]) if sys.argv[2:] else flip
    for direction, score in score_pairs(Path(sys.argv[1]), contender).items():
        print(f"{direction}: {score.answered:.1f}% answered, {score.equal:.1f}% of those equal to the reference")
