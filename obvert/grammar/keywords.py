"""The language's own words, and how to write any other text in it."""

import re

STATEMENTS = ("import", "opposites", "antonyms", "words", "pattern", "rule", "strategy", "example")
CLAUSES = ("match", "require", "unless", "rewrite", "example", "opposites")
ACTIONS = ("insert", "remove", "swap", "replace", "delete", "nothing", "copy")
OTHERS = tuple(
    "after and another antonym any at because before every exactly for from if in is just keeps label least leftmost "
    "most neg next none not on optional or to whole with without".split()
)
KEYWORDS = frozenset({*STATEMENTS, *CLAUSES, *ACTIONS, *OTHERS})


def quoted(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'


def written(text: str) -> str:
    """A word or label as a .rules file spells it: in quotes, unless it is safe without."""
    return text if re.fullmatch(r"\w+", text) else quoted(text)
