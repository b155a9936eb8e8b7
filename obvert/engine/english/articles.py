"""The choice between "a" and "an", which follows sound and not spelling."""

import re

_VOWEL_SOUND = re.compile(
    r"""
      hono[u]?r | honest | hour | heir
    | (?! eu | ewe | once | one(?!r) | u[bkrstv][aeiou] | ukr | unan[i] | uni(?![nmd]|ron|ll) ) [aeiou]
    | 8 | 1[18](?:,?\d{3})*(?!\d)
    """,
    re.VERBOSE,
)
_SPELT_OUT = re.compile(r"[A-Za-z](?![A-Za-z'’])|[A-Z]{2,3}\b")


def article_for(text: str, shouted: bool = False) -> str:
    text = text.lstrip("\"'‘“([ ")
    if (letters := _SPELT_OUT.match(text)) and not (shouted and len(letters[0]) > 1):
        return "an" if text[0].upper() in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(text.lower()) else "a"
