"""A Pygments lexer for .rules files."""

from typing import Any, ClassVar

from pygments.lexer import RegexLexer, bygroups, default, include, words
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

from obvert.grammar.keywords import ACTIONS, CLAUSES, OTHERS, STATEMENTS

_WORD = r"[\w'’][\w'’$]*(?:[-.]\w[\w'’]*)*"
_END = r"(?![\w'’]|[-.]\w)"


class RulesLexer(RegexLexer):
    name = "Obvert rules"
    aliases: ClassVar[list[str]] = ["obvert", "rules"]
    filenames: ClassVar[list[str]] = ["*.rules"]
    mimetypes: ClassVar[list[str]] = ["text/x-obvert"]

    tokens: ClassVar[dict[str, list[Any]]] = {
        "common": [(r"\s+", Whitespace), (r"#.*", Comment.Single), (r'"(?:[^"\\\n]|\\.)*"?', String.Double)],
        "root": [
            include("common"),
            (rf"(rule|pattern|strategy)([ \t]+)({_WORD})", bygroups(Keyword.Declaration, Whitespace, Name.Function)),
            (r"(?:antonyms|words)\b(?=[^\n{#\"]*\{)", Keyword.Declaration, "list header"),
            (words(STATEMENTS + CLAUSES, suffix=_END), Keyword),
            (rf"(?:first|all|then)(?=\s*\()|root{_END}", Name.Builtin),
            (rf"{_WORD}(?=\s*:)", Name.Variable),
            (words(ACTIONS + OTHERS, suffix=_END), Keyword.Pseudo),
            (rf"{_WORD}(?=\()", Name.Function),
            (r"<->|=>|-[\w:| ]*[*+]?->|<-(?:[\w:| ]*[*+]?-)?|->|[=|]", Operator),
            (r"\[", Punctuation, "tests"),
            (rf"\d+{_END}", Number.Integer),
            (_WORD, Name),
            (r"[{}(),:;]", Punctuation),
        ],
        "list header": [
            include("common"),
            (rf"without{_END}", Keyword.Pseudo),
            (_WORD, Name.Function),
            (r"\{", Punctuation, ("#pop", "list")),
            default("#pop"),
        ],
        # Among a list's words and a test's values, "not" and "after" are no keywords.
        "list": [
            include("common"),
            (r"<->|->|\|", Operator),
            (_WORD, Text),
            (r"[,;]", Punctuation),
            (r"\}", Punctuation, "#pop"),
        ],
        "tests": [
            include("common"),
            (rf"{_WORD}(?=\s*!?=|\s+(?:not\s+)?in\s)", Name.Attribute, "values"),
            (rf"and{_END}", Keyword.Pseudo),
            (r",", Punctuation),
            (r"\]", Punctuation, "#pop"),
            default("#pop"),
        ],
        "values": [
            include("common"),
            (r"!?=|\||(?:not\s+)?in\b", Operator, "value"),
            default("#pop"),
        ],
        "value": [
            (r"\s+", Whitespace),
            (r"#.*", Comment.Single),
            (r'"(?:[^"\\\n]|\\.)*"?', String.Double, "#pop"),
            (r"/(?:[^/\\\n]|\\.)+/i?", String.Regex, "#pop"),
            (rf"{_WORD}(?::\w+)?", Name.Constant, "#pop"),
            default("#pop"),
        ],
    }
