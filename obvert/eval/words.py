"""Splits a text into the words that the classifiers see."""

import unicodedata
from functools import lru_cache

import regex

NEGATORS = frozenset({"not", "n't", "no", "never", "cannot"})
# As GloVe's corpus was split: "can't" is "ca" and "n't". Comparison signs stay whole, since they carry labels.
_WORD = regex.compile(
    r"\w+?(?=n't\b)|n't\b|(?<=[\w ])'(?:s|re|ve|ll|d|m)\b(?!')|\d+(?:[.,]\d+)+|\w+|[<>!=]=|<>|[^\s\p{Cf}]"
)


@lru_cache(maxsize=100_000)
def split_words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", text).lower().replace("’", "'")))
