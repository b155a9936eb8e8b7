"""Trees that were made elsewhere. A text is found in the file by its characters, whatever the order or spacing."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from obvert.decoding import open_text
from obvert.engine.parsers import open_parser
from obvert.engine.parsers.conllu_format import Written, read_blocks
from obvert.engine.parsers.tokens import Token, build_sentence
from obvert.engine.tree import Sentence
from obvert.errors import DataError

Passage = tuple[tuple[Written, ...], ...]  # one sentence or several
_GAP = re.compile(r"[\s\u200b-\u200f\u2060\ufeff\x00-\x1f]*")


class ConlluParser:
    unparsed = "the text is not in the CoNLL-U file"

    def __init__(self, path: str | Path) -> None:
        documents: list[list[tuple[Written, ...]]] = []
        with open_text(path) as lines:
            for block in read_blocks(lines, str(path)):
                if block.starts_text or not documents:
                    documents.append([])
                documents[-1].append(block.tokens)
        if not documents:
            raise DataError(f"{path} holds no CoNLL-U sentences.")
        self.fingerprint = hashlib.sha256(repr(documents).encode()).hexdigest()
        passages = [tuple(document) for document in documents]
        passages += [(sentence,) for document in documents if len(document) > 1 for sentence in document]
        self._by_text: dict[str, Passage] = {}
        self._by_characters: dict[str, Passage] = {}
        for passage in passages:
            text = _spelt(passage)
            self._by_text.setdefault(text, passage)
            self._by_characters.setdefault(_squeezed(text), passage)
        self._sizes = sorted({len(key) for key, passage in self._by_characters.items() if key and len(passage) == 1})

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return [_placed(text, self._find(text)) for text in texts]

    def parse_rewritten(self, texts: Sequence[str]) -> list[list[Sentence]]:
        """For the second step of a `then`, whose sentences the file is unlikely to have."""
        parses = self.parse(texts)
        missing = [text for text, sentences in zip(texts, parses, strict=True) if not sentences]
        embedded = iter(open_parser().parse(missing) if missing else ())
        return [sentences or next(embedded) for sentences in parses]

    def _find(self, text: str) -> Passage:
        characters = _squeezed(text)
        return (
            self._by_text.get(text)
            or self._by_text.get(" ".join(text.split()))
            or self._by_characters.get(characters)
            or self._pieced_together(characters)
        )

    def _pieced_together(self, characters: str) -> Passage:
        """A file need not say which sentences make up a text."""
        reached: dict[int, Passage] = {0: ()}
        for start in range(len(characters)):
            for end in (start + size for size in self._sizes) if start in reached else ():
                if end > len(characters):
                    break
                if passage := self._by_characters.get(characters[start:end]):
                    reached.setdefault(end, reached[start] + passage)
        return reached.get(len(characters), ())


def _squeezed(text: str) -> str:
    return _GAP.sub("", text)


def _spelt(passage: Passage) -> str:
    tokens = [token for sentence in passage for token in sentence]
    text = "".join(token.before + token.form + (" " if token.after is None else token.after) for token in tokens)
    return text[:-1] if tokens[-1].after is None else text


def _placed(text: str, passage: Passage) -> list[Sentence]:
    sentences, end = [], 0
    for written in passage:
        tokens = []
        for token in written:
            start = text.find(token.form, end)
            if start < 0 or _squeezed(text[end:start]):  # the token itself is spaced differently
                pattern = _GAP.pattern.join(map(re.escape, _squeezed(token.form)))
                if not (found := re.compile(f"{_GAP.pattern}({pattern})").match(text, end)):
                    return []
                start, end = found.span(1)
            else:
                end = start + len(token.form)
            tokens.append(Token(start, end, token.words))
        if not (sentence := build_sentence(text, tokens)):
            return []
        sentences.append(sentence)
    return sentences
