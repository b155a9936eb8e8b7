"""Generates trees for two kinds of sentence that the treebank nearly lacks: spoken commands and terse rules."""

import random
from dataclasses import dataclass, field

from lemminflect import getInflection

from training.parser.treebank import Token, Tree

_PRESENT = "Mood=Ind|Number={}|Person=3|Tense=Pres|VerbForm=Fin"
NOUN, NOUNS, NAME = "NOUN NN Number=Sing", "NOUN NNS Number=Plur", "PROPN NNP Number=Sing"
ORDER, BASE = "VERB VB Mood=Imp|VerbForm=Fin", "VERB VB VerbForm=Inf"
THIRD, PLURAL = f"VERB VBZ {_PRESENT.format('Sing')}", f"VERB VBP {_PRESENT.format('Plur')}"
ADJECTIVE, COMPARATIVE = "ADJ JJ Degree=Pos", "ADJ JJR Degree=Cmp"
MODAL, PREPOSITION, NOT = "AUX MD VerbForm=Fin", "ADP IN _", "PART RB Polarity=Neg"

_THINGS = (
    "light lamp fan heater speaker plug socket alarm timer volume music radio screen door window blind lock camera "
    "app account list event meeting reminder oven kettle printer phone song notification filter pump valve switch "
    "battery boiler charger server player display sound temperature brightness heat power report order test job"
)
_KINDS = "kitchen bedroom shopping grocery calendar coffee garage morning wifi bluetooth desk porch user alarm room"
_PLACES = "kitchen hall desk porch list calendar phone table car office schedule wall playlist room agenda"
_PHRASAL = (
    "turn:on turn:off turn:up turn:down switch:on switch:off power:on power:off power:down shut:off shut:down "
    "put:on bring:up bring:down set:up crank:up log:out sign:in wake:up take:off flip:on dim:down start:up"
)
_ACTIONS = (
    "set cancel delete remove add lock unlock open close raise lower dim brighten mute unmute enable disable start "
    "stop pause resume play increase decrease reduce schedule clear erase create activate block hide show connect "
    "boost reset update arm disarm book drop empty"
)
_EVENTS = (
    "work run crash load fail start stop rain leak ring freeze stand jump play walk sit wait sleep smile rock "
    "rest ride race charge fit last match break open close change look watch need use cost hold share support"
)
_FIELDS = "value length size count age price password name date number amount field input total code title score"
_STATES = "null empty blank negative positive valid true false zero present optional unique numeric"
_DEGREES = "greater less more higher lower bigger smaller larger longer shorter fewer older later earlier"
_RELATING = "equal exceed match contain hold surpass reach include"


@dataclass
class Phrase:
    form: str
    tag: str
    relation: str = "root"
    before: "list[Phrase]" = field(default_factory=list)
    after: "list[Phrase]" = field(default_factory=list)

    def in_order(self, head: "Phrase | None" = None) -> "list[tuple[Phrase, Phrase | None]]":
        left, right = ([pair for part in side for pair in part.in_order(self)] for side in (self.before, self.after))
        return [*left, (self, head), *right]


class Templates:
    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def tree(self) -> Tree:
        root = self.rng.choices([self._command, self._rule, self._event], [5, 3, 2])[0]()
        root.after += self._maybe(0.4, Phrase(".", "PUNCT . _", "punct"))
        words = root.in_order()
        number = {id(word): i for i, (word, _) in enumerate(words, 1)} | {id(None): 0}
        forms = [word.form for word, _ in words]
        if self.rng.random() < 0.5:
            forms[0] = forms[0].capitalize()
        return [
            Token(form, form, word.tag, number[id(head)], word.relation, following not in {".", "'s"})
            for form, following, (word, head) in zip(forms, [*forms[1:], ""], words, strict=True)
        ]

    def _pick(self, words: str) -> str:
        return self.rng.choice(words.split())

    def _maybe(self, chance: float, phrase: Phrase) -> list[Phrase]:
        return [phrase] if self.rng.random() < chance else []

    def _thing(self, relation: str, nouns: str = _THINGS, determined: float = 0.7) -> Phrase:
        noun, plural = self._pick(nouns), self.rng.random() < 0.25
        determiner = self.rng.choice(
            [Phrase("the", "DET DT Definite=Def|PronType=Art", "det")] * 2
            + [Phrase("my", "PRON PRP$ Case=Gen|Number=Sing|Person=1|Poss=Yes|PronType=Prs", "nmod:poss")]
        )
        before = self._maybe(determined, determiner) + self._maybe(0.3, Phrase(self._pick(_KINDS), NOUN, "compound"))
        return Phrase(getInflection(noun, "NNS")[0] if plural else noun, NOUNS if plural else NOUN, relation, before)

    def _place(self, relation: str, prepositions: str) -> Phrase:
        place = self._thing(relation, _PLACES, 0.85)
        place.before.insert(0, Phrase(self._pick(prepositions), PREPOSITION, "case"))
        return place

    def _command(self) -> Phrase:
        thing, kind = self._thing("obj"), self.rng.random()
        if kind < 0.5:
            form, particle = self._pick(_PHRASAL).split(":")
            verb = Phrase(form, ORDER, after=[thing])
            verb.after.insert(self.rng.random() < 0.4, Phrase(particle, "ADP RP _", "compound:prt"))
            verb.after += self._maybe(0.3, self._place("obl", "on in"))
        elif kind < 0.6:
            quality = Phrase(self._pick("louder quieter brighter darker warmer cooler softer"), COMPARATIVE, "xcomp")
            verb = Phrase("make", ORDER, after=[thing, quality])
        else:
            verb = Phrase(self._pick(_ACTIONS), ORDER, after=[thing])
            verb.after += self._maybe(0.4, self._place("obl", "to from on in for"))
        please = Phrase("please", "INTJ UH _", "discourse")
        verb.before = self._maybe(0.2, please)
        if self.rng.random() < 0.15:
            you = Phrase("you", "PRON PRP Case=Nom|Person=2|PronType=Prs", "nsubj")
            verb.tag, verb.before = BASE, [Phrase(self._pick("can could will would"), MODAL, "aux"), you, *verb.before]
        elif not verb.before:
            verb.after += self._maybe(0.1, please)
        return verb

    def _event(self) -> Phrase:
        subject, verb = self._thing("nsubj", _THINGS + " man woman boy girl dog child" * 3, 0.9), self._pick(_EVENTS)
        takes_object = verb in {"need", "use", "cost", "hold", "share", "support", "watch"}
        after = [self._thing("obj", determined=1)] if takes_object else self._maybe(0.4, self._place("obl", "on in by"))
        if subject.tag == NOUNS:
            return Phrase(verb, PLURAL, before=[subject], after=after)
        return Phrase(getInflection(verb, "VBZ")[0], THIRD, before=[subject], after=after)

    def _quantity(self, relation: str, preposition: str = "") -> Phrase:
        form = self.rng.choice([str(self.rng.randrange(12)), str(self.rng.randrange(500)), self._pick("two ten zero")])
        quantity = Phrase(form, "NUM CD NumType=Card", relation)
        if self.rng.random() < 0.15:
            quantity = self._variable(relation)
        quantity.before[:0] = [Phrase(preposition, PREPOSITION, "case")] if preposition else []
        return quantity

    def _variable(self, relation: str) -> Phrase:
        letter, kind = Phrase(self._pick("X X x x Y y N n Z"), NOUN, relation), self.rng.random()
        if kind < 0.45:
            return letter
        quantity = Phrase(self._pick(_FIELDS), NOUN, relation)
        if kind < 0.55:
            letter.relation, letter.after = "nmod:poss", [Phrase("'s", "PART POS _", "case")]
            quantity.before = [letter]
            return quantity
        quantity.before = self._maybe(0.6, Phrase("the", "DET DT Definite=Def|PronType=Art", "det"))
        letter.relation, letter.before = "nmod", [Phrase("of", PREPOSITION, "case")]
        quantity.after = self._maybe(0.5, letter)
        return quantity

    def _rule(self) -> Phrase:
        modal = self._maybe(0.5, Phrase(self._pick("must should shall can may will"), MODAL, "aux"))
        negation, kind = self._maybe(0.25, Phrase("not", NOT, "advmod")), self.rng.random()
        if kind < 0.3:
            verb = self._pick(_RELATING)
            root = Phrase(verb, BASE) if modal else Phrase(getInflection(verb, "VBZ")[0], THIRD)
            loose = verb == "equal" and self.rng.random() < 0.3
            root.after = [self._quantity("obl", "to") if loose else self._quantity("obj")]
            root.before = [self._variable("nsubj"), *(modal and modal + negation)]
            return root
        if kind < 0.6:
            root = Phrase(self._pick(_DEGREES), COMPARATIVE, after=[self._quantity("obl", "than")])
        elif kind < 0.7:
            root = Phrase("equal", ADJECTIVE, after=[self._quantity("obl", "to")])
        elif kind < 0.8:
            root = Phrase(self._pick(_STATES), ADJECTIVE)
        else:
            root = self._quantity("root", self.rng.choice(["", "", "", "above", "below", "over", "under"]))
        be, is_ = Phrase("be", "AUX VB VerbForm=Inf", "cop"), Phrase("is", f"AUX VBZ {_PRESENT.format('Sing')}", "cop")
        subject = self._variable("nsubj") if self.rng.random() < 0.9 else self._quantity("nsubj")
        root.before[:0] = [subject, *([*modal, *negation, be] if modal else [is_, *negation])]
        return root
