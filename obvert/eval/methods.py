"""The ways of augmenting that can be compared, and the rows that each adds to a training part."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from obvert.engine.augmenter import Augmenter, Opposites, open_reverser
from obvert.engine.results import Result
from obvert.engine.seen import digest
from obvert.errors import DataError
from obvert.eval.eda import Eda
from obvert.eval.progress import Progress, silent
from obvert.eval.safe_eda import SafeEda

if TYPE_CHECKING:
    from obvert.engine.parsers import Parser
    from obvert.engine.reverser import Reverser

NO_AUGMENTATION = "none"
BASELINE_PACKS = ("add-negation", "naive-antonym")
_WITH_EDA = re.compile(r"(?:(?P<rules>.+)\+)?(?P<eda>eda|safe-eda)")


@dataclass(frozen=True)
class Method:
    """Rules, EDA, or both. `Eda` rephrases the original rows, as in the paper; `SafeEda` the reversed ones too."""

    name: str
    rules: "Reverser | None" = None
    eda: Eda | SafeEda | None = None
    keeps_duplicates: bool = False  # the paper's baselines add every output, even one that is its own source


def open_method(
    rules: "str | Path | Reverser",
    opposites: Opposites = (),
    *,
    eda_rows: int = 9,
    parser: "str | Path | Parser" = "embedded",
    seed: int = 0,
) -> Method:
    """`rules` is a pack, a .rules file, "eda", "safe-eda", or a pack or file followed by "+eda" or "+safe-eda"."""
    if isinstance(rules, str) and (parts := _WITH_EDA.fullmatch(rules)):
        if eda_rows < 1:
            raise DataError(f"EDA must make at least one row from each text, not {eda_rows}.")
        eda = Eda(eda_rows) if parts["eda"] == "eda" else SafeEda(eda_rows)
        if not parts["rules"]:
            return Method(rules, eda=eda)
        alone = open_method(parts["rules"], opposites, parser=parser, seed=seed)
        if alone.eda:
            raise DataError(f"'{rules}' names EDA twice: only a pack or a .rules file can come before the '+'.")
        return replace(alone, name=f"{alone.name}+{parts['eda']}", eda=eda)
    reverser = open_reverser(rules, opposites, parser, seed)
    return Method(reverser.name, reverser, keeps_duplicates=rules in BASELINE_PACKS)


class Added(NamedTuple):
    """A new row. `source` is the row of the whole data that it was made from."""

    source: int
    text: str
    label: Any
    rule: str


class Additions:
    """Works out once what a method makes of each row. That depends on the row alone, so it tells nothing of the others.

    Which of those outputs are duplicates does depend on other rows, and is judged anew for each training part.
    """

    def __init__(
        self, method: Method, texts: Sequence[str], labels: Sequence[Any], seed: int = 0, progress: Progress = silent
    ) -> None:
        self._method, self._texts, self._labels = method, texts, labels
        self._augmenter = Augmenter(method.rules, texts, labels) if method.rules else None
        self.results: list[Result] = []
        self._variants: list[dict[str, list[str]]] = []
        results = self._augmenter.flip(texts, labels) if self._augmenter else (Result(text) for text in texts)
        for row, result in enumerate(results):
            self.results.append(result)
            self._variants.append(self._rephrase(result, f"{seed} {row}"))
            progress(f"Rewriting with {method.name}", row + 1, len(texts))

    def every_text(self) -> Iterator[str]:
        for result, variants in zip(self.results, self._variants, strict=True):
            yield from (output.text for output in result.outputs)
            for texts in variants.values():
                yield from texts

    def to(self, rows: Sequence[int]) -> list[Added]:
        """The new rows for a training part. No row outside it is looked at."""
        flipped = self._flipped(rows)
        if self._method.eda is None:
            return flipped
        originals = [Added(row, self._texts[row], self._labels[row], "") for row in rows]
        if isinstance(self._method.eda, Eda):
            return flipped + list(self._rephrased(originals, "eda"))
        seen = {digest(row.text) for row in originals + flipped}
        fresh = []
        for row in self._rephrased(originals + flipped, "safe-eda"):
            if (text := digest(row.text)) not in seen:
                seen.add(text)
                fresh.append(row)
        return flipped + fresh

    def _flipped(self, rows: Sequence[int]) -> list[Added]:
        if self._augmenter is None or self._method.keeps_duplicates:
            return [Added(row, new.text, new.label, new.rule) for row in rows for new in self.results[row].outputs]
        part = self._augmenter.within((self._texts[row] for row in rows), (self._labels[row] for row in rows))
        accepted = part.accept(self.results[row] for row in rows)
        return [Added(rows[new.source], new.text, new.label, new.rule) for new in accepted]

    def _rephrased(self, rows: list[Added], name: str) -> Iterator[Added]:
        for row in rows:
            for text in self._variants[row.source][row.text]:
                yield Added(row.source, text, row.label, f"{row.rule}+{name}" if row.rule else name)

    def _rephrase(self, result: Result, seed: str) -> dict[str, list[str]]:
        eda, texts = self._method.eda, [result.text]
        if isinstance(eda, SafeEda) and self._method.rules:
            texts += [output.text for output in result.outputs]
            # Whatever a rule took out or put in carries the label, whether or not any word list has it.
            edits = (edit for output in result.outputs for edit in output.edits)
            touched = " ".join(f"{result.text[edit.start : edit.end]} {edit.text}" for edit in edits).lower().split()
            eda = replace(eda, opposite_words=eda.opposite_words.union(self._method.rules.opposite_words, touched))
        return {text: eda.rephrase(text, Random(f"{seed} {at}")) for at, text in enumerate(texts)} if eda else {}
