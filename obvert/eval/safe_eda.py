"""EDA that keeps the label: its four operations go round negators, numbers, signs and words with an opposite."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import NamedTuple

import regex

from obvert.engine.lexicon.wordnet import open_wordnet
from obvert.eval.eda import RATE, STOP_WORDS, changes_for
from obvert.eval.words import NEGATORS, split_words

_NEGATIVES = """not no never none nothing nobody nowhere neither nor non without except excluding unless but other than
    hardly barely scarcely seldom rarely only lack lacks lacking fail fails failed stop cannot nt aint arent cant
    couldnt didnt doesnt dont hadnt hasnt havent isnt mustnt neednt shant shouldnt wasnt werent wont wouldnt"""
_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion
    dozen half once twice nil null naught nought minus plus"""
# Opposites that WordNet lacks, most of them prepositions.
_DIRECTIONS = """above below over under beneath underneath beyond within before after until since up down on off in out
    more less fewer most least for against with and or too enough"""
_FIXED = frozenset(f"{_NEGATIVES} {_NUMBERS} {_DIRECTIONS}".split())
_PLAIN_WORD = regex.compile(r"\p{L}+")


class _Word(NamedTuple):
    text: str
    fixed: bool


@dataclass(frozen=True)
class SafeEda:
    """Makes up to `count` distinct variants of a text. `opposite_words` are kept on top of WordNet's."""

    count: int = 9
    opposite_words: frozenset[str] = frozenset()

    def rephrase(self, text: str, random: Random) -> list[str]:
        body = text.rstrip().rstrip(".!?")
        words = [_Word(word, self._is_fixed(word)) for word in body.split()]
        operations: list[Callable[[list[_Word], Random], None]] = [self._replace, self._insert, _swap, _delete]
        variants = dict.fromkeys([" ".join(body.split())])
        for _ in range(self.count):  # some tries change nothing or repeat another, so there are four for each variant
            for operation in random.sample(operations, len(operations)):
                if len(variants) <= self.count:
                    operation(changed := list(words), random)
                    variants[" ".join(word.text for word in changed)] = None
        return [variant + text[len(body) :] for variant in list(variants)[1:]]

    def _is_fixed(self, word: str) -> bool:
        # Anything with a digit, a sign or punctuation in it stays too: "10", "<=", "isn't", "'Yes'".
        if not _PLAIN_WORD.fullmatch(word := word.lower()) or word in _FIXED:
            return True
        return _has_antonym(word) or not self.opposite_words.isdisjoint(_base_forms(word))

    def _synonyms(self, word: _Word) -> list[str]:
        if word.fixed or len(word.text) < 3 or word.text.lower() in STOP_WORDS:  # "x" is a name, not "ten"
            return []
        return [synonym for synonym in _common_synonyms(word.text.lower()) if not self._is_fixed(synonym)]

    def _replace(self, words: list[_Word], random: Random) -> None:
        places = [place for place, word in enumerate(words) if self._synonyms(word)]
        for place in random.sample(places, min(changes_for(len(words)), len(places))):
            words[place] = _Word(random.choice(self._synonyms(words[place])), fixed=False)

    def _insert(self, words: list[_Word], random: Random) -> None:
        synonyms = [synonym for word in words for synonym in self._synonyms(word)]
        for _ in range(changes_for(len(words)) if synonyms else 0):
            # Only before a free word, so "not less than 2" is never split and nothing comes between "not" and its word.
            places = [p for p, word in enumerate(words) if not word.fixed and not (p and _negates(words[p - 1]))]
            if places:
                words.insert(random.choice(places), _Word(random.choice(synonyms), fixed=False))


def _swap(words: list[_Word], random: Random) -> None:
    """Never across a fixed word: "X is above Y" must not become "Y is above X"."""
    stretches: list[list[int]] = [[]]
    for place, word in enumerate(words):
        if word.fixed:
            stretches.append([])
        else:
            stretches[-1].append(place)
    stretches = [stretch for stretch in stretches if len(stretch) > 1]
    for _ in range(changes_for(len(words)) if stretches else 0):
        first, second = random.sample(random.choice(stretches), 2)
        words[first], words[second] = words[second], words[first]


def _delete(words: list[_Word], random: Random) -> None:
    words[:] = [word for word in words if word.fixed or random.random() > RATE] or words


def _negates(word: _Word) -> bool:
    return not NEGATORS.isdisjoint(split_words(word.text))


@cache
def _base_forms(word: str) -> frozenset[str]:
    return frozenset({word, *(form for part in "nvar" for form in open_wordnet()._morphy(word, part))})


@cache
def _has_antonym(word: str) -> bool:
    """In any sense, except for words such as "is" and "have", whose rare senses would hold every sentence still."""
    lemmas = (lemma for form in _base_forms(word) for lemma in open_wordnet().lemmas(form))
    return word not in STOP_WORDS and any(lemma.antonyms() for lemma in lemmas)


@cache
def _common_synonyms(word: str) -> list[str]:
    """From the word's commonest sense alone: the rarer ones are where EDA's odd words come from."""
    lemmas = [lemma for form in sorted(_base_forms(word)) for lemma in open_wordnet().lemmas(form)]
    names = max(lemmas, key=lambda lemma: lemma.count()).synset().lemma_names() if lemmas else []
    return sorted({name for name in names if name.islower()} - _base_forms(word))
