"""Words that need a negation near them ("any", "yet", "at all"), and those that refuse one."""

from collections.abc import Iterator

from obvert.engine.editor import Declined, Editor
from obvert.engine.english.articles import article_for
from obvert.engine.english.clauses import Clause
from obvert.engine.lexicon.forms import GRADED_TAGS, is_mass_noun
from obvert.engine.tree import Word

_NEGATIVE = {
    "some": "any",
    "something": "anything",
    "someone": "anyone",
    "somebody": "anybody",
    "somewhere": "anywhere",
}
_POSITIVE = {negative: positive for positive, negative in _NEGATIVE.items()}
_DROPPED = frozenset({"anymore", "ever", "whatsoever", "nearly", "necessarily"})
_OWN_POLARITY = frozenset({"advcl", "acl:relcl", "advcl:relcl", "parataxis", "appos", "nsubj", "nsubj:pass", "csubj"})
_LICENSERS = frozenset("not never no without than if whether before".split())
_EXCEPTING = frozenset({"but", "except", "other"})


def indefinite_for(noun: Word, following: Word) -> str:
    counted = noun.xpos in {"NN", "NNP"} and not is_mass_noun(noun.lemma)
    return article_for(following.form.lower() if len(following.form) > 3 else following.form) if counted else "some"


def make_negative(editor: Editor, clause: Clause) -> None:
    predicate, sentence = clause.predicate, editor.sentence
    arguments = predicate.dependents("obj", "nsubj" if predicate.dependents("expl") else "obj")
    for word in (*arguments, *(det for noun in arguments for det in noun.dependents("det"))):
        following = sentence.neighbour(word, 1)
        if word.plain in _NEGATIVE and word.index > clause.verb.index and not (following and following.upos == "NUM"):
            editor.replace(word, _NEGATIVE[word.plain])
    for word in predicate.dependents("advmod"):
        if word.plain == "already" and word.index >= clause.verb.index - 1:
            editor.replace(word, "yet")
        elif word.plain == "too" and word.index > predicate.index:
            editor.replace(word, "either")


def make_positive(editor: Editor, clause: Clause, negator: Word) -> None:
    sentence = editor.sentence
    for word in _in_scope(clause.predicate):
        if word.index < min(negator.index, clause.verb.index) or editor.touches(word):
            continue
        before, following = sentence.neighbour(word, -1), sentence.neighbour(word, 1)
        ends_phrase = not following or following.upos in {"PUNCT", "CCONJ", "SCONJ"}
        if word.plain == "nor":
            raise Declined("'nor' depends on the negation")
        if word.plain in _DROPPED and (word.plain not in {"nearly", "necessarily", "ever"} or before is negator):
            editor.delete(word)
        elif word.plain == "ever" and word.head is clause.predicate and not (following and following.plain == "since"):
            editor.delete(word)
        elif word.plain == "all" and before and before.plain == "at" and word.relation != "det":
            editor.delete(before, through=word)
        elif word.plain == "yet" and word.upos == "ADV":
            editor.replace(word, "already")
        elif word.plain == "either" and ends_phrase and word.upos != "DET":
            editor.replace(word, "too")
        elif word.plain in _POSITIVE and following and not clause.is_question:
            _make_indefinite_positive(editor, word, following)
        elif word.plain in _POSITIVE and not following:
            editor.replace(word, _POSITIVE[word.plain])


def _make_indefinite_positive(editor: Editor, word: Word, following: Word) -> None:
    noun = word.head if word.relation == "det" else None
    after = editor.sentence.neighbour(noun or word, 1)
    if after and after.plain in _EXCEPTING and word.plain == "anything":
        return  # "anything but 2" needs no negation
    if word.plain == "any" and following.plain in {"more", "longer"} and following.upos == "ADV" and not noun:
        beyond = editor.sentence.neighbour(following, 1)
        editor.delete(word, through=word if beyond and beyond.upos in {"ADJ", "ADP"} else following)
    elif word.plain == "any" and not noun and following.xpos in GRADED_TAGS | {"JJ"}:
        editor.delete(word)
    else:
        editor.replace(word, indefinite_for(noun, following) if noun else _POSITIVE[word.plain])


def _in_scope(predicate: Word) -> Iterator[Word]:
    """The words below a predicate, apart from clauses and phrases that set their own polarity."""
    waiting = [predicate]
    while waiting:
        head = waiting.pop()
        yield head
        for word in head.children:
            separate = word.relation in _OWN_POLARITY and not (word.relation == "nsubj" and head.dependents("expl"))
            coordinate = word.relation == "conj" and word.dependents("nsubj", "aux")
            if word.relation == "conj" and any(child.plain == "nor" for child in word.children):
                waiting.append(word)
            elif not (separate or coordinate or any(child.lemma in _LICENSERS for child in word.children)):
                waiting.append(word)
