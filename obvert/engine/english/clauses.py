"""The parts of a clause that negation works on."""

from obvert.engine.lexicon.forms import inflect, lemma_of
from obvert.engine.tree import Sentence, Word

NEGATORS = frozenset({"not", "never"})
_BEFORE_NOT = frozenset({"be", "do", "have", "need", "dare"})
_THIRD_SINGULAR = frozenset("he she it this that one".split())


class Clause:
    """In "X is not good" the predicate is "good" and the verb, which carries tense and negation, is "is"."""

    def __init__(self, sentence: Sentence, word: Word) -> None:
        word = sentence.words[word.index] if word.last > word.index else word
        self.sentence = sentence
        self.predicate = word.head if word.head and word.relation in {"aux", "aux:pass", "cop"} else word
        self.auxiliaries = self.predicate.dependents("aux", "cop")
        if len(self.auxiliaries) > 1 and self.predicate.dependents("nsubj:outer", "csubj:outer"):
            self.auxiliaries = self.auxiliaries[:1]  # "the aim is to be fast" hangs both verbs on "fast"
        self.verb = self.auxiliaries[0] if self.auxiliaries else self.predicate
        subjects = self.predicate.dependents("expl", "nsubj", "csubj")
        self.subject = subjects[0] if subjects else None

    @property
    def negator(self) -> Word | None:
        """The clause's "not" or "never". The parser sometimes hangs it on a neighbour, so its place counts too."""
        following = self.sentence.neighbour(self.verb, 1)
        if following and following.lemma == "not" and (self.auxiliaries or self.verb.lemma in _BEFORE_NOT):
            return following
        hosts = (self.predicate, *self.auxiliaries)
        return next((child for host in hosts for child in host.children if child.lemma in NEGATORS), None)

    @property
    def is_inverted(self) -> bool:
        """Whether the subject follows an auxiliary, as in a question."""
        if not self.subject or self.subject.index < self.verb.index or self.subject.relation.startswith("csubj"):
            return False
        return self.subject.index < self.predicate.index or self.subject.relation == "expl" or self.is_question

    @property
    def is_question(self) -> bool:
        return any("?" in word.form for word in self.sentence.words[-2:])

    @property
    def is_third_singular(self) -> bool:
        subjects = self.predicate.dependents("nsubj")
        if not subjects or subjects[0].dependents("conj"):
            return False
        return subjects[0].xpos in {"NN", "NNP"} or subjects[0].plain in _THIRD_SINGULAR

    def shared_verbs(self) -> list[Word]:
        """Verbs joined to the predicate that have no subject or auxiliary of their own."""
        return [
            verb
            for verb in self.predicate.dependents("conj")
            if verb.upos == "VERB" and not verb.dependents("nsubj", "aux", "expl", "mark")
        ]


def base_form(verb: Word) -> str:
    return verb.lemma if verb.xpos not in {"VB", "VBP"} else lemma_of(verb.plain, "VERB", "VB")


def conjugated(verb: Word, xpos: str) -> str:
    """A verb that stood after "do", in the form that "do" had."""
    return inflect(base_form(verb), xpos) if xpos in {"VBZ", "VBD"} else verb.plain
