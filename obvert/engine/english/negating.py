"""Makes a clause negative."""

from obvert.engine.editor import Declined, Editor
from obvert.engine.english.clauses import Clause, base_form
from obvert.engine.english.polarity import make_negative
from obvert.engine.lexicon.forms import inflect
from obvert.engine.tree import Word

# These comment on the whole clause, so "not" goes after them. Other adverbs fall under it: "does not always work".
_CLAUSE_ADVERBS = frozenset(
    "probably certainly definitely apparently clearly obviously evidently presumably reportedly allegedly "
    "surely perhaps maybe simply therefore thus hence however nevertheless nonetheless consequently accordingly "
    "unfortunately fortunately sadly hopefully indeed".split()
)
_SETTING_ADVERBS = frozenset(
    "also still then now today yesterday later earlier here there again first once soon recently initially finally "
    "eventually meanwhile instead likewise similarly sometimes often just so too either both all each alone ago away "
    "together back out up down off home abroad".split()
)
_DO = {"VBZ": "does", "VBD": "did"}


def insert_negation(editor: Editor, word: Word) -> None:
    clause = Clause(editor.sentence, word)
    verb = clause.verb
    if clause.negator:
        raise Declined("the clause is already negative")
    if verb.upos not in {"VERB", "AUX"}:
        raise Declined("there is no verb to negate")
    marks = [mark for mark in clause.predicate.dependents("mark") if mark.lemma == "to" and mark.index < verb.index]
    following = editor.sentence.neighbour(verb, 1)
    if marks:
        editor.insert_before(marks[0], "not")
    elif verb.xpos == "VBG" or (verb.xpos == "VBN" and not _is_past_tense(clause)):
        editor.insert_before(verb, "not")
    elif verb.plain == "let" and following and following.plain in {"'s", "s"}:
        editor.insert_after(following, "not")
    elif verb.plain == "lets" and not clause.subject and following and following.xpos == "VB":
        editor.insert_after(verb, "not")
    elif _takes_not_directly(clause):
        _negate_auxiliary(editor, clause)
    else:
        _negate_with_do(editor, clause)
    make_negative(editor, clause)


def _is_past_tense(clause: Clause) -> bool:
    """A verb with an active subject and no auxiliary is no participle, whatever its tag."""
    verb = clause.verb
    return bool(clause.subject and clause.subject.relation == "nsubj") and inflect(verb.lemma, "VBD") == verb.plain


def _takes_not_directly(clause: Clause) -> bool:
    verb = clause.verb
    if verb.lemma == "be":
        return verb.plain != "be"
    if verb.xpos == "MD" or verb.plain.startswith("'"):
        return True
    following = clause.sentence.neighbour(verb, 1)
    if following and verb.plain == "had" and following.plain == "better":
        return any(word.xpos == "VB" for word in clause.sentence.words[following.index + 1 :][:1])
    is_perfect = verb.lemma == "have" and following is not None and following.xpos == "VBN" and following.head is verb
    return is_perfect or (verb.upos == "AUX" and verb.lemma in {"have", "do"})


def _negate_auxiliary(editor: Editor, clause: Clause) -> None:
    sentence, verb = editor.sentence, clause.verb
    if clause.is_inverted:
        assert clause.subject
        editor.insert_after(max(clause.subject.subtree(), key=lambda word: word.index), "not")
        return
    anchor = verb
    while (following := sentence.neighbour(anchor, 1)) and (
        following.plain in _CLAUSE_ADVERBS
        or (following.plain in {"better", "rather"} and verb.lemma in {"have", "would"})
    ):
        anchor = following
    if anchor.plain == "can":
        editor.replace(anchor, "cannot")
    else:
        editor.insert_after(anchor, "not")
    if following and following.plain == "'ve":
        editor.replace(following, "have")


def _negate_with_do(editor: Editor, clause: Clause) -> None:
    verb = clause.verb
    if clause.subject and clause.subject.relation != "expl" and clause.subject.index > verb.index:
        raise Declined("the subject follows the verb")
    base = base_form(verb)
    tense = "VBD" if verb.xpos == "VBN" else verb.xpos
    if tense in {"VB", "VBP"} and base != verb.plain and base != "want":
        tense = "VBZ" if verb.plain.endswith("s") else "VBD"  # the form says more than the tag
    elif tense == "VBP" and clause.is_third_singular and inflect(base, "VBD") == base:
        tense = "VBD"  # "it cost"
    start = verb
    while (
        (before := editor.sentence.neighbour(start, -1))
        and before.relation == "advmod"
        and before.head in (clause.predicate, start)
        and before.plain not in _CLAUSE_ADVERBS
        and before.plain not in _SETTING_ADVERBS
        and (clause.subject or before.plain == "always")
    ):
        start = before
    negation = f"{_DO.get(tense, 'do')} not"
    if tense not in _DO:
        editor.insert_before(start, negation)
    elif start is verb:
        editor.replace(verb, f"{negation} {base}")
    else:
        editor.insert_before(start, negation)
        editor.replace(verb, base)
    if tense in _DO:
        for joined in clause.shared_verbs():
            if joined.xpos == verb.xpos and joined.lemma != "be" and _is_close(verb, joined):
                editor.replace(joined, base_form(joined))


def _is_close(verb: Word, joined: Word) -> bool:
    """In "smiles and waves" one "does not" serves both verbs."""
    return joined.index == verb.index + 2 and any(word.lemma in {"and", "or"} for word in joined.dependents("cc"))
