"""Shows a text's tree, and what each rule does to it or which clause stops it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from click import style

from obvert.authoring.drawing import tree
from obvert.engine.jobs import Job
from obvert.engine.results import Result
from obvert.engine.reverser import Reverser
from obvert.engine.rule import Rule
from obvert.engine.search import Search
from obvert.engine.strategies import First, For, Plan, Then, reparse, rewritten, rules_in
from obvert.engine.texts import parse_texts, worded
from obvert.engine.tracing import Attempt, trace
from obvert.errors import ObvertError
from obvert.grammar.faults import Place, printable, suggest
from obvert.grammar.outline import code_of

_FINDINGS = 6


def explain(reverser: Reverser, text: str, label: str | None = None, only: Collection[str] = ()) -> Iterator[str]:
    """Lines for a terminal. `only` names the rules to show."""
    program = reverser.program
    rules = [
        plan for written in program.definitions.plans.values() if isinstance(plan := program.plan(written.name), Rule)
    ]
    names = [rule.name for rule in rules]
    for name in (name for name in only if name not in names):
        raise ObvertError(f"There is no rule '{name}'. {suggest(name, names)}")
    own = program.module.source
    wanted = [rule for rule in rules if (rule.name in only if only else rule.written.name.place.source is own)]
    result = reverser.flip(text, label, keeping=True)
    sentences = worded(parse_texts([text], reverser.run())[0])
    for sentence in sentences:
        yield from (style(printable(str(sentence)), bold=True), "", *tree(sentence), "")
        job, account = Job(Search(sentence), label), _Account(reverser, only)
        yield from account.of(program.main, job)
        for rule in (rule for rule in wanted if rule not in account.told):
            remark = "not reached by the strategy" if rule in program.rules else "not in the strategy 'main'"
            yield from account.of(rule, job, remark)
        yield ""
    yield from _verdict(result, len(sentences))


class _Account:
    """Follows a strategy through one sentence, and through what `then` makes of it."""

    def __init__(self, reverser: Reverser, only: Collection[str]) -> None:
        self._program, self._only = reverser.program, only
        self._run = replace(reverser.run(), keeping=True)
        self._seen: set[tuple[Plan, str]] = set()
        self.told: set[Rule] = set()

    def of(self, plan: Plan, job: Job, remark: str = "") -> Iterator[str]:
        if (key := (plan, str(job.search.sentence))) in self._seen:
            return
        self._seen.add(key)
        if isinstance(plan, Rule):
            self.told.add(plan)
            yield from self._rule(plan, job, remark) if not self._only or plan.name in self._only else ()
        elif isinstance(plan, Then):
            yield from self._then(plan, job, remark)
        elif isinstance(plan, For) and not plan.takes(job.label):
            self.told.update(rules := rules_in(plan))
            names = ", ".join(rule.name for rule in rules)
            yield printable(f"{names}: skipped, as their strategy is not for the label '{job.label}'")
        else:
            settled: set[bool] = set()
            for part in plan.parts:
                is_late = bool(settled) and part.parities <= settled
                yield from self.of(part, job, remark or ("not used: an earlier rule comes first" if is_late else ""))
                if isinstance(plan, First):
                    settled.update(version.reverses for version in part.run([job], self._run)[0].versions)

    def _then(self, plan: Then, job: Job, remark: str) -> Iterator[str]:
        first, second = plan.parts
        yield from self.of(first, job, remark)
        for version in [version for version in first.run([job], self._run)[0].versions if version.edits][:3]:
            text = rewritten(job.search.sentence, version.edits)
            (parse,) = reparse([text], self._run)
            lines = [*self.of(second, Job(Search(parse[0]), version.label), remark)] if len(parse) == 1 else []
            if lines:
                yield style(printable(f"then, on: {text}"), dim=True)
                yield from (f"    {line}" for line in lines)

    def _rule(self, rule: Rule, job: Job, remark: str) -> Iterator[str]:
        attempts = trace(self._program, rule, job, self._run)
        if any(attempt.outputs for attempt in attempts):
            state = style("rewrites", fg="green") + (", keeping the label" if rule.written.keeps_label else "")
        else:
            state = style("stopped", fg="yellow") if attempts[0].matched else style("no match", dim=True)
            remark = "" if remark.startswith("not used") else remark
        yield f"{style(printable(rule.name), bold=True)}: {state}" + (f" ({remark})" if remark else "")
        for attempt in attempts:
            yield from (f"    {printable(line, 500)}" for line in _attempt(attempt))


def _attempt(attempt: Attempt) -> Iterator[str]:
    if attempt.words:
        yield "matched " + ", ".join(f"{name} = '{form}'" for name, form in attempt.words)
    yield from (f"=> {output}" for output in attempt.outputs)
    if attempt.stop:
        yield _clause(attempt.stop)
    yield from (f"  {finding}" for finding in attempt.findings[:_FINDINGS])
    if rest := len(attempt.findings[_FINDINGS:]):
        yield f"  and {rest} more"
    if attempt.reason:
        yield f"  declined: {attempt.reason}"


def _clause(place: Place) -> str:
    line = place.source.line(place.line)
    written = " ".join(line[place.column - 1 : len(code_of(line))].split())
    return f"{Path(place.source.name).name}:{place.line}  {written}"


def _verdict(result: Result, sentences: int) -> Iterator[str]:
    if not result.outputs:
        yield f"{style('Declined:', bold=True)} {printable(str(result.declined))}"
        if sentences > 1:
            yield "A text is reversed only if each of its sentences is."
    for output in result.outputs:
        label = "" if output.label is None else f", label {output.label}"
        details = f"({output.rule}{label}{'' if output.reverses else ', keeps the label'})"
        yield f"{style('Output:', bold=True)} {printable(output.text)}  {style(printable(details), dim=True)}"
