"""Reads and writes the CoNLL-U format. Each text is a document, so that its sentences and spacing can be restored."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from obvert.engine.parsers.tokens import Analysis
from obvert.engine.tree import Sentence
from obvert.errors import DataError

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_BREAK = re.compile("[\t-\r\x1c-\x1e\x85\u2028\u2029]")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")


class Written(NamedTuple):
    """A token as the file has it: its form, the spacing before and after it, and its words."""

    before: str
    form: str
    after: str | None  # None where the file doesn't say
    words: tuple[Analysis, ...]


class Block(NamedTuple):
    starts_text: bool
    tokens: tuple[Written, ...]


def write_text(number: int, text: str, sentences: Sequence[Sentence]) -> str:
    """One text's sentences. Offsets count characters from the start of the text."""
    lines = [f"# newdoc id = {number}"]
    starts = iter([word.start for sentence in sentences for word in sentence.words][1:])
    for place, sentence in enumerate(sentences, 1):
        lines += [f"# sent_id = {number}-{place}", f"# text = {_BREAK.sub(' ', str(sentence))}"]
        for word in sentence.words:
            following = next(starts, None)
            after = text[word.end : following]
            misc = ["SpaceAfter=No"] if not after and following else []
            if after not in ("", " " if following else ""):
                misc.append(f"SpacesAfter={_escaped(after)}")
            if word.start and word is sentences[0].words[0]:
                misc.append(f"SpacesBefore={_escaped(text[: word.start])}")
            columns = (
                word.index + 1, word.form, word.lemma, word.upos, word.xpos,
                "|".join(f"{name}={word.features[name]}" for name in sorted(word.features, key=str.lower)),
                word.head.index + 1 if word.head else "0", word.relation, "",
                "|".join([*misc, f"start_char={word.start}", f"end_char={word.end}"]),
            )  # fmt: skip
            lines.append("\t".join(_BREAK.sub(" ", str(column)) or "_" for column in columns))
        lines.append("")
    return "\n".join(lines) + "\n" if sentences else ""


def _escaped(spacing: str) -> str:
    return "".join(_ESCAPES.get(one) or (one if one.isprintable() else f"\\u{ord(one):04X}") for one in spacing)


def _unescaped(spacing: str) -> str:
    return re.sub(
        r"\\u([0-9A-F]{4})|\\.",
        lambda code: chr(int(code[1], 16)) if code[1] else _UNESCAPES.get(code[0], code[0]),
        spacing,
    )


def read_blocks(lines: Iterable[str], name: str) -> Iterator[Block]:
    """The sentences of a file. Anything that isn't a tree is an error that names its line."""
    rows: list[tuple[int, list[str]]] = []
    starts_text = False
    for number, line in enumerate(chain(lines, [""]), 1):
        line = line.strip(" \t\r\n\ufeff")
        if line.startswith("#"):
            starts_text |= bool(re.match(r"#\s*new(doc|par)\b", line))
        elif line:
            rows.append((number, line.split("\t")))
        elif rows:
            yield Block(starts_text, _tokens(rows, name))
            rows, starts_text = [], False


def _tokens(rows: list[tuple[int, list[str]]], name: str) -> tuple[Written, ...]:
    spans: list[tuple[list[str], int, int]] = []
    words: list[Analysis] = []
    for line, columns in rows:
        if len(columns) != 10:
            raise DataError(f"{name}, line {line}: a CoNLL-U line has 10 columns between tabs, not {len(columns)}.")
        place = _ID.fullmatch(columns[0])
        if place and place[2] == ".":
            continue
        if not place or not len(words) + 1 == int(place[1]) <= int(place[3] or place[1]):
            raise DataError(f"{name}, line {line}: expected word {len(words) + 1}, but found '{columns[0][:20]}'.")
        if not spans or spans[-1][2] <= len(words):
            spans.append((columns, len(words), int(place[3] or place[1])))
        if not place[2]:
            if not re.fullmatch("[0-9]{1,9}", columns[6]) or "_" in (columns[3], columns[4], columns[7]):
                raise DataError(f"{name}, line {line}: rules need each word's UPOS, XPOS (Penn tag), HEAD and DEPREL.")
            form, lemma, upos, xpos, features, _, relation = map(sys.intern, columns[1:8])
            words.append(Analysis(form, lemma, upos, xpos, features, int(columns[6]), relation))
    if not words or spans[-1][2] > len(words) or not _is_tree([word.head for word in words]):
        raise DataError(f"{name}, line {rows[0][0]}: this sentence is not one whole tree with one root.")
    return tuple(_written(columns, tuple(words[first:last])) for columns, first, last in spans)


def _written(columns: list[str], words: tuple[Analysis, ...]) -> Written:
    misc = dict(pair.split("=", 1) for pair in columns[9].split("|") if pair.startswith("Space") and "=" in pair)
    after = "" if misc.get("SpaceAfter") == "No" else misc.get("SpacesAfter")
    return Written(_unescaped(misc.get("SpacesBefore", "")), sys.intern(columns[1]), after and _unescaped(after), words)


def _is_tree(heads: list[int]) -> bool:
    children: dict[int, list[int]] = {}
    for word, head in enumerate(heads, 1):
        children.setdefault(head, []).append(word)
    reached = [0]
    for word in reached:
        reached += children.get(word, ())
    return heads.count(0) == 1 and len(reached) == len(heads) + 1
