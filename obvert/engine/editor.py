"""Collects a rule's changes to one sentence, and makes them edits that fit: in spacing, case and a/an."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from obvert.engine.english.articles import article_for
from obvert.engine.results import Edit
from obvert.engine.tree import Sentence, Word

_CLOSING = ",.;:!?)]"


class Declined(Exception):
    """The reason why a rewrite can't be made. It is a fixed phrase, so that reasons can be counted."""


@dataclass(slots=True)
class _Change:
    """`text` takes the place of the words from `first` to `last`. An insertion has `last == first - 1`."""

    first: int
    last: int
    text: str
    follows: bool = False  # an insertion that clings to the word before it
    cased: bool = False  # text moved from elsewhere in the sentence, whose case is already right


class Editor:
    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence
        self._changes: list[_Change] = []

    def replace(self, word: Word, text: str, through: Word | None = None, cased: bool = False) -> None:
        self._add(_Change(word.index, (through or word).last, text, cased=cased))

    def delete(self, word: Word, through: Word | None = None) -> None:
        self.replace(word, "", through)

    def insert_before(self, word: Word, text: str) -> None:
        self._add(_Change(word.index, word.index - 1, text))

    def insert_after(self, word: Word, text: str) -> None:
        self._add(_Change(word.last + 1, word.last, text, follows=True))

    def touches(self, word: Word) -> bool:
        return any(change.first <= word.last and word.index <= change.last for change in self._changes)

    def _add(self, change: _Change) -> None:
        if change in self._changes:
            return
        if any(other.first <= change.last and change.first <= other.last for other in self._changes):
            raise Declined("two rewrites change the same word")
        self._changes.append(change)

    def edits(self) -> tuple[Edit, ...]:
        words, text = self.sentence.words, self.sentence.text
        changes = self._merged()
        if sum(change.last + 1 - change.first for change in changes if not change.text) == len(words):
            raise Declined("nothing would be left of the sentence")
        shouted = str(self.sentence).isupper() and any(len(word.form) > 1 and word.form.isalpha() for word in words)
        for change in changes:
            if not change.cased:
                change.text = self._in_case(change, shouted)
        self._move_capital(changes, shouted)
        self._repair_articles(changes, shouted)
        edits = sorted(map(self._edit, changes), key=lambda edit: edit[:2])
        return tuple(edit for edit in edits if text[edit.start : edit.end] != edit.text)

    def _merged(self) -> list[_Change]:
        """Joins a deletion to its neighbours, so that one space goes with it, and a repeated word to its twin."""
        merged: list[_Change] = []
        for change in sorted(self._changes, key=lambda change: (change.first, change.last, not change.follows)):
            before = merged[-1] if merged and merged[-1].last + 1 == change.first else None
            if before and not (before.text and change.text) and (not change.text or change.last < change.first):
                before.last, before.text = change.last, before.text or change.text
            elif merged and self._repeats(merged[-1], change):
                merged[-1].last = change.last
            else:
                merged.append(change)
        return merged

    def _repeats(self, first: _Change, second: _Change) -> bool:
        """Two joined words can have one antonym, and "bright and sharp" should not become "dull and dull"."""
        between = {word.plain for word in self.sentence.words[first.last + 1 : second.first]}
        replaced = first.last >= first.first and second.last >= second.first
        return replaced and first.text == second.text != "" and bool(between) and between <= {",", "and", "or"}

    def _in_case(self, change: _Change, shouted: bool) -> str:
        words = self.sentence.words
        model = words[change.last if change.follows else change.first]
        if shouted or (
            model.form.isupper() and len(model.form) > 1 and (change.last >= change.first or change.follows)
        ):
            return change.text.upper()
        if change.last >= change.first > self._opening().index and model.form.istitle() and len(model.form) > 1:
            return " ".join(map(_capitalised, change.text.split(" ")))
        return change.text

    def _opening(self) -> Word:
        return next((word for word in self.sentence.words if word.form[0].isalnum()), self.sentence.words[0])

    def _move_capital(self, changes: list[_Change], shouted: bool) -> None:
        words, opening = self.sentence.words, self._opening()
        here = [change for change in changes if change.first <= opening.index <= max(change.last, change.first)]
        if shouted or not here:
            return
        change = here[0]
        # A number shows no case, so a full stop stands for the capital. A lone letter is a name, and keeps its case.
        after_number = opening.form[0].isdigit() and words[-1].form == "." and change.text[1:2].isalpha()
        if not opening.form[0].isupper() and not (after_number and words[-2].end == words[-1].start):
            return
        following = change.last + 1
        untouched = following < len(words) and not self.touches(words[following])
        if change.text:
            change.text = _capitalised(change.text)
            if change.last < opening.index and untouched and uncapitalised(opening) != opening.form:
                changes.append(_Change(following, following, uncapitalised(opening)))
        elif untouched:
            changes.append(_Change(following, following, _capitalised(words[following].form)))
        elif later := [other for other in changes if other.first == following]:
            later[0].text = _capitalised(later[0].text)

    def _repair_articles(self, changes: list[_Change], shouted: bool) -> None:
        words = self.sentence.words
        for change in list(changes):
            place = change.first - 1
            while place > 0 and words[place].plain in {'"', "'", "("}:
                place -= 1
            article, following = words[max(place, 0)], words[change.last + 1 : change.last + 2]
            if place < 0 or article.plain not in {"a", "an"} or article.upos != "DET" or self.touches(article):
                continue
            fitting = article_for(change.text or "".join(word.form for word in following), shouted)
            if fitting != article.plain and not any(other.first == other.last == place for other in changes):
                spelt = fitting.upper() if shouted else article.form[0] + fitting[1:]
                changes.append(_Change(place, place, spelt))

    def _edit(self, change: _Change) -> Edit:
        words, text = self.sentence.words, change.text
        before = words[change.first - 1] if change.first else None
        after = words[change.last + 1] if change.last + 1 < len(words) else None
        gap = "" if text[:1] in _CLOSING else " "
        if change.last < change.first:
            if change.follows:
                assert before
                return Edit(before.end, before.end, gap + text)
            assert after
            return Edit(after.start, after.start, text + " ")
        start, end = words[change.first].start, words[change.last].end
        joined_before, joined_after = before and before.end == start, after and after.start == end
        if text:
            # A word that takes the place of half a contraction needs spaces of its own.
            lead = gap if before and joined_before and before.form[-1].isalpha() and text[0].isalnum() else ""
            return Edit(start, end, lead + text + (" " if after and joined_after and after.form[0].isalnum() else ""))
        if before and not joined_before and not (after and joined_after and after.form[0].isalnum()):
            return Edit(before.end, end, "")
        if after and (not before or before.form in "\"'‘“(["):
            return Edit(start, after.start, "")
        return Edit(start, end, "")


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() else text


def uncapitalised(word: Word) -> str:
    """A sentence's first word, as it would be written elsewhere."""
    ordinary = word.form.istitle() and word.upos != "PROPN" and (len(word.form) > 1 or word.upos == "DET")
    return word.form.lower() if ordinary else word.form


def apply_edits(text: str, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    def pieces() -> Iterator[str]:
        reached = start
        for edit in edits:
            yield text[reached : edit.start]
            yield edit.text
            reached = edit.end
        yield text[reached:end]

    return "".join(pieces())
