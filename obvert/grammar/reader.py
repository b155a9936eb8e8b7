"""Parses a .rules file. After a syntax error it sets that line aside and reads on, so that all faults show at once."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from lark import Lark, UnexpectedInput

from obvert.grammar.builder import SOURCE, Builder
from obvert.grammar.faults import Fault, SourceFile
from obvert.grammar.syntax import Statement

MOST_SYNTAX_ERRORS = 100
_MOST_REREAD = 5_000_000  # characters: the file is parsed again after each error
_GRAMMAR = Path(__file__).with_name("rules.lark")


class Reading(NamedTuple):
    statements: list[Statement]
    faults: list[Fault]


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR.read_text("utf-8"), parser="lalr", transformer=Builder())


def read(source: SourceFile) -> Reading:
    SOURCE.set(source)
    lines = source.text.split("\n")
    faults: list[Fault] = []
    while len(faults) < MOST_SYNTAX_ERRORS and len(faults) * len(source.text) <= _MOST_REREAD:
        try:
            statements: list[Statement] = _parser().parse("\n".join(lines) + "\n")  # type: ignore[assignment]
        except UnexpectedInput as error:
            from obvert.grammar.mistakes import diagnose_and_mend

            faults.append(diagnose_and_mend(error, source, lines))
        else:
            return Reading(statements, faults)
    stop = max(fault.place for fault in faults)
    return Reading(
        [],
        [*faults, Fault(stop, "Too many syntax errors to read on.", "Mend those above first. Is this a .rules file?")],
    )
