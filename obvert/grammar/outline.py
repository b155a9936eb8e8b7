"""A rough reading of a file that may not parse: which statement, and which clause, each line belongs to."""

import re

from obvert.grammar.faults import closest
from obvert.grammar.keywords import CLAUSES, STATEMENTS

BLOCKS = ("rule", "pattern", "antonyms", "words")
_LISTING = ("words", "strategy")
_NOT_CODE = re.compile(r'"(?:[^"\\]|\\.)*+(")?|(?<=[=|])\s*+/(?:[^/\\]|\\.)++(/)|#.*')
_HEADER = re.compile(
    r"""\s*+(?: rule\s++[\w.-]++\s*+(?:\{|for\b|keeps\b|$) | pattern\s++[\w.-]++\s*+\( | antonyms\s*+[\w.-]*+\s*+\{
              | strategy\s++[\w.-]++\s*+(?:=|for\b) | words\s++[\w.-]++\s*+(?:\{|from\b|without\b)
              | import\s++[\w.-]++\s*+$ )""",
    re.VERBOSE,
)
_GOES_ON = re.compile(r"\s*+(?:(?:or|and|because|if)\b|=>|[|{)\]])")
_BREAKS_OFF = re.compile(r"(?:[,|(=]|=>|\b(?:or|and))$")


def code_of(line: str) -> str:
    """Without its comment, and with underscores for strings and regexes. An unclosed string keeps its quote."""

    def blanked(found: re.Match[str]) -> str:
        return "" if found[0][0] == "#" else ("_" if found.lastindex else '"').ljust(len(found[0]), "_")

    return _NOT_CODE.sub(blanked, line).rstrip()


def first_word(code: str) -> str:
    return next(re.finditer(r"\s*+(\w*+)", code))[1]


class Outline:
    """Lines count from 0 here. `heads` holds, for each line, the first line of its statement."""

    def __init__(self, lines: list[str]) -> None:
        self.code = [code_of(line) for line in lines]
        self.heads: list[int] = []
        self.unclosed: dict[int, int] = {}  # for the head of a block that has no '}', its last line
        self._keywords: dict[int, str] = {}
        head, last, inside = 0, -1, False
        for number, code in enumerate(self.code):
            if code and (last < 0 or self._starts_statement(number, last, head, inside)):
                if inside:
                    self.unclosed[head] = last
                head, inside = number, first_word(code) in BLOCKS[:3]
            if "{" in code or "}" in code:
                inside = code.rfind("{") > code.rfind("}")
            last = number if code else last
            self.heads.append(head)
        if inside:
            self.unclosed[head] = last

    def _starts_statement(self, number: int, last: int, head: int, inside: bool) -> bool:
        code = self.code[number]
        if _HEADER.match(code):
            return True
        if inside:
            stray = re.match(r"example\s.*=>|opposites\s.*<->", code)
            return bool(stray) and first_word(self.code[head]) in BLOCKS[1:]
        if code[0].isspace() and first_word(code) not in STATEMENTS and first_word(self.code[head]) in _LISTING:
            return False
        if first_word(code) in CLAUSES[:4] or code.lstrip()[0] == "}":
            return False  # the '{' is missing, or a '}' came too early
        return not self._continues(number, last)

    def _continues(self, number: int, last: int) -> bool:
        code = self.code[number]
        opens_clause = first_word(code) in (*CLAUSES, *STATEMENTS) or code.lstrip()[0] == "}"
        is_rest = code.count(")") > code.count("(") and not self.code[last].endswith("{")
        return bool(
            _GOES_ON.match(code) or (not opens_clause and (is_rest or _BREAKS_OFF.search(self.code[last][-4:])))
        )

    def keyword(self, line: int) -> str:
        """What kind of statement a line is part of, even if its first word is misspelt."""
        head = self.heads[line]
        if head not in self._keywords:
            word = first_word(self.code[head])
            self._keywords[head] = word if word in STATEMENTS else closest(word, STATEMENTS) or ""
        return self._keywords[head]

    def name(self, line: int) -> str:
        """The name that a line's statement defines."""
        found = re.match(r"\s*+\w++\s++(\w++(?:[-.]\w++)*+)", self.code[self.heads[line]])
        return found[1] if found else ""

    def statement(self, line: int) -> range:
        head, end = self.heads[line], line + 1
        while end < len(self.heads) and self.heads[end] == head:
            end += 1
        return range(head, end)

    def clause(self, line: int) -> list[int]:
        """The lines that are read as one with this one. In a list of words, each line stands alone."""
        if self.keyword(line) == "strategy":
            return [number for number in self.statement(line) if self.code[number] or number == line]
        listing = self.keyword(line) in {"words", "antonyms"}
        lines: list[int] = []
        for number in (number for number in self.statement(line) if self.code[number] or number == line):
            code = self.code[number].lstrip()
            if not (lines and code and (code[0] == "{" if listing else self._continues(number, lines[-1]))):
                if number > line:
                    break
                lines = []
            lines.append(number)
        return lines

    def line_before(self, line: int) -> int | None:
        return next((number for number in range(line - 1, -1, -1) if self.code[number]), None)
