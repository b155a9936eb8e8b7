"""Compiles a rule's regexes, within limits on their size and their time."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import prod
from time import thread_time

from obvert.engine import limits
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, Faults, RulesError


def compile_regex(written: syntax.Regex, faults: Faults) -> Callable[[str], bool] | None:
    """The test of whether a whole text matches."""
    import regex

    pattern, _, flags = written[1:].rpartition("/")
    if excess := _excess(pattern):
        faults.error(written, f"This regex {excess}.", "It tests one word. For many words, use a word list.")
        return None
    try:
        compiled = regex.compile(pattern, regex.IGNORECASE if flags else 0)
    except Exception as error:  # the library refuses patterns with errors of many types
        faults.error(written, f"This regex can't be used: {error}.", "Put a backslash before a sign meant as text.")
        return None
    spare = limits.REGEX_SECONDS  # each word adds a little, so that a regex that is slow on all words is stopped too

    @lru_cache(maxsize=50_000)
    def fits(text: str) -> bool:
        nonlocal spare
        is_ordinary, started = len(text) <= limits.ORDINARY_LETTERS, thread_time()
        try:
            found = compiled.fullmatch(text, timeout=limits.REGEX_SECONDS) is not None
        except (TimeoutError, MemoryError):
            if not is_ordinary:
                raise limits.LongWordError from None
            found, spare = False, -1.0
        if is_ordinary:
            spare = min(spare + limits.REGEX_SECONDS_A_WORD, limits.REGEX_SECONDS) - (thread_time() - started)
        if spare < 0:
            message = f"This regex is too slow: it ran out of its {limits.REGEX_SECONDS} s at the word '{text[:40]}'."
            raise RulesError([Fault(written.place, message, "Avoid a repeat inside a repeat.")])
        return found

    return fits


def _excess(pattern: str) -> str | None:
    if len(pattern) > limits.LONGEST_REGEX:
        return f"is over the limit of {limits.LONGEST_REGEX:,} characters"
    if re.search(r"\(\?(?:R|[-+]?\d|&|P[>&])|\(\?\w*x", pattern):
        return "calls itself, or is verbose"
    # The library writes out each fixed repeat when it compiles, and the repeats of groups may nest.
    counts = [(before in ")}", int(count)) for before, count in re.findall(r"(?<=(.))\{(\d+)", pattern)]
    repeats = prod(count or 1 for of_group, count in counts if of_group)
    repeats *= sum(count for of_group, count in counts if not of_group) or 1
    return f"is over the limit of {limits.MOST_REPEATS:,} fixed repeats" if repeats > limits.MOST_REPEATS else None
