"""The front of the engine: load rules, and flip texts with them."""

import copy
import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

from obvert.engine.classes import as_pairs
from obvert.engine.compiler import Program, overridden
from obvert.engine.english.swapping import wordnet_antonyms
from obvert.engine.jobs import Run
from obvert.engine.labels import label_key, pair_labels
from obvert.engine.parsers import Parser, open_parser
from obvert.engine.results import Result
from obvert.engine.sources import Sources, locate
from obvert.engine.texts import LONGEST_TEXT, parse_texts, results, start_parsing
from obvert.engine.vocabulary import key_of
from obvert.errors import DataError

__all__ = ["LONGEST_TEXT", "Reverser", "load", "loads"]

Pairs = Iterable[tuple[Any, Any]] | Mapping[Any, Any]
ParserSource = str | Path | Parser

_CHUNK_TEXTS = 1024
_CHUNK_CHARACTERS = 80_000


class Reverser:
    """Compiled rules with a parser. Make one with `load` or `loads`."""

    def __init__(
        self, program: Program, parser: ParserSource = "embedded", opposites: Pairs = (), seed: int = 0
    ) -> None:
        program.raise_errors()
        self.program, self.seed, self._parser = program, seed, parser
        self.name = program.module.name
        self.given_opposites: tuple[tuple[str, str], ...] = ()
        self._add_opposites(opposites)

    def _add_opposites(self, pairs: Pairs) -> None:
        given = [(str(first), str(second)) for first, second in as_pairs(pairs)]
        pair_labels(given)
        self.given_opposites = tuple(overridden(self.given_opposites, given))
        self._pairs = overridden(self.program.opposites, list(self.given_opposites))
        self._opposite_of = pair_labels(self._pairs)

    def with_opposites(self, pairs: Pairs) -> "Reverser":
        """A copy with more pairs of labels. They replace pairs that share a label with them."""
        other = copy.copy(self)
        other._add_opposites(pairs)
        return other

    @property
    def parser(self) -> Parser:
        return open_parser(self._parser) if isinstance(self._parser, str | Path) else self._parser

    @property
    def opposites(self) -> tuple[tuple[str, str], ...]:
        """Every declared pair of labels: the file's, its rules' and the caller's."""
        tables = [rule.opposites for rule in self.program.rules]
        of_rules = ((table[label_key(label)], label) for table in tables for label in table.values())
        return tuple({frozenset(pair): pair for pair in (*self._pairs, *of_rules)}.values())

    @property
    def opposite_words(self) -> frozenset[str]:
        return self.program.vocabulary.opposite_words

    @property
    def fingerprint(self) -> str:
        """Changes whenever the rules, the parser, the seed or Obvert's version does."""
        from importlib.metadata import version

        parser = getattr(self.parser, "fingerprint", type(self.parser).__name__)
        parts = (list(self.program.sources.texts.values()), self.given_opposites, parser, self.seed, version("obvert"))
        return hashlib.sha256(ascii(parts).encode()).hexdigest()

    def antonyms(self, lemma: str, upos: str) -> tuple[str, ...]:
        """The rules' antonyms of a word, or else WordNet's."""
        vocabulary = self.program.vocabulary
        declared = (vocabulary.table(name).entries.get(key_of(lemma)) for name in vocabulary.block_names)
        return tuple(next((found for found in declared if found is not None), wordnet_antonyms(lemma, upos)))

    def unswapped(self, texts: Iterable[str]) -> Counter[tuple[str, str]]:
        """How often each (lemma, UPOS) was to be swapped, but had no antonym."""
        counts: Counter[tuple[str, str]] = Counter()
        for _ in self._stream(((text, None) for text in texts), replace(self.run(), unswapped=counts)):
            pass
        return counts

    def run(self, keeping: bool = False) -> Run:
        return Run(self.parser, self._opposite_of, self.seed, keeping)

    def flip(self, text: str, label: object = None, *, keeping: bool = False) -> Result:
        """Reverses one text. With `keeping`, the outputs include rewordings that keep the label."""
        run = self.run(keeping)
        return next(results(self.program.main, [text], [label], parse_texts([_checked(text)], run), run))

    def flip_many(
        self, texts: Iterable[str], labels: Iterable[object] | None = None, *, keeping: bool = False
    ) -> Iterator[Result]:
        """One result for each text, lazily and in order. It is several times faster than a loop over `flip`."""
        if isinstance(texts, str):
            raise DataError("flip_many takes many texts. For one, use flip.")
        rows = ((text, None) for text in texts) if labels is None else _labelled(texts, labels)
        return self.flip_rows(rows, keeping=keeping)

    def flip_rows(self, rows: Iterable[tuple[str, object]], *, keeping: bool = False) -> Iterator[Result]:
        """As `flip_many`, for pairs of a text and its label."""
        return self._stream(iter(rows), self.run(keeping))

    def _stream(self, rows: Iterator[tuple[str, object]], run: Run) -> Iterator[Result]:
        """The parser works on the next chunk while the rules work on this one."""
        started = ((texts, labels, start_parsing(texts, run)) for texts, labels in _chunks(rows))
        current = next(started, None)
        while current:
            (texts, labels, parses), current = current, next(started, None)
            yield from results(self.program.main, texts, labels, parses(), run)

    def __copy__(self) -> "Reverser":
        other = object.__new__(Reverser)
        other.__dict__.update(self.__dict__)
        return other

    def __reduce__(self) -> tuple[Any, ...]:
        sources = self.program.sources
        return _restore, (next(reversed(sources.modules)), sources.texts, self._parser, self.given_opposites, self.seed)


def _labelled(texts: Iterable[str], labels: Iterable[object]) -> Iterator[tuple[Any, object]]:
    missing = object()
    for text, label in zip_longest(texts, labels, fillvalue=missing):
        if text is missing or label is missing:
            raise DataError("Give one label for each text.")
        yield text, label


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise DataError(f"A text must be a string, not {type(text).__name__}.")
    return text


def _chunks(rows: Iterator[tuple[str, object]]) -> Iterator[tuple[list[str], list[object]]]:
    while True:
        texts, labels, size = [], [], 0
        for text, label in islice(rows, _CHUNK_TEXTS):
            texts.append(_checked(text))
            labels.append(label)
            if (size := size + len(text)) > _CHUNK_CHARACTERS:
                break
        if not texts:
            return
        yield texts, labels


def _restore(path: Path, texts: dict[Path, str], *settings: Any) -> Reverser:
    return Reverser(Program(path, Sources(texts)), *settings)


def load(
    rules: str | Path = "negation", *, parser: ParserSource = "embedded", opposites: Pairs = (), seed: int = 0
) -> Reverser:
    """Compiles a shipped pack or a .rules file. Raises RulesError with all of its faults."""
    return Reverser(Program(locate(rules), Sources()), parser, opposites, seed)


def loads(source: str, *, parser: ParserSource = "embedded", opposites: Pairs = (), seed: int = 0) -> Reverser:
    """Compiles rules from a string. Its imports start from the current folder."""
    path = Path("<rules>")
    return _restore(path, {path: source.removeprefix("\ufeff").replace("\r\n", "\n")}, parser, opposites, seed)
