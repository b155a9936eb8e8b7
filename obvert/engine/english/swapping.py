"""Puts one word in the place of another, in the same degree, tense and number."""

import random

from obvert.engine.editor import Declined, Editor
from obvert.engine.lexicon.forms import GRADED_TAGS, GRADERS, VERB_TAGS, inflect, is_adjective, is_verb, lemma_of
from obvert.engine.lexicon.tables import look_up
from obvert.engine.tree import Sentence, Word
from obvert.engine.vocabulary import AntonymTable, key_of

_GRADE_OF = {"more": "JJR", "most": "JJS"}


class NoAntonym(Declined):
    def __init__(self, word: Word) -> None:
        super().__init__("the word has no known antonym")
        self.word = word


def wordnet_antonyms(lemma: str, upos: str) -> list[str]:
    return look_up("antonyms", lemma, upos) or []


def antonyms_of(sentence: Sentence, word: Word, table: AntonymTable) -> tuple[Word, list[str]]:
    """The word, or the declared phrase around it, and the texts that may stand in its place."""
    if word.index == word.last and table.phrases.keys:
        word = next((phrase for phrase in table.phrases.find(sentence) if phrase.overlaps(word)), word)
    first = sentence.words[word.index]
    written, by_lemma = table.entries.get(key_of(word.plain)), table.entries.get(key_of(word.lemma))
    if written is not None and not written:
        raise NoAntonym(word)
    # "lower" in `raise <-> lower` is no comparative, and "open" in `open <-> closed` is no past tense.
    inflected_phrase = word.last > word.index and first.plain != first.lemma
    found = [text for text in written or () if inflected_phrase or _fits_as_written(first, text)]
    if not found and first.plain != first.lemma:
        found = [inflected_like(first, text) for text in by_lemma or () if _can_inflect(first, text)]
    if not found and by_lemma is None and table.over_wordnet:
        lemmas = wordnet_antonyms(word.lemma, word.upos)
        if not lemmas and word.xpos in GRADED_TAGS:
            lemmas = wordnet_antonyms(word.lemma, "ADJ")
        found = [inflected_like(word, lemma) for lemma in lemmas]
    if not found:
        raise NoAntonym(word)
    return word, found


def _fits_as_written(word: Word, text: str) -> bool:
    head = text.partition(" ")[0].lower()
    if word.xpos in GRADED_TAGS and word.plain != word.lemma:
        return not is_verb(head) or lemma_of(head, "ADJ", "JJR") != head
    if word.xpos in {"VBD", "VBZ"} and word.upos == "VERB" and word.plain != word.lemma:
        return lemma_of(head, "VERB", word.xpos) != head or not (is_verb(head) or is_adjective(head))
    return not (word.xpos in VERB_TAGS and word.plain == word.lemma and inflected_like(word, text) != text)


def _can_inflect(word: Word, text: str) -> bool:
    head = text.partition(" ")[0].lower()
    return word.xpos not in VERB_TAGS or is_verb(head) or not is_adjective(head)


def inflected_like(word: Word, text: str) -> str:
    """Inflects a base form: a verb phrase's first word, or a noun phrase's last."""
    head, space, rest = text.partition(" ")
    if not text.islower() or (word.xpos in VERB_TAGS and lemma_of(head, "VERB", "VB") != head):
        return text
    if word.xpos == "NNS":
        before, space, noun = text.rpartition(" ")
        return (
            before
            + space
            + (inflect(noun, "NNS") if lemma_of(noun, "NOUN", "NNS") == noun or noun.endswith("ss") else noun)
        )
    if word.xpos in GRADED_TAGS:
        plainly_graded = word.plain in GRADERS and not is_adjective(head)
        return text if space or plainly_graded or word.plain in GRADERS else inflect(text, word.xpos)
    if head == "be" and word.xpos in {"VBP", "VBD"}:
        raise Declined("the right form of 'be' is unclear")
    return inflect(head, word.xpos) + space + rest


def put_graded(editor: Editor, word: Word, text: str) -> None:
    """Turns "more difficult" into "easier", and not "more easy"."""
    before = editor.sentence.neighbour(word, -1)
    if before and before.plain in _GRADE_OF and before.relation == "advmod" and before.head is word and " " not in text:
        graded = inflect(text, _GRADE_OF[before.plain])
        if " " not in graded and not editor.touches(before):
            editor.replace(before, graded, through=word)
            return
    editor.replace(word, text)


def any_antonym(word: Word, seed: str) -> str:
    """Any antonym of any synonym in any sense, uninflected: the baseline of Niu and Bansal (2018)."""
    from obvert.engine.lexicon.wordnet import all_antonyms

    if not (antonyms := all_antonyms(word.plain)):
        raise NoAntonym(word)
    return random.Random(seed).choice(antonyms)
