"""Sorted look-up tables, made from WordNet and lemminflect by training/build_lexicon.py. They load in milliseconds."""

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "data"


@cache
def rows(table: str) -> list[str]:
    return gzip.decompress((FOLDER / f"{table}.tsv.gz").read_bytes()).decode().splitlines()


def look_up(table: str, word: str, kind: str) -> list[str] | None:
    lines, key = rows(table), f"{word}\t{kind}\t"
    place = bisect_left(lines, key)
    if place < len(lines) and lines[place].startswith(key):
        return lines[place][len(key) :].split()
    return None
