"""Takes the negation out of a clause."""

from obvert.engine.editor import Declined, Editor
from obvert.engine.english.clauses import Clause, conjugated
from obvert.engine.english.polarity import indefinite_for, is_plural, make_positive
from obvert.engine.tree import Word

_UNCONTRACTED = {"ca": "can", "wo": "will", "sha": "shall"}
_TENSE_OF_DO = {"does": "VBZ", "did": "VBD"}
_NEGATIVE_PRONOUNS = {"nobody": "somebody", "nothing": "something", "nowhere": "somewhere", "none": "some"}


def remove_negation(editor: Editor, word: Word) -> None:
    clause = Clause(editor.sentence, word)
    if negator := clause.negator:
        if negator.lemma == "never":
            _remove_never(editor, clause, negator)
        else:
            _remove_not(editor, clause, negator)
    elif negator := _negative_word(clause):
        _remove_negative_word(editor, negator)
    else:
        raise Declined("the clause has no negation to remove")
    make_positive(editor, clause, negator)


def _remove_never(editor: Editor, clause: Clause, never: Word) -> None:
    if clause.is_inverted and never.index < clause.verb.index:
        raise Declined("the subject follows the verb")
    editor.delete(never)


def _remove_not(editor: Editor, clause: Clause, negator: Word) -> None:
    verb, host = clause.verb, editor.sentence.neighbour(negator, -1)
    if verb.lemma == "do" and verb is not clause.predicate and verb.index < negator.index and not clause.is_inverted:
        _remove_do(editor, clause, negator)
    elif verb.lemma == "do" and clause.is_inverted and verb.plain == "do" and not clause.is_question:
        raise Declined("the subject follows the verb")  # "don't you dare"
    elif host and editor.touches(host):
        editor.delete(negator)  # the rule has put another modal there
    elif host and host.plain in {"need", "dare"}:
        raise Declined("'need not' and 'dare not' have no plain positive")
    elif host and host.plain in _UNCONTRACTED:
        editor.replace(host, _UNCONTRACTED[host.plain], through=negator)
    elif host and (host.plain == "ai" or (host.plain == "are" and clause.subject and clause.subject.plain == "i")):
        editor.replace(host, _form_of_aint(clause), through=negator)
    else:
        editor.delete(negator)


def _form_of_aint(clause: Clause) -> str:
    if not clause.subject or clause.predicate.xpos in {"VBN", "VBD", "VB"}:
        raise Declined("'ain't' could be a form of 'be' or of 'have'")
    return "am" if clause.subject.plain == "i" else "is" if clause.is_third_singular else "are"


def _remove_do(editor: Editor, clause: Clause, negator: Word) -> None:
    main = clause.auxiliaries[1] if len(clause.auxiliaries) > 1 else clause.predicate
    if main.upos not in {"VERB", "AUX"} or main.xpos == "VBG":
        raise Declined("the verb after 'do not' is unclear")
    tense = _TENSE_OF_DO.get(clause.verb.plain, "VBP")
    if tense == "VBP" and clause.subject and clause.subject.plain in {"he", "she", "it"}:
        tense = "VBZ"  # "it don't work"
    editor.delete(clause.verb)
    editor.delete(negator)
    for verb in (main, *(verb for verb in clause.shared_verbs() if verb.xpos == "VB")):
        if (form := conjugated(verb, tense)) != verb.plain:
            editor.replace(verb, form)


def _negative_word(clause: Clause) -> Word | None:
    """A "no", "nothing" or the like in the predicate, its adverbs, its object or its subject."""
    predicate = clause.predicate
    for host in (predicate, *predicate.dependents("advmod", "obj", "nsubj", "nummod", "xcomp")):
        if host.lemma in _NEGATIVE_PRONOUNS:
            return host
        for below in (host, *host.dependents("advmod", "nummod", "amod")):
            for word in (below, *below.dependents("det", "advmod")):
                modifies = word.relation != "discourse" if word is not predicate else word.relation in {"det", "advmod"}
                if word.lemma == "no" and modifies:
                    return word
    return None


def _remove_negative_word(editor: Editor, word: Word) -> None:
    following = editor.sentence.neighbour(word, 1)
    beyond = following and editor.sentence.neighbour(following, 1)
    if word.lemma != "no":
        editor.replace(word, _NEGATIVE_PRONOUNS[word.lemma])
    elif not following:
        raise Declined("the clause has no negation to remove")
    elif following.plain == "longer" and not (beyond and beyond.plain == "than"):
        editor.replace(word, "still", through=following)
    elif following.plain == "one" and following is word.head:
        editor.replace(word, "someone", through=following)
    elif word.head and word.head.upos in {"NOUN", "PROPN"} and not (beyond and beyond.plain == "than"):
        is_subject = word.head.relation.startswith("nsubj") and not (
            word.head.head and word.head.head.dependents("expl")
        )
        editor.replace(word, "" if is_plural(word.head) and not is_subject else indefinite_for(word.head, following))
    else:
        editor.delete(word)
