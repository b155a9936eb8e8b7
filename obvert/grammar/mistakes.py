"""Finds the line that a syntax error belongs to, and mends the text just enough for the parser to get past it."""

import re

from lark import UnexpectedInput, UnexpectedToken

from obvert.grammar.advice import Slip, describe, unclosed_bracket
from obvert.grammar.faults import Fault, Place, SourceFile
from obvert.grammar.keywords import CLAUSES
from obvert.grammar.outline import BLOCKS, Outline, first_word
from obvert.grammar.syntax import BROKEN


def diagnose_and_mend(error: UnexpectedInput, source: SourceFile, lines: list[str]) -> Fault:
    outline = Outline(lines)
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    line, column = min(max(error.line, 1), len(lines)) - 1, error.column - 1
    if at_end or not outline.code[line]:
        line = outline.line_before(len(lines) if at_end else line) or 0
        column = len(outline.code[line])
    for head, last in outline.unclosed.items():
        if last < line or (at_end and not _breaks_off(outline, last)):
            return _close_block(outline, source, lines, head, last)
    clause = outline.clause(line)
    earlier = outline.line_before(clause[0])
    if earlier is not None and (_breaks_off(outline, earlier) or _only_closes(outline, line)):
        clause, line, column = outline.clause(earlier), earlier, len(outline.code[earlier])
    code = "\n".join(outline.code[clause[0] : clause[-1] + 1])
    offset = sum(len(text) + 1 for text in outline.code[clause[0] : line]) + column
    is_open = _is_open(outline, clause[0])
    expected = getattr(error, "expected", None) or getattr(error, "allowed", None) or ()
    slip = describe(code, offset, outline.keyword(line) if is_open else None, expected)
    _set_aside(outline, lines, clause, is_open)
    return _placed(slip, code, source, clause[0])


def _placed(slip: Slip, code: str, source: SourceFile, first_line: int) -> Fault:
    before = code[: slip.offset].split("\n")
    place = Place(source, first_line + len(before), len(before[-1]) + 1, slip.length)
    return Fault(place, slip.message, slip.suggestion)


def _breaks_off(outline: Outline, line: int) -> bool:
    """The parser notices only on the next line that this one was unfinished."""
    if outline.keyword(line) in {"words", "antonyms"}:
        return False
    code = "\n".join(outline.code[number] for number in outline.clause(line))
    return bool(re.search(r"(?:[|=]|=>|\s(?:or|and))$", code[-4:])) or unclosed_bracket(code) is not None


def _only_closes(outline: Outline, line: int) -> bool:
    """A '}' that ends its block is never at fault itself."""
    return outline.code[line].strip() == "}" and _is_open(outline, line)


def _is_open(outline: Outline, line: int) -> bool:
    return sum(code.count("{") - code.count("}") for code in outline.code[outline.heads[line] : line]) > 0


def _close_block(outline: Outline, source: SourceFile, lines: list[str], head: int, last: int) -> Fault:
    lines[last] = lines[last][: len(outline.code[last])] + " }"
    opening = next((number for number in range(head, last + 1) if "{" in outline.code[number]), head)
    place = Place(source, opening + 1, max(outline.code[opening].find("{"), 0) + 1)
    return Fault(place, "This '{' is never closed.", f"Add a '}}' after line {last + 1}.")


def _set_aside(outline: Outline, lines: list[str], clause: list[int], is_open: bool) -> None:
    """Empties a clause, but keeps the block around it whole, so that the block's other faults are found too."""
    first, statement = clause[0], outline.statement(clause[0])
    code = " ".join(outline.code[number] for number in clause)
    rest = range(clause[-1] + 1, statement.stop)
    closes_later = any("}" in outline.code[number] for number in rest)
    for number in clause:
        lines[number] = ""
    if is_open:
        lines[first] = "}" if not closes_later and ("}" in code or not any(outline.code[n] for n in rest)) else ""
    elif first == statement.start and outline.keyword(first) in BLOCKS and any(outline.code[n] for n in rest):
        lines[first] = _plain_header(outline, first, code)
    else:
        for number in rest if "{" in code or first_word(code) in CLAUSES else ():
            lines[number] = ""


def _plain_header(outline: Outline, line: int, code: str) -> str:
    keyword, name = outline.keyword(line), outline.name(line)
    if keyword == "pattern":
        parameters = dict.fromkeys(re.findall(r"\w+", re.split(r"[){]", code.partition("(")[2])[0]))
        return f"pattern {name or BROKEN}({', '.join(parameters)}) {{"
    return f"{keyword} {name or ('' if keyword == 'antonyms' else BROKEN)} {{"
