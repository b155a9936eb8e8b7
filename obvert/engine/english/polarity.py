"""Words that need a negation near them ("any", "yet", "at all"), and those that refuse one."""

from collections.abc import Iterator

from obvert.engine.editor import Declined, Editor
from obvert.engine.english.articles import article_for
from obvert.engine.english.clauses import Clause
from obvert.engine.lexicon.forms import GRADED_TAGS, is_adjective, is_mass_noun, lemma_of
from obvert.engine.tree import Word

_NEGATIVE = {
    "some": "any",
    "something": "anything",
    "someone": "anyone",
    "somebody": "anybody",
    "somewhere": "anywhere",
}
_POSITIVE = {negative: positive for positive, negative in _NEGATIVE.items()}
_HEDGES = frozenset("a bit,a little,a little bit,a tad,kind of,sort of,kinda,pretty,rather,somewhat,fairly".split(","))
_DEGREES = frozenset({"too", "that", "all that", "all too"})
_AFTER_NEGATOR = frozenset({"even", "ever", "nearly", "necessarily"})
_BEFORE_MUCH = frozenset("very so too as how that this pretty".split())
_OWN_POLARITY = frozenset({"advcl", "acl:relcl", "advcl:relcl", "parataxis", "appos", "nsubj", "nsubj:pass", "csubj"})
_LICENSERS = frozenset("not never no without than if whether before".split())


def is_plural(noun: Word) -> bool:
    """The form counts too, since the tagger takes some rare plurals for singulars."""
    looks_plural = noun.xpos == "NN" and noun.plain.endswith("s") and not noun.plain.endswith(("ss", "us", "is"))
    return noun.xpos in {"NNS", "NNPS"} or (looks_plural and lemma_of(noun.plain, "NOUN", "NNS") != noun.plain)


def indefinite_for(noun: Word, following: Word) -> str:
    counted = not is_plural(noun) and noun.xpos in {"NN", "NNP"} and not is_mass_noun(noun.lemma)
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
    for quality in (predicate, *predicate.dependents("advmod", "xcomp")):
        if quality.index > clause.verb.index and (quality.upos in {"ADJ", "ADV"} or is_adjective(quality.plain)):
            _drop_hedge(editor, quality)


def _drop_hedge(editor: Editor, quality: Word) -> None:
    """Left in, "not a little dark" would mean very dark."""
    words = editor.sentence.words
    for length in (3, 2, 1):
        hedge = words[max(quality.index - length, 0) : quality.index]
        if " ".join(word.plain for word in hedge) in _HEDGES and hedge[-1].relation != "amod":
            editor.delete(hedge[0], through=hedge[-1])
            return


def make_positive(editor: Editor, clause: Clause, negator: Word) -> None:
    _drop_degree(editor, negator)
    for word in _in_scope(clause.predicate):
        if word.index >= min(negator.index, clause.verb.index) and not editor.touches(word):
            _make_word_positive(editor, clause, word)


def _drop_degree(editor: Editor, negator: Word) -> None:
    """The opposite of "not too good" and "not all that good" is "good"."""
    following = editor.sentence.words[negator.index + 1 : negator.index + 4]
    for length in (2, 1):
        degree, rest = following[:length], following[length:]
        phrase = " ".join(word.plain for word in degree)
        graded = rest and rest[0].upos in {"ADJ", "ADV"} and degree[-1].head is rest[0] and degree[-1].upos == "ADV"
        if rest and (phrase in _AFTER_NEGATOR or (phrase in _DEGREES and graded and not rest[0].dependents("advcl"))):
            editor.delete(degree[0], through=degree[-1])
            return


def _make_word_positive(editor: Editor, clause: Clause, word: Word) -> None:
    before, following = (editor.sentence.neighbour(word, offset) for offset in (-1, 1))
    previous, next_word = before.plain if before else "", following.plain if following else ""
    ends_phrase = not following or following.upos in {"PUNCT", "CCONJ", "SCONJ"}
    if word.plain == "nor":
        raise Declined("'nor' depends on the negation")
    if word.plain in {"anymore", "whatsoever"} or (
        word.plain == "ever" and word.head is clause.predicate and next_word != "since"
    ):
        editor.delete(word)
    elif word.plain == "all" and before and previous == "at" and word.relation != "det":
        editor.delete(before, through=word)
    elif word.plain == "yet" and word.upos == "ADV":
        editor.replace(word, "already")
    elif word.plain == "either" and ends_phrase and word.upos != "DET":
        editor.replace(word, "too")
    elif word.plain == "much" and previous not in _BEFORE_MUCH and word.head and word.head.xpos not in GRADED_TAGS:
        editor.replace(word, "a lot of" if word.relation in {"amod", "det"} else "a lot")
    elif word.plain in _POSITIVE and not clause.is_question:
        _make_indefinite_positive(editor, word, following)


def _make_indefinite_positive(editor: Editor, word: Word, following: Word | None) -> None:
    noun = word.head if word.relation == "det" else None
    if not following or following.plain == "other":
        if word.plain == "any" or not following:
            editor.replace(word, _POSITIVE[word.plain])
    elif word.plain == "anything" and following.plain in {"but", "except"}:
        return  # "anything but 2" needs no negation
    elif word.plain == "any" and following.plain in {"more", "longer"} and following.upos == "ADV" and not noun:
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
            markers = {child.lemma for child in word.children}
            if "nor" in markers or not (separate or coordinate or markers & _LICENSERS):
                waiting.append(word)
