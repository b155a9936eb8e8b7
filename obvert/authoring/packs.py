"""Lists and prints the shipped packs."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from obvert.errors import ObvertError
from obvert.grammar.faults import suggest
from obvert.rules import FOLDER, pack_names


def summaries() -> Iterator[tuple[str, str]]:
    """Each pack's name, and the first sentence of its opening comment."""
    for name in pack_names():
        lines = (FOLDER / f"{name}.rules").read_text("utf-8").splitlines()
        comment = " ".join(line.lstrip("# ") for line in takewhile(lambda line: line.startswith("#"), lines))
        yield name, re.split(r"(?<=\.) (?=[A-Z])", comment)[0]


def file_names() -> list[str]:
    """The packs, then the files that they are made of, as their imports name them."""
    parts = (path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/**/*") if path.suffix in {".rules", ".txt"})
    return [*pack_names(), *sorted(parts)]


def source_of(name: str, coloured: bool = False) -> str:
    found = next(
        (known for known in file_names() if name in {known, f"{known}.rules", known.removesuffix(".rules")}), None
    )
    if found is None:
        raise ObvertError(f"There is no pack '{name}'. {suggest(name, file_names())}")
    source = Path(FOLDER, f"{found}.rules" if found in pack_names() else found).read_text("utf-8")
    if not coloured:
        return source
    from pygments import highlight
    from pygments.formatters import TerminalFormatter

    from obvert.grammar.highlight import RulesLexer

    return highlight(source, RulesLexer(), TerminalFormatter())
