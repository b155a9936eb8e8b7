"""What a saved model learns from besides the paper's pairs: real candidates, with WordNet's answers."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from obvert.antonyms.candidates import candidates
from obvert.antonyms.lexicon import usual_words, wordnet_words
from obvert.antonyms.meetings import Pair
from obvert.antonyms.survey import Survey
from obvert.antonyms.wordnet_pairs import LEAST_THRESHOLD, relations

_TAUGHT = {"ADJ": "a", "VERB": "v", "ADV": "r"}
_NEIGHBOURS = 6


@dataclass(frozen=True)
class Lessons:
    words: set[str]
    ranker: dict[Pair, bool]
    near_misses: dict[Pair, bool]  # the paper's synonyms are mostly far apart, and would teach that near means opposite
    ridge: dict[Pair, bool]  # limited, since the cost grows with the cube of their number


def plan_lessons(survey: Survey, seed: int) -> Lessons:
    """A candidate counts as opposite if WordNet says so, even indirectly ("icy" is like "cold", against "hot")."""
    words: set[str] = set()
    found: set[Pair] = set()
    for upos in _TAUGHT:
        usual = usual_words(upos, survey)
        frequent = survey.frequent(usual, LEAST_THRESHOLD)
        found |= candidates(frequent, frequent, survey, _NEIGHBOURS)
        words |= wordnet_words(upos).union(usual)
    known = [relations(part_of_speech) for part_of_speech in _TAUGHT.values()]
    antonyms = {pair for part in known for pair in part.antonyms}
    alike = {pair for part in known for pair in part.synonyms | part.alike} - antonyms
    indirect = relations("a").indirect - alike
    chance, used = random.Random(seed), set(survey.frequent(words, 3))

    def some(pairs: Iterable[Pair], most: int) -> list[Pair]:
        usable = sorted(filter(used.issuperset, pairs))
        return chance.sample(usable, min(most, len(usable)))

    def taught(opposite: list[Pair], other: list[Pair]) -> dict[Pair, bool]:
        return dict.fromkeys(opposite, True) | dict.fromkeys(other, False)

    direct, others = some(antonyms, 1800), some(found - antonyms - indirect, 20_000)
    near_opposite, near_alike = some(found & indirect, 1000), some(found & alike, 1500)
    return Lessons(
        words,
        ranker=taught(direct + near_opposite, others),
        near_misses=taught(near_opposite, near_alike + others[:800]),
        ridge=taught(direct + some(indirect, 1800), near_alike + some(alike, 1100) + others[:1100]),
    )
