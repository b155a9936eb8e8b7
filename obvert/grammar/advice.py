"""Says what is wrong with a clause that does not parse, and how to write it."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from obvert.grammar.faults import closest, suggest
from obvert.grammar.keywords import CLAUSES, KEYWORDS, STATEMENTS
from obvert.grammar.outline import BLOCKS, first_word

_FORMS = {
    "import": 'import PACK, or import "FILE.rules"',
    "opposites": 'opposites A <-> B, with quotes round a label such as ">" or "is broken"',
    "antonyms": 'antonyms { WORD <-> WORD }, a pair on each line, with quotes round a sign such as ">"',
    "words": 'words NAME { WORD "A PHRASE" }, or words NAME from "FILE"',
    "pattern": "pattern NAME(word) { word -obj-> [lemma = door] }",
    "rule": "rule NAME { … }, rule NAME for LABEL, LABEL { … }, or rule NAME keeps label { … }",
    "strategy": "strategy main = first(RULE, all(RULE, RULE))",
    "example": 'example "TEXT" => "OUTPUT", or example "TEXT" => none',
    "match": "match verb: root -obj-> thing: [upos = NOUN, lemma != door]",
    "require": 'require verb -obj-> [lemma = door | window] because "REASON"',
    "unless": 'unless verb -nsubj-> [lemma = nobody] because "REASON"',
    "rewrite": "rewrite insert neg on NAME, remove neg from NAME, swap NAME with antonym, "
    'replace NAME with "TEXT", insert "TEXT" before NAME, or delete NAME',
}
# The first group, if there is one, is what the caret marks.
_KNOWN_SLIPS = (
    (r"[“”„‘]", "These are curly quotes.", 'Use straight ones: "'),
    (r'"', "This quote is never closed.", 'Add a " at the end of the text, on the same line.'),
    (r"(?:\b(?:example|because|with|insert|from)|=>)\s++(')", "Text goes in double quotes.", "Write \" in place of '."),
    (r"^\s*+rule\s++(for|keeps|\{)(?![\w.-])", "This rule has no name.", "Write one after 'rule'."),
    (r"==", "There is no '=='.", "Compare with a single '='."),
    (r"&&|\|\||&", "There is no such operator.", "Write 'and' or 'or'. Inside brackets, use ',' and '|'."),
    (r"(?<!\S)(//|/\*|--(?=\s))", "This is not a comment.", "A comment starts with '#'."),
    (r"<=>|<--+>|↔|<–>", "This is not the sign for opposites.", "Write '<->'."),
    (r"(?<=\s)(?:-[\w:|]++(?:>|-(?!>))|[–—]\w++|→)", "This is not an arc.", "Write an arc like this: -nsubj->"),
    (r"=[^\[\]=]{1,200}?\s(or)\s[^\[\]]{1,200}\]", "'or' can't stand inside brackets.", "Write '|' between values."),
    (r"=\s*+\w++\s*+(,)\s*+\w++\s*+[,\]]", "A comma starts another test.", "Write '|' between values."),
    (r"\[\s*+(\w++)\s*+[\]|]", "A test needs an attribute and a value.", "Write [upos = ADJ] or [lemma = door]."),
    (r"=\s*+(/)[^/]*+$", "This regex is never closed.", "Add a / at its end."),
    (
        r"(?<=\s)(not|at|exactly|every|optional|leftmost|another)\s*+:",
        "This word is part of the language, so it can't be a name.",
        "Choose another name.",
    ),
)
_CLOSERS = {"[": "]", "(": ")"}


class Slip(NamedTuple):
    offset: int
    length: int
    message: str
    suggestion: str


def describe(code: str, offset: int, block: str | None, expected: Iterable[str]) -> Slip:
    """The parser stopped at `offset` and wanted one of the `expected` tokens. `block` is the one that is open."""
    found = re.match(r"\w+|[-<=>!]+|\S", code[offset:])
    if found and not found[0].isprintable():
        name = unicodedata.name(found[0], "control character").lower()
        return Slip(offset, 1, f"There is an invisible character here: U+{ord(found[0]):04X}, {name}.", "Delete it.")
    for pattern, message, suggestion in _KNOWN_SLIPS:
        if slip := re.search(pattern, code):
            start, end = slip.span(slip.lastindex or 0)
            return Slip(start, end - start, message, suggestion)
    if (opening := unclosed_bracket(code)) is not None:
        return Slip(opening, 1, f"This '{code[opening]}' is never closed.", f"Add a '{_CLOSERS[code[opening]]}'.")
    word = first_word(code)
    openers = {None: STATEMENTS, "rule": CLAUSES}.get(block)
    if openers and word and word not in openers:
        return _wrong_opening(code, word, openers)
    form = _FORMS.get(word if openers else block or "")
    advice = f"Write it like this: {form}" if form else "Remove it."
    if block is None and word in BLOCKS and "{" not in code and not found:
        return Slip(offset, 1, "A '{' is missing here.", advice)
    if not found:
        return Slip(offset, 1, "The line ends too soon.", advice)
    keywords = KEYWORDS.intersection(map(str.lower, expected))
    if meant := closest(found[0], keywords) or (len(keywords) == 1 == len({*expected}) and min(keywords)):
        advice = f"Did you mean '{meant}'?"
    shown = f"'{found[0]}'" if found[0].strip("_") else "This text"
    return Slip(offset, len(found[0]), f"{shown} doesn't belong here.", advice)


def _wrong_opening(code: str, word: str, openers: tuple[str, ...]) -> Slip:
    inside = openers is CLAUSES
    advice = "Is the rule's '{' missing, or its '}' too early?" if word in CLAUSES else suggest(word, openers)
    if inside and word in KEYWORDS:
        advice = (
            "Move it out of the rule." if word in STATEMENTS else f"Start the line with one of: {', '.join(openers)}."
        )
    message = f"A line {'inside' if inside else 'outside'} a rule can't start with '{word}'."
    return Slip(code.index(word), len(word), message, advice)


def unclosed_bracket(code: str) -> int | None:
    waiting: list[int] = []
    for bracket in re.finditer(r"[\[\]()]", code):
        innermost = code[waiting[-1]] if waiting else None
        if innermost == "[" and bracket[0] != "]":
            break  # nothing nests inside square brackets
        if bracket[0] in _CLOSERS:
            waiting.append(bracket.start())
        elif innermost and _CLOSERS[innermost] == bracket[0]:
            waiting.pop()
    return waiting[-1] if waiting else None
