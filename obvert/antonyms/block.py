"""Suggestions, and the `antonyms` block that they are written as."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

_HEADING = """\
# Suggested by `obvert antonyms suggest`, best first. Some are wrong: read them and delete those before you import this.
# After each pair: its score, how often the first word was found without an antonym, and the evidence.
"""


@dataclass(frozen=True)
class Suggestion:
    word: str
    antonym: str
    score: float
    count: int
    evidence: str


def as_block(suggestions: Sequence[Suggestion]) -> str:
    """The text of a .rules file."""
    pairs = [f"{_written(found.word)} <-> {_written(found.antonym)}" for found in suggestions]
    width = max(map(len, pairs), default=0)
    lines = (
        f"  {pair:{width}}  # {found.score:.2f}  {found.count}x  {' '.join(found.evidence.split())}\n"
        for pair, found in zip(pairs, suggestions, strict=True)
    )
    return f"{_HEADING}antonyms {{\n{''.join(lines)}}}\n"


def _written(word: str) -> str:
    return word if re.fullmatch(r"\w[\w'-]*", word) else '"' + re.sub(r'(["\\])', r"\\\1", word) + '"'
