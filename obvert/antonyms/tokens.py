"""Text to arrays of word numbers, fast enough for a corpus of any size."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

UNKNOWN, END, COMMA, BREAK = range(4)
FIRST_WORD = 4
MOST_WORDS = 1_000_000  # keeps memory flat: a word first met after so many others counts as unknown
LONGEST_WORD = 40

_PAUSES = b".;:!?()[]"
_PLAIN = bytes(
    ord(";") if byte in _PAUSES else byte if byte > 127 or chr(byte).isalnum() or byte in b"'-,\n" else ord(" ")
    for byte in range(256)
)
_WIDE_PUNCTUATION = re.compile("[\x80-\xbf\u2000-\u206f\u3000-\u303f\ufeff]")
_WIDE_AS_PLAIN = {"’": "'", "‘": "'", "‐": "-", "‑": "-", "—": ";", "–": ";", "…": ";", "\xad": ""}


def normal_form(word: str) -> str:
    """The spelling under which a word is counted."""
    return unicodedata.normalize("NFC", _plain_punctuation(word).lower()).strip("'- ")


def _plain_punctuation(text: str) -> str:
    return text if text.isascii() else _WIDE_PUNCTUATION.sub(lambda mark: _WIDE_AS_PLAIN.get(mark[0], " "), text)


class Vocabulary(dict[bytes, int]):
    """Numbers each word when it is first met. Spellings with the same normal form share a number."""

    def __init__(self, words: Iterable[str] = ()) -> None:
        super().__init__({b".": END, b",": COMMA, b";": BREAK})
        self.words = ["", ".", ",", ";"]
        self._numbers = {word: number for number, word in enumerate(self.words)}
        for word in words:
            self._add(word)

    def __missing__(self, token: bytes) -> int:
        if len(token) > LONGEST_WORD:
            return UNKNOWN
        word = normal_form(token.decode())
        if len(self) >= MOST_WORDS:
            return self._numbers.get(word, UNKNOWN)
        self[token] = number = self._add(word) if word else BREAK
        return number

    def _add(self, word: str) -> int:
        if word not in self._numbers:
            self._numbers[word] = len(self.words)
            self.words.append(word)
        return self._numbers[word]

    def numbers(self, words: Iterable[str]) -> np.ndarray:
        """The numbers of words in normal form; UNKNOWN for one never met."""
        return np.array([self._numbers.get(word, UNKNOWN) for word in words], dtype=np.int64)

    def mask(self, words: str) -> np.ndarray:
        """For each number, whether it is one of these space-separated words."""
        mask = np.zeros(len(self.words), dtype=bool)
        mask[self.numbers(words.split())] = True
        mask[UNKNOWN] = False
        return mask

    def encode(self, sentences: str) -> np.ndarray:
        """Numbers for sentences given one to a line, with two ENDs before and after so that neighbours always exist."""
        text = _plain_punctuation(sentences).lower().encode(errors="replace").translate(_PLAIN)
        for mark, spaced in ((b"--", b";"), (b",", b" , "), (b";", b" ; "), (b"\n", b" . ")):
            text = text.replace(mark, spaced)
        tokens = (b". . " + text + b" . .").split()
        return np.fromiter(map(self.__getitem__, tokens), dtype=np.int32, count=len(tokens))


def line_of_tokens(tokens: np.ndarray) -> np.ndarray:
    """For each word of an encoded block, the line that it came from, counted from 0."""
    return np.cumsum(tokens == END, dtype=np.int32) - 2
