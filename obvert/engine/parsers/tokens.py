"""Turns another parser's tokens into a tree whose words are spans of the text, as the embedded parser's are."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from obvert.engine.lexicon.forms import lemma_of
from obvert.engine.parsers.atoms import normalise
from obvert.engine.tree import Sentence, Word

_CLITIC = re.compile(r"(?:n\W?t|not|['’‘`´ʼ]\w+)$", re.IGNORECASE)


class Analysis(NamedTuple):
    """The CoNLL-U columns that rules can see. "_" is a value that was left out."""

    form: str
    lemma: str
    upos: str
    xpos: str
    features: str
    head: int
    relation: str


class Token(NamedTuple):
    """A span of the text, and its words: more than one for a contraction."""

    start: int
    end: int
    words: tuple[Analysis, ...]


def build_sentence(text: str, tokens: Iterable[Token]) -> Sentence | None:
    """None if a token has more words than characters, since no edit could then be placed."""
    words, heads = [], []
    for start, end, analyses in tokens:
        if end - start < len(analyses):
            return None
        for analysis, size in zip(analyses, _shares(text[start:end], analyses), strict=True):
            form = text[start : start + size]
            _, lemma, upos, xpos, features, head, relation = analysis
            lemma = lemma_of(normalise(form), upos, xpos) if lemma == "_" else lemma.lower()
            words.append(Word(form, start, start + size, lemma, upos, xpos, _features(features), relation))
            heads.append(head)
            start += size
    return Sentence(text, words, heads)


def _shares(token: str, words: tuple[Analysis, ...]) -> list[int]:
    """How many of a token's characters go to each word: "won't", expanded to "will not", is cut as "wo" "n't"."""
    if len(words) == 1:
        return [len(token)]
    if "".join(word.form for word in words).lower() == token.lower() and len(token) == len(token.lower()):
        return [len(word.form) for word in words]
    size = len(clitic[0]) if (clitic := _CLITIC.search(token)) else len(words[-1].form)
    size = min(max(size, 1), len(token) - len(words) + 1)
    return [*_shares(token[:-size], words[:-1]), size]


@lru_cache(maxsize=4096)
def _features(column: str) -> Mapping[str, str]:
    return MappingProxyType(dict(pair.split("=", 1) for pair in column.split("|") if "=" in pair))
