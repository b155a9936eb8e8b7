"""Draws trees and tables as plain lines. Users' text goes through no markup, and can't steer the terminal."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from click import echo, style

from obvert.engine.tree import Sentence
from obvert.grammar.faults import printable, width

_WIDEST_CELL = 60


def table(rows: Sequence[Sequence[str]], indent: str = "  ") -> Iterator[str]:
    """The first row is the heading."""
    cells = [[printable(cell, None if cell is row[-1] else 4 * _WIDEST_CELL) for cell in row] for row in rows]
    widths = [min(max(map(width, column)), _WIDEST_CELL) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        line = "  ".join(cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)).rstrip()
        yield indent + (line if number else style(line, dim=True))


def tree(sentence: Sentence) -> Iterator[str]:
    """Each word under its head. The headings are the names that a rule tests."""
    rows = [["form", "relation", "lemma", "upos", "xpos", "features"]]
    waiting = [(sentence.root, "", "")]
    while waiting:
        word, branch, trunk = waiting.pop()
        features = " ".join(f"{name}={value}" for name, value in word.features.items())
        rows.append([branch + word.form, word.relation, word.lemma, word.upos, word.xpos, features])
        for child in reversed(word.children):
            is_last = child is word.children[-1]
            waiting.append((child, trunk + ("└─ " if is_last else "├─ "), trunk + ("   " if is_last else "│  ")))
    return table(rows)


def show(lines: Iterable[str]) -> None:
    """Prints to standard output, with '?' for what its encoding lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    for line in lines:
        echo(line.encode(encoding, "replace").decode(encoding))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
