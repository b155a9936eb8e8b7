"""The answers: pairs drawn from WordNet, as Silveira (2013) draws them."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from obvert.antonyms.meetings import Pair, ordered
from obvert.antonyms.survey import Survey
from obvert.errors import DataError

PAPER_THRESHOLD, PAPER_SIZE = 500, 900_000_000
LEAST_THRESHOLD = 5
FEWEST_ANTONYMS = 50


@dataclass(frozen=True)
class Relations:
    words: frozenset[str]
    antonyms: frozenset[Pair]
    synonyms: frozenset[Pair]
    alike: frozenset[Pair]  # adjectives of one cluster: "icy" and "cold"
    indirect: frozenset[Pair]  # adjectives of opposed clusters: "icy" and "hot"


def wordnet() -> Any:
    from obvert.engine.lexicon.wordnet import open_wordnet  # importing NLTK takes a second, and `score` does without

    return open_wordnet()


@cache
def relations(part_of_speech: str) -> Relations:
    """Single words in lower case only, since those are what a corpus is counted in."""
    words: set[str] = set()
    antonyms: set[Pair] = set()
    synonyms: set[Pair] = set()
    alike: set[Pair] = set()
    indirect: set[Pair] = set()
    for synset in wordnet().all_synsets(part_of_speech):
        names = synset.lemma_names()
        words.update(filter(is_plain, names))
        synonyms |= _pairs(names, names)
        for lemma in synset.lemmas():
            if opposites := [other.name() for other in lemma.antonyms()]:
                cluster = [name for similar in synset.similar_tos() for name in similar.lemma_names()]
                antonyms |= _pairs([lemma.name()], opposites)
                alike |= _pairs([lemma.name()], cluster)
                indirect |= _pairs(names + cluster, opposites)
    others = (synonyms - antonyms, alike - antonyms, indirect - antonyms)
    return Relations(frozenset(words), frozenset(antonyms), *map(frozenset, others))


def _pairs(ones: list[str], others: list[str]) -> set[Pair]:
    return {ordered(*pair) for pair in product(filter(is_plain, ones), filter(is_plain, others)) if pair[0] != pair[1]}


def is_plain(word: str) -> bool:
    return word.replace("-", "").isalpha() and word.islower()


def frequency_threshold(corpus_size: int, least: int = LEAST_THRESHOLD) -> int:
    return max(least, round(PAPER_THRESHOLD * corpus_size / PAPER_SIZE))


def draw_pairs(survey: Survey, seed: int) -> dict[Pair, bool]:
    """Every antonym pair that is frequent enough, as many synonyms, and as many random pairs of the same words."""
    adjectives, threshold = relations("a"), frequency_threshold(survey.size)
    frequent = set(survey.frequent(adjectives.words, threshold))

    def usable(pairs: Iterable[Pair]) -> list[Pair]:
        return sorted(pair for pair in pairs if frequent.issuperset(pair))

    antonyms, synonyms = usable(adjectives.antonyms), usable(adjectives.synonyms)
    if min(len(antonyms), len(synonyms)) < FEWEST_ANTONYMS:
        raise DataError(
            f"The corpus is too small to learn from: its {survey.size:,} words hold {len(antonyms)} of WordNet's "
            f"antonym pairs and {len(synonyms)} of its synonym pairs with both words used {threshold} times or "
            f"more, and training needs {FEWEST_ANTONYMS} of each (`suggest` and `score` work without training)."
        )
    chance = random.Random(seed)
    each = min(len(antonyms), len(synonyms))
    pairs = dict.fromkeys(chance.sample(antonyms, each), True) | dict.fromkeys(chance.sample(synonyms, each), False)
    words = sorted({word for pair in pairs for word in pair})
    while len(pairs) < 3 * each:
        pair = ordered(*chance.sample(words, 2))
        if pair not in adjectives.antonyms and pair not in adjectives.synonyms:
            pairs[pair] = False
    return pairs
