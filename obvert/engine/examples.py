"""Checks a file: compiles it, runs its examples, and warns of what can have no effect."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from obvert.engine.compiler import Program
from obvert.engine.definitions import MAIN
from obvert.engine.jobs import Job, Run
from obvert.engine.labels import pair_labels
from obvert.engine.lint import Lint
from obvert.engine.parsers import Parser
from obvert.engine.results import Result
from obvert.engine.rule import Rule
from obvert.engine.search import Search
from obvert.engine.sources import Sources, locate
from obvert.engine.strategies import Plan, rules_in
from obvert.engine.texts import parse_texts, results
from obvert.engine.tracing import trace
from obvert.engine.tree import Sentence
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, RulesError, in_order
from obvert.grammar.keywords import quoted

_SUMMARIES = {
    (True, True): "The output is wrong",
    (True, False): "An output is missing",
    (False, True): "The rule is noisy",
}


class Check(NamedTuple):
    program: Program
    examples: int


def check(rules: str | Path, parser: Parser, sources: Sources | None = None) -> Check:
    """Every fault is in `program.faults`, in the order of the file."""
    program = Program(locate(rules), sources or Sources())
    if not program.errors:
        Lint(program).warn()
    cases, opposites = list(_cases(program)), pair_labels(program.opposites)
    parses = parse_texts([str(example.text) for example, _ in cases], Run(parser, opposites))
    too_slow: set[Rule] = set()
    for (example, plan), parse in zip(cases, parses, strict=True):
        run = Run(parser, opposites, keeping=plan is not program.main)
        try:
            if not too_slow or too_slow.isdisjoint(rules_in(plan)):
                (result,) = results(plan, [str(example.text)], [example.label], [parse], run)
                if fault := _failure(example, result, _stops(program, plan, parse, example.label, run)):
                    program.faults.append(fault)
        except RulesError as error:
            program.faults += error.faults
            too_slow.update(rules_in(plan))
    program.faults[:] = in_order(program.faults)
    return Check(program, len(cases))


def _cases(program: Program) -> Iterator[tuple[syntax.Example, Plan]]:
    """The file's own examples, but for those that an error reaches."""
    for statement in program.module.statements:
        if isinstance(statement, syntax.Example):
            known = len(program.faults)
            subject = statement.subject
            plan = program.main if subject is None or subject == MAIN else program.plan(subject)
            if len(program.faults) > known:
                program.faults[known:] = [fault for fault in program.faults[known:] if not program.damage.echoes(fault)]
            elif not program.damage.reaches_strategies and _is_sound(program, plan):
                yield statement, plan
        elif isinstance(statement, syntax.Rule):
            plan = program.plan(statement.name)
            is_sound = isinstance(plan, Rule) and _is_sound(program, plan)
            for example in (clause for clause in statement.clauses if isinstance(clause, syntax.Example)):
                if example.subject:
                    advice = "To test a strategy, move the example out of the rule."
                    program.faults.error(example.subject, "This example is for its own rule.", advice)
                elif is_sound:
                    yield example, plan


def _is_sound(program: Program, plan: Plan) -> bool:
    return all(rule.rewrites and not program.damage.reaches(rule.written) for rule in rules_in(plan))


def _stops(program: Program, plan: Plan, parse: list[Sentence], label: str | None, run: Run) -> Iterator[str]:
    """Why there is no output, worked out only if asked for."""
    if not isinstance(plan, Rule) or len(parse) != 1:
        yield "'obvert explain' shows which clause stopped each rule."
        return
    for attempt in trace(program, plan, Job(Search(parse[0]), label), run)[:2]:
        if attempt.stop:
            yield from (f"  line {attempt.stop.line}: {text}" for text in attempt.findings[:3] or [str(attempt.reason)])


def _failure(example: syntax.Example, result: Result, stops: Iterator[str]) -> Fault | None:
    outputs = [output.text for output in result.outputs]
    missing = [text for text in example.expected if text not in outputs]
    extra = [text for text in outputs if text not in example.expected]
    if not missing and not extra:
        return None
    lines = [*(f"expected: {quoted(text)}" for text in missing), *(f"     got: {quoted(text)}" for text in extra)]
    if len(missing) == len(extra) == 1:
        lines.append(_difference(missing[0], extra[0]))
    elif result.declined:
        lines += [f"     got: none, because {result.declined}", *stops]
    elif not missing:
        lines.append("Add a guard to stop it, or list it after '=>'.")
    elif not extra:
        lines.append(f"     got: only {', '.join(map(quoted, outputs))}")
    return Fault(example.text.place, f"This example fails. {_SUMMARIES[bool(missing), bool(extra)]}.", "\n".join(lines))


def _difference(expected: str, got: str) -> str:
    from difflib import SequenceMatcher

    old, new = expected.split(" "), got.split(" ")
    changes = []
    for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        lost, gained = quoted(" ".join(old[a:b])), quoted(" ".join(new[c:d]))
        if kind != "equal":
            changes.append(
                {"insert": f"{gained} added", "delete": f"{lost} left out"}.get(kind, f"{gained} in place of {lost}")
            )
    return f"difference: {'; '.join(changes)}"
