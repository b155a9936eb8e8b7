"""Builds the syntax tree as Lark parses. Each method is named after a rule of the grammar."""

import re
from contextvars import ContextVar
from typing import Any

from lark import Token, Transformer

from obvert.grammar import syntax
from obvert.grammar.faults import Place, SourceFile
from obvert.grammar.syntax import Action, Node, Text

SOURCE: ContextVar[SourceFile] = ContextVar("source")
Parts = list[Any]


def _text(value: str, token: Any, kind: type[Text] = Text) -> Text:
    text = kind(value)
    text.place = Place(SOURCE.get(), token.line, token.column, len(token))
    return text


class Builder(Transformer):
    start = names = labels = phrases = expected = texts = list

    def word(self, parts: list[Token]) -> Text:
        return _text(parts[0], parts[0])

    def value(self, parts: list[Token]) -> Text:
        return _text(":".join(parts), parts[0])

    def string(self, parts: list[Token]) -> Text:
        text = _text(re.sub(r'\\(["\\n])', lambda escape: escape[1].replace("n", "\n"), parts[0][1:-1]), parts[0])
        text.quoted = True
        return text

    def regex(self, parts: list[Token]) -> Text:
        return _text(parts[0], parts[0], syntax.Regex)

    def phrase(self, parts: list[Text]) -> Text:
        text = Text(" ".join(parts))
        text.place = parts[0].place._replace(length=parts[-1].place.column + len(parts[-1]) - parts[0].place.column)
        return text

    def import_(self, parts: Parts) -> syntax.Import:
        return syntax.Import(*parts)

    def opposites(self, parts: Parts) -> syntax.Opposites:
        return syntax.Opposites(parts[0], parts[1], parts[2] or [])

    def antonyms(self, parts: Parts) -> syntax.Antonyms:
        return syntax.Antonyms(parts[0], [pair for line in parts[1:] for pair in line])

    def one_way(self, parts: Parts) -> list[tuple[Text, Text | None]]:
        return [
            (word, None if other == "none" and not other.quoted else other) for word in parts[0] for other in parts[2]
        ]

    def both_ways(self, parts: Parts) -> list[tuple[Text, Text]]:
        return [(word, other) for left, right in (parts, parts[::-1]) for word in left for other in right]

    def listed_words(self, parts: Parts) -> syntax.Words:
        return syntax.Words(parts[0], bool(parts[1]), parts[2:])

    def file_words(self, parts: Parts) -> syntax.Words:
        return syntax.Words(parts[0], bool(parts[1]), [], parts[2])

    def pattern(self, parts: Parts) -> syntax.Pattern:
        return syntax.Pattern(parts[0], parts[1] or [], syntax.AllOf(parts[2:]))

    def strategy(self, parts: Parts) -> syntax.Strategy:
        return syntax.Strategy(parts[0], parts[1] or [], parts[2])

    def plan(self, parts: Parts) -> syntax.Combination:
        return syntax.Combination(parts[0], parts[1:])

    def example(self, parts: Parts) -> syntax.Example:
        return syntax.Example(parts[0], parts[1], parts[2], parts[3] if len(parts) > 3 else [])

    def rule(self, parts: Parts) -> syntax.Rule:
        return syntax.Rule(parts[0], parts[1] or [], bool(parts[2]), parts[3:])

    def bound(self, parts: list[Token]) -> str:
        return " ".join(parts)

    keeps = bound

    def match(self, parts: Parts) -> syntax.Match:
        return syntax.Match(self.word(parts), parts[1] and self.word(parts[1:]), parts[2])

    def guard(self, parts: Parts) -> syntax.Guard:
        return syntax.Guard(self.word(parts), *parts[1:])

    def rewrite(self, parts: Parts) -> syntax.Rewrite:
        return syntax.Rewrite(self.word(parts), *parts[1:])

    def __default__(self, name: str, parts: Parts, meta: Any) -> Any:
        """The actions that have only targets."""
        return super().__default__(name, parts, meta) if name.startswith("_") else Action(str(name), parts, [])

    def swap_antonym(self, parts: Parts) -> Action:
        return Action("swap_antonym", parts[:1], [], parts[1])

    def replace(self, parts: Parts) -> Action:
        return Action("replace_exactly" if parts[1] else "replace", parts[:1], parts[2])

    def insert(self, parts: Parts) -> Action:
        return Action(f"insert_{parts[1]}", parts[2:], parts[0])

    def target(self, parts: Parts) -> syntax.Target:
        return syntax.Target(parts[1], bool(parts[0]))

    def any_of(self, parts: Parts) -> syntax.Condition:
        return syntax.AnyOf(parts) if len(parts) > 1 else parts[0]

    def all_of(self, parts: Parts) -> syntax.Condition:
        return syntax.AllOf(parts) if len(parts) > 1 else parts[0]

    def negation(self, parts: Parts) -> syntax.Not:
        return syntax.Not(*parts)

    def call(self, parts: Parts) -> syntax.Call:
        return syntax.Call(parts[0], parts[1] or [])

    def count(self, parts: Parts) -> syntax.Count:
        return syntax.Count(*parts)

    def chain(self, parts: Parts) -> syntax.Chain:
        return syntax.Chain(parts[::2], parts[1::2])

    def link(self, parts: list[Token]) -> syntax.Link:
        place = self.word(parts).place
        if parts[0].type not in {"ARROW", "ARC", "PARENT_ARC"}:
            return syntax.Link(place, " ".join(parts).replace("next", "next to"), [])
        relations = []
        for name in re.finditer(r"[\w:]+", parts[0]):
            relations.append(Text(name[0]))
            relations[-1].place = place._replace(column=place.column + name.start(), length=len(name[0]))
        repeat = "".join(sign for sign in parts[0] if sign in "*+")
        return syntax.Link(place, "parent" if parts[0].type == "PARENT_ARC" else "child", relations, repeat)

    def alias(self, parts: Parts) -> Node:
        return Node(parts[0].place, parts[0], parts[1], parts[2][1] if parts[2] else [])

    def named(self, parts: Parts) -> Node:
        return Node(parts[0].place, parts[0], None, parts[2][1], bool(parts[1]))

    def known(self, parts: Parts) -> Node:
        return Node(parts[0].place, None, parts[0], parts[1][1] if parts[1] else [])

    def anonymous(self, parts: Parts) -> Node:
        return Node(parts[1][0], None, None, parts[1][1], bool(parts[0]))

    def tests(self, parts: Parts) -> tuple[Place, list[syntax.Test]]:
        return self.word(parts).place, parts[1:]

    def comparison(self, parts: Parts) -> syntax.Test:
        return syntax.Test(parts[0], parts[2:], parts[1] == "!=", in_lists=False)

    def membership(self, parts: Parts) -> syntax.Test:
        return syntax.Test(parts[0], parts[2:], bool(parts[1]), in_lists=True)
