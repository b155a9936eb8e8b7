"""Easy data augmentation (Wei and Zou 2019), as its authors' code does it, faults included."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random

from obvert.engine.lexicon.wordnet import open_wordnet

RATE = 0.1
# NLTK's English stop words, in the edition that the authors used.
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about above after again against all am an and any are as at be because been before being below between
        both but by can did do does doing don down during each few for from further had has have having he her here
        hers herself him himself his how i if in into is it its itself just me more most my myself no nor not now of
        off on once only or other our ours ourselves out over own s same should so some such t than that the their
        theirs them themselves then there these they this those through to too under until up very was we were what
        when where which while who whom why will with you your yours yourself yourselves""",
    )
)


@dataclass(frozen=True)
class Eda:
    """Makes `count` variants of a text. It drops digits and signs, and deletes "not" as readily as any word."""

    count: int = 9

    def rephrase(self, text: str, random: Random) -> list[str]:
        words = _letters_only(text).split()
        if not words:
            return []
        changes = changes_for(len(words))
        variants = [
            " ".join(operation(list(words), changes, random))
            for operation in (_replace, _insert, _swap, _delete)
            for _ in range(self.count // 4 + 1)
        ]
        random.shuffle(variants)
        return variants[: self.count]


def changes_for(word_count: int) -> int:
    return max(1, int(RATE * word_count))


def _letters_only(text: str) -> str:
    return " ".join(re.findall("[a-z]+", re.sub("['’]", "", text.lower())))


@cache
def _synonyms(word: str) -> list[str]:
    names = {_letters_only(name) for synset in open_wordnet().synsets(word) for name in synset.lemma_names()}
    return sorted(names - {word, ""})


def _replace(words: list[str], changes: int, random: Random) -> list[str]:
    replaceable = [word for word in dict.fromkeys(words) if word not in STOP_WORDS and _synonyms(word)]
    chosen = random.sample(replaceable, min(changes, len(replaceable)))
    replacements = {word: random.choice(_synonyms(word)) for word in chosen}
    return [replacements.get(word, word) for word in words]


def _insert(words: list[str], changes: int, random: Random) -> list[str]:
    for _ in range(changes):
        tries = (_synonyms(random.choice(words)) for _ in range(9))
        if synonyms := next(filter(None, tries), None):
            words.insert(random.randrange(len(words)), random.choice(synonyms))
    return words


def _swap(words: list[str], changes: int, random: Random) -> list[str]:
    for _ in range(changes if len(words) > 1 else 0):
        first, second = random.sample(range(len(words)), 2)
        words[first], words[second] = words[second], words[first]
    return words


def _delete(words: list[str], changes: int, random: Random) -> list[str]:
    return [word for word in words if random.random() > RATE] or [random.choice(words)]
