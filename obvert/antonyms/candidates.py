"""The pairs worth scoring: words set side by side, words spelled as opposites, and near neighbours in meaning."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from obvert.antonyms.contexts import unit_rows
from obvert.antonyms.meetings import Pair, ordered
from obvert.antonyms.spelling import opposed_spellings
from obvert.antonyms.survey import Survey
from obvert.engine.parsers.embedded import word_vectors

_WORDS_AT_ONCE = 512


def candidates(words: Sequence[str], partners: Sequence[str], survey: Survey, neighbours: int) -> set[Pair]:
    """Pairs of one of `words` with one of `partners`."""
    if not words or not partners:
        return set()
    allowed = set(partners)
    spelled = ((word, other) for word in words for other in opposed_spellings(word) & allowed)
    found = chain(spelled, _joined(words, partners, survey), _nearest(words, partners, neighbours))
    return {ordered(word, other) for word, other in found if word != other}


def _joined(words: Sequence[str], partners: Sequence[str], survey: Survey) -> Iterator[Pair]:
    spelling = survey.vocabulary.words
    is_word, is_partner = (survey.vocabulary.mask(" ".join(group)) for group in (words, partners))
    one, other, _ = survey.joined.T
    wanted = (is_word[one] & is_partner[other]) | (is_partner[one] & is_word[other])
    return ((spelling[first], spelling[second]) for first, second, _ in survey.joined[wanted])


def _nearest(words: Sequence[str], partners: Sequence[str], neighbours: int) -> Iterator[Pair]:
    of_partners = word_vectors(partners)
    centre = of_partners.mean(axis=0)
    of_partners = unit_rows(of_partners - centre)
    most = min(neighbours + 1, len(partners))
    for start in range(0, len(words), _WORDS_AT_ONCE):
        some = words[start : start + _WORDS_AT_ONCE]
        nearest = np.argpartition((word_vectors(some) - centre) @ of_partners.T, -most)[:, -most:]
        yield from ((word, partners[at]) for word, row in zip(some, nearest, strict=True) for at in row)
