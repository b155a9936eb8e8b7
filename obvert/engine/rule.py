"""A compiled rule, and how it is applied to a sentence."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from obvert.engine.actions import ACTIONS, Draft, Operands, whole
from obvert.engine.conditions import Scope
from obvert.engine.editor import Declined
from obvert.engine.english.swapping import NoAntonym
from obvert.engine.jobs import NOTHING, Job, Outcome, Rewritten, Run, Size
from obvert.engine.labels import label_key
from obvert.engine.limits import (
    MOST_MATCHES,
    MOST_STEPS,
    MOST_VERSIONS,
    ORDINARY_WORDS,
    LongWordError,
    TooManyStepsError,
)
from obvert.engine.results import Edit
from obvert.engine.search import Binding, Collector, Search, Step
from obvert.engine.vocabulary import AntonymTable
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, RulesError


class Guard(NamedTuple):
    written: syntax.Guard
    holds: Step
    wanted: bool

    def stops(self, search: Search, binding: Binding) -> bool:
        search.slots = binding
        return self.holds(search) != self.wanted


class Rewrite(NamedTuple):
    written: syntax.Rewrite
    slots: list[int]
    condition: Collector | None
    antonyms: AntonymTable


@dataclass(eq=False)
class Rule:
    written: syntax.Rule
    scope: Scope
    slots: int
    mode: str | None
    match: Collector
    guards: list[Guard]
    rewrites: list[Rewrite]
    triggers: frozenset[str] | None
    labels: frozenset[str]
    opposites: dict[str, str] = field(default_factory=dict)
    size = Size()

    @property
    def name(self) -> str:
        return str(self.written.name)

    @property
    def parities(self) -> frozenset[bool]:
        """Whether its outputs reverse."""
        return frozenset({not self.written.keeps_label})

    def run(self, jobs: list[Job], run: Run) -> list[Outcome]:
        return [self.apply(job, run) for job in jobs]

    def apply(self, job: Job, run: Run) -> Outcome:
        label = job.label
        if label is not None:
            key = label_key(label)
            if self.labels and key not in self.labels:
                return NOTHING
            if not self.written.keeps_label:
                label = self.opposites.get(key) or run.opposites.get(key)
                if label is None and (self.opposites or run.opposites):
                    return Outcome((), "the label has no opposite")
        try:
            return self._outcome(job.search, label, run)
        except LongWordError:
            return Outcome((), f"a word is too long for the rule '{self.name}'")
        except TooManyStepsError:
            if len(job.search.sentence.words) > ORDINARY_WORDS:
                return Outcome((), f"the sentence is too long for the rule '{self.name}'")
            message = f"The rule '{self.name}' takes over {MOST_STEPS:,} steps or {MOST_MATCHES:,} matches on: "
            message += str(job.search.sentence)
            advice = "Join its words with arcs or 'just before', or narrow them with tests."
            raise RulesError([Fault(self.written.name.place, message, advice)]) from None

    def bindings(self, search: Search) -> list[Binding]:
        """Each distinct way in which the match clauses hold, from the left."""
        search.begin(self.slots)
        found = self.match.bindings(search)
        if len(found) < 2:
            return found
        places = {
            tuple(word.index if (word := binding[slot]) else -1 for slot in self.scope.values()): binding
            for binding in reversed(found)
        }
        return [places[key] for key in sorted(places)]

    def _outcome(self, search: Search, label: str | None, run: Run) -> Outcome:
        bindings = self.bindings(search)
        if not bindings:
            return NOTHING
        versions: list[Rewritten] = []
        reason: str | None = None
        for group in self.groups(bindings):
            stop = next((guard for binding in group for guard in self.guards if guard.stops(search, binding)), None)
            if stop:
                reason = reason or stop.written.reason
                continue
            try:
                outputs, neutral = self.rewrite(search, group, run.seed)
                reverses = not self.written.keeps_label
                versions += (Rewritten(edits, self.name, label, reverses, neutral) for edits in outputs)
            except Declined as refusal:
                reason = reason or str(refusal)
                if isinstance(refusal, NoAntonym) and run.unswapped is not None:
                    run.unswapped[refusal.word.lemma, refusal.word.upos] += 1
            if len(versions) >= (1 if self.mode == "leftmost" else MOST_VERSIONS):
                break
        return Outcome(versions[:MOST_VERSIONS], reason and str(reason))

    def groups(self, bindings: list[Binding]) -> Iterable[list[Binding]]:
        """The bindings that are rewritten together, in one output."""
        return [bindings] if self.mode == "every" else ([binding] for binding in bindings)

    def rewrite(self, search: Search, bindings: list[Binding], seed: int) -> tuple[list[tuple[Edit, ...]], bool]:
        """The edits of each output, and whether the sentence is left as neutral. Raises Declined."""
        steps = [
            (rewrite.written.action.kind, operands)
            for binding in bindings
            for rewrite in self.rewrites
            if (operands := _operands(rewrite, search, binding))
        ]
        outputs: list[tuple[Edit, ...]] = []
        variants = 1
        while len(outputs) < min(variants, MOST_VERSIONS):
            search.steps_left -= 10 * len(steps)
            if search.steps_left < 0:
                raise TooManyStepsError
            draft = Draft(search.sentence, len(outputs), seed)
            for kind, operands in steps:
                ACTIONS[kind](draft, operands)
            outputs.append(draft.edits())
            variants = draft.variants
        if any(outputs):
            return [edits for edits in outputs if edits], False
        kinds = {kind for kind, _ in steps}
        if kinds.isdisjoint({"leave", "copy"}):
            raise Declined("the rewrite changes nothing")
        return [()], "copy" not in kinds


def _operands(rewrite: Rewrite, search: Search, binding: Binding) -> Operands | None:
    """None where the rewrite's `if` fails, or an optional word is missing."""
    if rewrite.condition:
        search.slots = binding
        if not (found := rewrite.condition.bindings(search)):
            return None
        binding = found[0]
    words = []
    for slot, target in zip(rewrite.slots, rewrite.written.action.targets, strict=True):
        if (word := binding[slot]) is None:
            return None
        words.append(whole(search.sentence, word) if target.whole else word)
    return Operands(words, list(map(str, rewrite.written.action.texts)), rewrite.antonyms)
