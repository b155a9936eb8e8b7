"""What one rule does to one sentence, and which clause stops it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from obvert.engine.compiler import Program
from obvert.engine.editor import Declined
from obvert.engine.english.swapping import NoAntonym
from obvert.engine.inquiry import Inquiry, Named
from obvert.engine.jobs import Job, Run
from obvert.engine.labels import label_key
from obvert.engine.limits import LongWordError, TooManyStepsError
from obvert.engine.rule import Rule
from obvert.engine.search import Binding, Search
from obvert.engine.strategies import rewritten
from obvert.grammar import syntax
from obvert.grammar.faults import Place

MOST_ATTEMPTS = 10


class Attempt(NamedTuple):
    """One match, or the lack of any. It has `outputs`, or else `findings` on why the clause at `stop` ended it."""

    words: Sequence[tuple[str, str]] = ()
    outputs: Sequence[str] = ()
    stop: Place | None = None
    findings: Sequence[str] = ()
    reason: str | None = None
    matched: bool = True


def trace(program: Program, rule: Rule, job: Job, run: Run) -> list[Attempt]:
    name = rule.written.name
    if job.label is not None and rule.labels and label_key(job.label) not in rule.labels:
        return [Attempt(stop=name.place, findings=[f"it is not for the label '{job.label}'"], matched=False)]
    outcome = rule.apply(job, run)
    attempts: list[Attempt] = []
    try:
        attempts += _attempts(Inquiry(program, job.search), rule, job.search, run.seed)
    except (TooManyStepsError, LongWordError):
        attempts.append(Attempt(stop=name.place, findings=["the search is too large to follow"], reason=outcome.reason))
    if not outcome.versions and any(attempt.outputs for attempt in attempts):
        return [Attempt(attempts[0].words, stop=name.place, reason=outcome.reason)]
    return attempts


def _attempts(inquiry: Inquiry, rule: Rule, search: Search, seed: int) -> Iterator[Attempt]:
    bindings = rule.bindings(search)
    if not bindings:
        yield _mismatch(inquiry, rule)
    for _, group in zip(range(MOST_ATTEMPTS), rule.groups(bindings) if bindings else (), strict=False):
        words = [(str(name), word.form) for binding in group for name, word in _named(rule, binding).items() if word]
        attempt = _stopped(inquiry, rule, search, group) or _rewritten(inquiry, rule, search, group, seed)
        yield attempt._replace(words=list(dict.fromkeys(words)))
        if attempt.outputs and rule.mode == "leftmost":
            return


def _named(rule: Rule, binding: Binding) -> Named:
    return {name: binding[slot] for name, slot in rule.scope.items()}


def _mismatch(inquiry: Inquiry, rule: Rule) -> Attempt:
    reached: list[Named] = [{}]
    for clause in (clause for clause in rule.written.clauses if isinstance(clause, syntax.Match)):
        further = []
        for named in reached:
            found = inquiry.solutions(clause.condition, named)
            if clause.mode == "optional" and not found:
                nodes = (part for part in syntax.parts_of(clause.condition) if isinstance(part, syntax.Node))
                found = [{node.binds: None for node in nodes if node.binds and node.binds in rule.scope} | named]
            further += found
        if not further:
            findings = (text for named in reached[:3] for text in inquiry.why_not(clause.condition, named))
            return Attempt(stop=clause.keyword.place, findings=list(dict.fromkeys(findings)), matched=False)
        reached = further
    return Attempt(stop=rule.written.name.place, matched=False)


def _stopped(inquiry: Inquiry, rule: Rule, search: Search, group: list[Binding]) -> Attempt | None:
    for binding in group:
        for guard in rule.guards:
            if guard.stops(search, binding):
                keyword, condition, reason = guard.written
                findings = (inquiry.why_not if guard.wanted else inquiry.why)(condition, _named(rule, binding))
                findings = findings if guard.wanted else [f"since {text}" for text in findings]
                return Attempt(stop=keyword.place, findings=findings, reason=reason and str(reason))
    return None


def _rewritten(inquiry: Inquiry, rule: Rule, search: Search, group: list[Binding], seed: int) -> Attempt:
    try:
        outputs, _ = rule.rewrite(search, group, seed)
        return Attempt(outputs=[rewritten(search.sentence, edits) for edits in outputs])
    except Declined as refusal:
        reason, findings = str(refusal), []
        if isinstance(refusal, NoAntonym):
            word = refusal.word
            findings = [f"'{word.form}' has none as {word.upos}; declare one: antonyms {{ {word.lemma} <-> … }}"]
    culprit = _culprit(rule, search, group, seed, reason)
    named = _named(rule, group[0])
    if culprit.condition is not None and not inquiry.solutions(culprit.condition, named):
        findings = inquiry.why_not(culprit.condition, named)
    return Attempt(stop=culprit.keyword.place, findings=findings, reason=reason)


def _culprit(rule: Rule, search: Search, group: list[Binding], seed: int, reason: str) -> syntax.Rewrite:
    """The first rewrite with which the rule is declined for this reason."""
    for count, rewrite in enumerate(rule.rewrites, 1):
        try:
            replace(rule, rewrites=rule.rewrites[:count]).rewrite(search, group, seed)
        except Declined as refusal:
            if str(refusal) == reason:
                return rewrite.written
    return rule.rewrites[-1].written
