"""Writes a first .rules file for a new domain."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from string import Template

from obvert.authoring.contrasts import Contrast, WordPair, find_contrasts
from obvert.authoring.drawing import counted
from obvert.engine.labels import label_key, pair_labels
from obvert.engine.reverser import Reverser, loads
from obvert.errors import DataError, ObvertError
from obvert.grammar.faults import printable
from obvert.grammar.keywords import quoted, written

_TEMPLATE = Path(__file__).with_name("new.rules.template")
_LISTED_LABELS = 200
_CLEAR = 0.2  # the least evidence on which two of many labels are declared opposites
_STARTER = {
    "opposites": "# opposites open <-> closed",
    "antonyms": "  open <-> closed",
    "example": '  example "The shop is open." => "The shop is closed."\n  example "The shop is not open." => none',
    "strategy": "strategy main = first(swap_word)",
}


def target(name: str) -> Path:
    """The file that `obvert new NAME` writes, which must not exist."""
    path = Path(name if name.endswith(".rules") else f"{name}.rules")
    if path.name == ".rules":
        raise ObvertError(f"'{name}' names no file. Give a name, as in: obvert new thermostat")
    if path.exists() or path.is_symlink():
        raise ObvertError(f"{path} exists already, and is left as it is. Choose another name.")
    return path


def write_new(path: Path, source: str) -> None:
    with path.open("x", encoding="utf-8") as file:
        try:
            file.write(source)
            file.flush()
        except OSError:
            path.unlink()
            raise


def starter(path: Path, **parts: str) -> str:
    return Template(_TEMPLATE.read_text("utf-8")).substitute(_STARTER, file=printable(path.name), **parts)


def starter_for(path: Path, texts: Sequence[str], labels: Sequence[object], parser: str = "embedded") -> str:
    """A starter with the data's labels, and antonyms proposed from the words that tell its classes apart."""
    sizes = Counter(str(label) for label in labels if label is not None)
    if not sizes:
        raise DataError("The data has no labels, so there are no classes to tell apart.")
    contrasts = find_contrasts(texts, labels)
    clear = [each for each in contrasts if len(sizes) == 2 or each.evidence >= _CLEAR]
    parts = {
        "opposites": "\n".join(_opposites(sizes, contrasts, clear)),
        "antonyms": "\n".join(_antonyms(contrasts, clear)).rstrip(),
        "example": "",
    }
    swapping = starter(path, **parts)
    parts["example"] = (
        "\n".join(_examples(loads(swapping, parser=parser), texts, labels)) or '  # example "TEXT" => "OUTPUT"'
    )
    if negated := [label for each in clear if each.by_negation for label in each.labels]:
        parts["strategy"] = (
            "# Words such as 'not' tell these labels apart, so the pack 'negation' takes what no swap does.\n"
            f"strategy negate for {', '.join(map(_label, negated))} = negation\n"
            "strategy main = first(swap_word, negate)"
        )
    return starter(path, **parts)


def _opposites(sizes: Counter[str], contrasts: list[Contrast], clear: list[Contrast]) -> Iterator[str]:
    yield "# The labels in the data:"
    for label, size in sizes.most_common(_LISTED_LABELS):
        yield f"#   {printable(written(label), 200)}  ({counted(size, 'row')})"
    if len(sizes) > _LISTED_LABELS:
        yield f"#   and {len(sizes) - _LISTED_LABELS:,} more"
    yield "# These pairs are guesses. Delete a wrong one, and take the '#' off a right one."
    for contrast in contrasts:
        first, second = map(_label, contrast.labels)
        yield f"opposites {first} <-> {second}" if contrast in clear else printable(f"# opposites {first} <-> {second}")


def _antonyms(contrasts: list[Contrast], clear: list[Contrast]) -> Iterator[str]:
    declared: set[str] = set()
    yield "  # The pairs behind a '#' have less evidence. Take it off those that are right."
    for contrast in contrasts:
        for label, words in zip(contrast.labels, contrast.telling, strict=True):
            yield printable(f"  # Typical of {written(label)}: {' '.join(words[:10]) or '(no word)'}", 200)
        for pair in contrast.known:
            if contrast in clear and sum(pair.rows) > 2 and declared.isdisjoint(pair.words):
                declared.update(pair.words)
                yield f"  {_pair(pair)}"
            elif not declared.issuperset(pair.words):
                yield f"  # {_pair(pair)}"
        yield from (f"  # {_pair(pair)}; a guess from the words around them" for pair in contrast.guessed)
        yield ""


def _label(label: str) -> str:
    """On one line, since labels match whatever their spacing."""
    return written(" ".join(label.split()))


def _pair(pair: WordPair) -> str:
    return f"{' <-> '.join(map(written, pair.words)):28} # in {pair.rows[0]:,} and {pair.rows[1]:,} rows"


def _holds(text: str, words: frozenset[str]) -> bool:
    return any(piece.startswith(word) for piece in text.lower().split() for word in words)


def _examples(reverser: Reverser, texts: Sequence[str], labels: Sequence[object]) -> Iterator[str]:
    """What the new rules make of two of the data's short texts."""
    words, paired = reverser.opposite_words, pair_labels(reverser.opposites)
    rows = (row for row in zip(texts, labels, strict=True) if 10 < len(row[0]) < 50 and row[0].isprintable())
    likely = islice((row for row in rows if label_key(row[1]) in paired and _holds(row[0], words)), 100)
    answered = {result.text: result for result in reverser.flip_rows(likely) if result.outputs}
    for result in islice(answered.values(), 2):
        yield f"  example {quoted(result.text)} => {', '.join(quoted(output.text) for output in result.outputs)}"
