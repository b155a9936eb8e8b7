"""Explains a syntax error, and mends the text just enough for the parser to get past it."""

import re

from lark import UnexpectedInput, UnexpectedToken

from obvert.grammar.faults import Fault, Place, SourceFile, suggest
from obvert.grammar.syntax import BROKEN

STATEMENTS = ("import", "opposites", "antonyms", "words", "pattern", "rule", "strategy", "example")
CLAUSES = ("match", "require", "unless", "rewrite", "example", "opposites")
_FORMS = {
    "import": 'import PACK, or import "FILE.rules"',
    "opposites": 'opposites A <-> B, with quotes round a label such as ">" or "is broken"',
    "antonyms": "antonyms { WORD <-> WORD }, a pair on each line",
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
_SLIPS = (
    (r"[“”]", "These are curly quotes.", 'Use straight ones: "'),
    (r"==", "There is no '=='.", "Compare with a single '='."),
    (r"&&|\|\||&", "There is no such operator.", "Write 'and' or 'or'. Inside brackets, use ',' and '|'."),
    (r"^\s*(//|--)", "This is not a comment.", "A comment starts with '#'."),
    (r"<=>|<-+->|↔", "This is not the sign for opposites.", "Write '<->'."),
    (r"\[[^\]]*=[^\]]*?\b(or)\b", "'or' can't stand inside brackets.", "Separate alternatives with '|'."),
)
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*+"|(?<=[=|])\s*+/(?:[^/\\]|\\.)++/|#.*')
_HEADER = re.compile(r"\s*(?:(?:rule|pattern|strategy|import|words)\s+[\w\"](?!.*->.*)|antonyms\s*\w*\s*\{)")
_CLOSERS = {"[": "]", "(": ")"}


def diagnose_and_mend(error: UnexpectedInput, source: SourceFile, lines: list[str]) -> Fault:
    number = min(max(error.line, 1), len(lines))
    code = [_STRING_OR_COMMENT.sub(_blanked, line) for line in lines]
    at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    opened = _open_block(code if at_end else code[: number - 1])
    if opened and (at_end or _HEADER.match(code[number - 1])):
        last = max(i for i in range(len(code) if at_end else number - 1) if code[i].strip())
        lines[last] = lines[last][: len(code[last].rstrip())] + " }"
        place = Place(source, opened, code[opened - 1].rindex("{") + 1)
        return Fault(place, "This '{' is never closed.", f"Add a '}}' after line {last + 1}.")
    column = error.column
    earlier = max((i + 1 for i in range(number - 1) if code[i].strip()), default=0)
    if (
        earlier
        and (not code[number - 1].strip() or re.search(r"(?:[,|(=]|=>|\b(?:or|and))\s*$", code[earlier - 1]))
        and (not code[number - 1][: column - 1].strip())
    ):
        number, column = earlier, len(code[earlier - 1].rstrip()) + 1  # that line broke off
    elif earlier and code[number - 1].lstrip().startswith("{") and not code[number - 1][: column - 1].strip():
        number, column = earlier, len(code[earlier - 1].rstrip()) + 1
    if at_end:
        column = len(code[number - 1].rstrip()) + 1
    block = code[opened - 1].split()[0].split("{")[0] if opened and opened < number else ""
    fault = _explain(Place(source, number, column), code[number - 1], block)
    _set_aside(lines, code, number - 1, block)
    return fault


def _blanked(found: re.Match[str]) -> str:
    return "" if found[0].startswith("#") else "_" * len(found[0])


def _open_block(code: list[str]) -> int | None:
    opened = None
    for number, line in enumerate(code, 1):
        if "{" in line or "}" in line:
            opened = number if line.rfind("{") > line.rfind("}") else None
    return opened


def _explain(place: Place, code: str, block: str) -> Fault:
    def at(index: int, length: int = 1) -> Place:
        return place._replace(column=index + 1, length=length)

    for pattern, message, suggestion in _SLIPS:
        if slip := re.search(pattern, code):
            start, end = slip.span(slip.lastindex or 0)
            return Fault(at(start, end - start), message, suggestion)
    if '"' in code:
        return Fault(at(code.index('"')), "This quote is never closed.", 'Add a " at the end of the text.')
    found = re.match(r"\w+|[^\w\s]+", code[place.column - 1 :])
    for opener, closer in _CLOSERS.items():
        if code.count(opener) > code.count(closer) and not code.rstrip().endswith((",", "|")):
            depth = [code.count(opener, 0, i) - code.count(closer, 0, i) for i in range(len(code) + 1)]
            unclosed = next(i for i, sign in enumerate(code) if sign == opener and min(depth[i + 1 :]) > depth[i])
            return Fault(at(unclosed), f"This '{opener}' is never closed.", f"Add a '{closer}'.")
    first = re.match(r"\s*(\w*)", code)
    assert first
    keywords = {"": STATEMENTS, "rule": CLAUSES}.get(block)
    if keywords and first[1] and first[1] not in keywords:
        where = "inside a rule" if block else "outside a rule"
        advice = (
            "Is the rule's '{' missing, or its '}' too early?" if first[1] in CLAUSES else suggest(first[1], keywords)
        )
        return Fault(at(first.start(1), len(first[1])), f"A line {where} can't start with '{first[1]}'.", advice)
    form = _FORMS.get(first[1] if keywords else block)
    advice = f"Write it like this: {form}" if form else "Remove it."
    if not found:
        missing = "{" if not block and first[1] in {"rule", "pattern", "antonyms"} and "{" not in code else ""
        return Fault(place, "A '{' is missing here." if missing else "The line ends too soon.", advice)
    return Fault(place._replace(length=len(found[0])), f"'{found[0]}' doesn't belong here.", advice)


def _set_aside(lines: list[str], code: list[str], index: int, block: str) -> None:
    """Empties a line, but keeps its braces and the name that it defines, so that one slip gives one fault."""
    line = code[index]
    keyword, name = [*re.findall(r"[\w-]+", line), "", ""][:2]
    following = next((text.split()[0] for text in code[index + 1 :] if text.strip()), "")
    mended = "}" if block and "}" in line else ""
    if not block and keyword == "strategy":
        mended = f"strategy {name or BROKEN} = {BROKEN}"
    elif not block and ("{" in line or keyword in {"rule", "pattern", "antonyms", "words"}):
        if keyword not in STATEMENTS:
            keyword = (
                "rule"
                if following in CLAUSES
                else "antonyms"
                if "<->" in "".join(code[index : index + 2])
                else "pattern"
            )
        opens = "}" not in line and ("{" in line or keyword != "words")
        parameters = f"({', '.join(re.findall(r'[A-Za-z_]+', line.partition('(')[2]))})" if keyword == "pattern" else ""
        mended = f"{keyword} {name or BROKEN}{parameters}{'' if following == '{' else ' {'}{'' if opens else '}'}"
    lines[index] = mended if mended != lines[index] else ""
    for after in range(index + 1, len(lines)):
        if not re.match(r"\s*(?:(?:or|and|because|if)\b|=>|[|)\]])", code[after]) and not (
            code[after - 1].rstrip().endswith((",", "(", "|"))
            and code[after].split()[:1] not in [[k] for k in (*CLAUSES, *STATEMENTS, "}")]
        ):
            break
        lines[after] = ""
