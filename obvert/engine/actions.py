"""What each kind of rewrite does to the words that a rule matched."""

from collections.abc import Callable
from typing import NamedTuple

from obvert.engine.editor import Declined, Editor, uncapitalised
from obvert.engine.english.affirming import remove_negation
from obvert.engine.english.articles import article_for
from obvert.engine.english.negating import insert_negation
from obvert.engine.english.swapping import antonyms_of, any_antonym, inflected_like, put_graded
from obvert.engine.results import Edit
from obvert.engine.tree import Phrase, Sentence, Word
from obvert.engine.vocabulary import AntonymTable


class Draft(Editor):
    """One output being written. Where a rewrite has alternatives, the draft takes the one with its `variant` number."""

    def __init__(self, sentence: Sentence, variant: int, seed: int) -> None:
        super().__init__(sentence)
        self.variant, self.seed, self.variants = variant, seed, 1
        self._inflecting: set[str] = set()

    def choose(self, options: list[str]) -> str:
        self.variants = max(self.variants, len(options))
        return options[self.variant if self.variant < len(options) else 0]

    def choose_inflecting(self, options: list[str]) -> str:
        """If the text ends in "a" or "an", that will be made to fit the word that comes to follow it."""
        text = self.choose(options)
        if text.rpartition(" ")[2] in {"a", "an"}:
            self._inflecting.add(text)
        return text

    def edits(self) -> tuple[Edit, ...]:
        for change in self._changes if self._inflecting else ():
            if change.text in self._inflecting and (following := self._text_from(change.last + 1, change)):
                lead, space, _ = change.text.rpartition(" ")
                change.text = lead + space + article_for(following, str(self.sentence).isupper())
        return super().edits()

    def _text_from(self, index: int, but: object) -> str:
        """The first word that the output has from a word of the source onwards."""
        changes = sorted((change for change in self._changes if change is not but), key=lambda change: change.last)
        for word in self.sentence.words[index:]:
            here = [change for change in changes if change.first <= word.index <= max(change.first, change.last)]
            text = "".join(change.text for change in here) if here else word.form
            if text[:1].isalnum():
                return text
        return ""


class Operands(NamedTuple):
    words: list[Word]
    texts: list[str]
    antonyms: AntonymTable


def whole(sentence: Sentence, word: Word) -> Word:
    """A word with all that depends on it, but for punctuation at either end."""
    below = sorted([word, *(found for child in word.children for found in child.subtree())], key=lambda w: w.index)
    first, last = below[0].index, max(found.last for found in below)
    if sum(found.last + 1 - found.index for found in below) != last + 1 - first:
        raise Declined("the phrase is not in one piece")
    while sentence.words[first].plain in ",.;:!?" and first < word.index:
        first += 1
    while sentence.words[last].plain in ",.;:!?" and last > word.last:
        last -= 1
    return Phrase(sentence, first, last)


def _swap_antonym(draft: Draft, operands: Operands) -> None:
    word, texts = antonyms_of(draft.sentence, operands.words[0], operands.antonyms)
    put_graded(draft, word, draft.choose(texts))


def _swap_any_antonym(draft: Draft, operands: Operands) -> None:
    draft.replace(operands.words[0], any_antonym(operands.words[0], f"{draft.seed} {draft.sentence}"))


def _exchange(draft: Draft, operands: Operands) -> None:
    """Prepositions stay where they are: "X is above the limit" becomes "the limit is above X"."""
    sentence, phrases = draft.sentence, []
    for word in operands.words:
        first = word.index
        while first < word.last and sentence.words[first].relation in {"case", "mark", "cc", "fixed"}:
            first += 1
        phrases.append(Phrase(sentence, first, word.last))
    for phrase, other in (phrases, phrases[::-1]):
        opening = sentence.words[other.index]
        lead = uncapitalised(opening) if other.index == 0 else opening.form
        draft.replace(phrase, lead + other.form[len(lead) :], cased=True)


def _replace(draft: Draft, operands: Operands) -> None:
    word = operands.words[0]
    put_graded(draft, word, inflected_like(draft.sentence.words[word.index], draft.choose_inflecting(operands.texts)))


ACTIONS: dict[str, Callable[[Draft, Operands], None]] = {
    "insert_neg": lambda draft, operands: insert_negation(draft, operands.words[0]),
    "remove_neg": lambda draft, operands: remove_negation(draft, operands.words[0]),
    "swap_antonym": _swap_antonym,
    "swap_any_antonym": _swap_any_antonym,
    "exchange": _exchange,
    "replace": _replace,
    "replace_exactly": lambda draft, operands: draft.replace(operands.words[0], draft.choose(operands.texts)),
    "insert_before": lambda draft, operands: draft.insert_before(
        operands.words[0], draft.choose_inflecting(operands.texts)
    ),
    "insert_after": lambda draft, operands: draft.insert_after(
        operands.words[0], draft.choose_inflecting(operands.texts)
    ),
    "delete": lambda draft, operands: draft.delete(operands.words[0]),
    "leave": lambda draft, operands: None,
    "copy": lambda draft, operands: None,
}
REPLACING = frozenset({"swap_antonym", "swap_any_antonym", "exchange", "replace", "replace_exactly", "delete"})
