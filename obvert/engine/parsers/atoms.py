"""Cuts text into atoms, the spans that the network joins into words, and encodes them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Span = tuple[int, int]

_APOSTROPHE = "['’‘`´ʼ＇′]"
_LETTER = r"(?:[^\W\d_ʼ]|[\u0300-\u036f\u00ad])"
_END = r"(?![^\W_])"
_NOT = rf"n[ ]?{_APOSTROPHE}[ ]?t{_END}"
_BEFORE_BARE_NT = "do|does|did|is|are|was|were|has|have|had|ca|could|wo|would|should|must|need|ai|sha|might"
_INVISIBLE = r"\s\u200b-\u200f\u2060\ufeff\x00-\x1f"
_ATOM = re.compile(
    rf"""
      \b(?: (?:{_BEFORE_BARE_NT})(?=nt\b) | can(?=not\b) | (?:gon|wan)(?=na\b) | got(?=ta\b)
          | i(?=(?:m|ve)\b) | (?:that|what|there)(?=s\b) | (?:you|they)(?=(?:re|ve)\b) )
    | [a-z]++(?=[ ,])(?![ ]{_APOSTROPHE})  # most words, found quickly
    | (?:https?://|www\.)[^\s<>"]*[^\s<>".,;:!?)\]'’”]
    | (?<![\w.+-])[\w.+-]{{1,64}}@[\w-]{{1,63}}(?:\.[\w-]{{1,63}}){{0,6}}
    | {_NOT}
    | {_LETTER}+?(?={_NOT})
    | {_LETTER}+
    | {_APOSTROPHE}(?:s|d|m|re|ve|ll){_END}
    | \d+(?:[.,:]\d+)*
    | ([^{_INVISIBLE}])\1*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘`´ʼ＇′", "'") | dict.fromkeys("“”„«»", '"') | {" ": None})
_CLITICS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "d", "'s": "s"}
_ALIASES = _CLITICS | {"nt": "not", "''": '"', "…": "...", "–": "-", "—": "-"}

LOWER, TITLE, UPPER, CLITIC, REPEATED, INSIDE = range(6)
_CASES = 6
SHAPES = 2 * _CASES
_MOST_PIECES = 4


def find_atoms(text: str, start: int = 0, end: int | None = None) -> list[Span]:
    return [atom.span() for atom in _ATOM.finditer(text, start, len(text) if end is None else end)]


def normalise(form: str) -> str:
    """A word in lower case with plain quotes, as the lexicon spells it."""
    return form.lower().translate(_PLAIN_MARKS)


class AtomEncoder:
    """Gives each atom its word pieces, and each piece a shape: its case and whether a space precedes it."""

    def __init__(self, tokenizer: "Tokenizer") -> None:
        self._tokenizer = tokenizer
        self._unknown, self._first, self._last = tokenizer.encode("[UNK] [CLS] [SEP]", add_special_tokens=False).ids
        self._atom = lru_cache(maxsize=100_000)(self._encode_atom)

    def encode(self, text: str, atoms: Sequence[Span]) -> tuple[list[int], list[int], list[int]]:
        """Returns the pieces, their shapes, and the place of each atom's first piece."""
        pieces, shapes, places = [self._first], [INSIDE], []
        shouted = text[atoms[0][0] : atoms[-1][1]].isupper()
        previous_end = -1
        for start, end in atoms:
            ids, spaced, joined = self._atom(text[start:end].lower() if shouted else text[start:end])
            places.append(len(pieces))
            pieces += ids
            shapes += joined if start == previous_end else spaced
            previous_end = end
        pieces.append(self._last)
        shapes.append(INSIDE)
        return pieces, shapes, places

    def pieces_of(self, word: str) -> list[int]:
        word = word.encode(errors="replace").decode()  # half an emoji is no text to the tokenizer
        return self._tokenizer.encode(word, add_special_tokens=False).ids or [self._unknown]

    def _encode_atom(self, form: str) -> tuple[list[int], list[int], list[int]]:
        plain = normalise(form)
        plain = _ALIASES.get(plain, plain)
        case = UPPER if form.isupper() and len(form) > 1 else TITLE if form[0].isupper() else LOWER
        if normalise(form) in _CLITICS:
            case = CLITIC
        elif len(plain) > 1 and not plain[0].isalnum():
            plain, case = plain[0], REPEATED
        elif "@" in plain or "/" in plain or plain.startswith("www."):
            plain, case = ("email" if "@" in plain else "http"), REPEATED
        elif plain[0].isdigit() and not plain.isdigit():
            plain, case = re.split(r"\D", plain)[0], REPEATED
        ids = self.pieces_of(plain)
        if len(ids) > _MOST_PIECES:
            ids = ids[: _MOST_PIECES - 1] + ids[-1:]
        rest = [INSIDE] * (len(ids) - 1)
        # A clitic reads the same whether or not the text was tokenised before.
        return ids, [case, *rest], [case if case == CLITIC else case + _CASES, *rest]
