"""Finds where sentences end."""

import re
from collections.abc import Iterator

from obvert.engine.parsers.atoms import Span

_ENDING = re.compile(
    r"""
      (?<![.!?…]) (?P<mark>[.!?…]+(?:[ ][.!?]+)*+) (?P<closers>["'’”)\]]*) (?:\s+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]*[ ]))
    | (?:\r?\n[^\S\n]*){2,} | (?:<br\s?/?>\s*){2,}
    """,
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?<![\w.'’])[\w.]+$")
_WORD_AFTER = re.compile(r"""["'‘“(\[]*(\w*)(\.?)""")
_BEFORE_A_NAME = frozenset(
    "mr mrs ms dr prof messrs mme mlle rev hon gen col capt lt sgt maj sen rep gov pres mt ft e.g i.e eg ie vs v cf "
    "viz approx incl esp".split()
)
_BEFORE_A_NUMBER = frozenset("no nos p pp fig figs vol sec ch art ref ext est max min ca rs mar".split())
_ABBREVIATIONS = frozenset(
    "etc inc ltd co corp bros jr sr st ave blvd rd dept univ al jan feb apr jun jul aug sep sept oct nov dec oz lb lbs "
    "hr hrs mins secs yr yrs calif fla ph.d".split()
)
_OPENERS = frozenset(
    "The This That These Those It I We You He She They There But And So If In On At My Our His Her Their Its What "
    "When Please Then However A An".split()
)
_INITIALS = re.compile(r"(?:[a-z]{1,2}\.)*[a-z]")


def find_sentences(text: str) -> Iterator[Span]:
    start = 0
    for ending in _ENDING.finditer(text):
        if ending.end() < len(text) and (not ending["mark"] or _ends_sentence(text, start, ending)):
            yield start, ending.end()
            start = ending.end()
    yield start, len(text)


def _ends_sentence(text: str, start: int, ending: re.Match[str]) -> bool:
    following = _WORD_AFTER.match(text, ending.end())
    assert following
    word, dotted = following.groups()
    if not word:
        return text[ending.end()] in "-*•" or ending[0].count("\n") > 1
    if ending["mark"] != ".":
        # "Yahoo! said" and "well... maybe" go on; in text with no capitals, the mark is all there is to go by.
        trails_off = ".." in ending["mark"].replace(" ", "") or "…" in ending["mark"]
        caseless = text[start].islower() and not trails_off and not ending["closers"]
        return (word[0].isupper() and not (trails_off and word == "I")) or caseless
    before = _WORD_BEFORE.search(text, max(start, ending.start() - 12), ending.start())
    last = before[0].lower() if before else ""
    if last in _BEFORE_A_NAME or (last in _BEFORE_A_NUMBER and word[0].isdigit()):
        return False
    if before and last.isdigit() and before.start() == start:
        return False  # the number of a list item
    if last in _ABBREVIATIONS or _INITIALS.fullmatch(last):
        return not dotted and (word in _OPENERS or len(word) == len(last) == 1)
    return True
