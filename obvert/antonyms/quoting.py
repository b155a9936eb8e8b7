"""Finds, for each pair, the sentence that best shows its two words in contrast."""

import re
from collections.abc import Sequence

import numpy as np

from obvert.antonyms.corpus import Corpus
from obvert.antonyms.cues import Cues
from obvert.antonyms.meetings import Pair, PairFinder
from obvert.antonyms.survey import Survey

_WORTH = {
    "only or": 4, "only nor": 4, "only to": 2, "only than": 2, "near or": 2, "near nor": 2, "only and": 1,
    "same word before": 1, "same content word after": 2, "after both": 2, "after from between": 2,
}  # fmt: skip
LONGEST_QUOTE = 160


def best_sentences(pairs: Sequence[Pair], corpus: Corpus, survey: Survey) -> dict[Pair, str]:
    """A pair that never meets is left out."""
    finder, cues = PairFinder(pairs, survey.vocabulary), Cues(survey)
    best: dict[Pair, tuple[float, str]] = {}
    for block in corpus.blocks():
        meetings, lines = finder.find(block), block.split("\n")
        holds = cues.of(meetings)
        worth = sum(points * holds[name] for name, points in _WORTH.items()) - np.log(
            meetings.right - meetings.left + 2
        )
        for at, line, points in zip(meetings.pair, meetings.line, worth - 3 * holds["gap 1"], strict=True):
            points -= len(lines[line]) / LONGEST_QUOTE
            if pairs[at] not in best or points > best[pairs[at]][0]:
                best[pairs[at]] = points, lines[line]
    return {pair: _shortened(sentence, pair) for pair, (_, sentence) in best.items()}


def _shortened(sentence: str, pair: Pair) -> str:
    """One printable line, cut down to the part around the two words if it is long."""
    sentence = " ".join("".join(mark if mark.isprintable() else " " for mark in sentence).split())
    ones, others = (
        [found.span() for found in re.finditer(rf"(?<!\w)(?<!\w-){re.escape(word)}(?!-?\w)", sentence, re.IGNORECASE)]
        for word in pair
    )
    if len(sentence) <= LONGEST_QUOTE or not ones or not others:
        return sentence
    spans = ((min(*one, *other), max(*one, *other)) for one in ones for other in others)
    start, end = min(spans, key=lambda span: span[1] - span[0])
    margin = max(0, LONGEST_QUOTE - (end - start)) // 2
    start = sentence.rfind(" ", 0, max(0, start - margin)) + 1
    kept = sentence[start : end + margin] + sentence[end + margin :].partition(" ")[0]
    return ("... " if start else "") + kept + (" ..." if start + len(kept) < len(sentence) else "")
