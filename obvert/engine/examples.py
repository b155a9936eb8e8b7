"""Checks a file: compiles it, runs its examples, and warns of what can never run."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from obvert.engine.compiler import Program
from obvert.engine.labels import label_key, pair_labels
from obvert.engine.parsers import Parser
from obvert.engine.results import Result
from obvert.engine.rule import Run
from obvert.engine.sources import Sources, locate
from obvert.engine.strategies import All, Plan, rules_in
from obvert.engine.texts import parse_texts, results
from obvert.grammar import syntax
from obvert.grammar.faults import Fault, RulesError, suggest


class Check(NamedTuple):
    program: Program
    examples: int


def check(rules: str | Path, parser: Parser) -> Check:
    """Every fault is in `program.faults`, in the order of the file."""
    program = Program(locate(rules), Sources())
    sound = not program.errors
    cases = list(_cases(program))
    opposites = pair_labels(program.opposites)
    parses = parse_texts([str(example.text) for example, _ in cases], Run(parser, opposites))
    for (example, plan), parse in zip(cases, parses, strict=True):
        run = Run(parser, opposites, keeping=plan is not program.main)
        try:
            (result,) = results(plan, [str(example.text)], [example.label], [parse], run)
            program.faults.extend(_failure(example, result))
        except RulesError as error:
            program.faults += error.faults
    if sound:
        program.faults.extend(_warnings(program))
    program.faults[:] = RulesError(program.faults).faults
    return Check(program, len(cases))


def _cases(program: Program) -> Iterator[tuple[syntax.Example, Plan]]:
    """The file's own examples, but for those of rules that did not compile."""
    sound = not program.errors
    for statement in program.module.statements:
        if isinstance(statement, syntax.Example):
            plan = program.main if statement.subject in {None, "main"} else program.plan(statement.subject)  # type: ignore[arg-type]
            if sound and rules_in(plan):
                yield statement, plan
        elif isinstance(statement, syntax.Rule) and not isinstance(plan := program.plan(statement.name), All):
            for example in (clause for clause in statement.clauses if isinstance(clause, syntax.Example)):
                if example.subject:
                    advice = "To test a strategy, move the example out of the rule."
                    program.faults.append(Fault(example.subject.place, "This example is for its own rule.", advice))
                yield example, plan


def _failure(example: syntax.Example, result: Result) -> Iterator[Fault]:
    outputs = [output.text for output in result.outputs]
    missing = [text for text in example.expected if text not in outputs]
    extra = [text for text in outputs if text not in example.expected]
    if not missing and not extra:
        return
    kind = "wrong" if missing and extra else "missing" if missing else "noisy"
    lines = [*(f'expected: "{text}"' for text in missing), *(f'     got: "{text}"' for text in extra)]
    if kind == "wrong" and len(lines) == 2:
        lines.append(_difference(missing[0], extra[0]))
    elif result.declined:
        lines.append(f"     got: none, because {result.declined}. 'obvert explain' shows which clause stopped it.")
    elif kind == "noisy":
        lines.append("Add a guard to stop it, or list it after '=>'.")
    summary = {"wrong": "The output is wrong", "missing": "An output is missing", "noisy": "The rule is noisy"}[kind]
    yield Fault(example.text.place, f"This example fails. {summary}.", "\n".join(lines))


def _difference(expected: str, got: str) -> str:
    from difflib import SequenceMatcher

    old, new = expected.split(" "), got.split(" ")
    changes = [
        f'"{" ".join(new[c:d])}" in place of "{" ".join(old[a:b])}"'
        for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes()
        if kind != "equal"
    ]
    return f"difference: {'; '.join(changes)}"


def _warnings(program: Program) -> Iterator[Fault]:
    reached = {rule.name for rule in program.rules}
    labels = [label for pair in program.opposites for label in pair]
    for rule in (statement for statement in program.module.statements if isinstance(statement, syntax.Rule)):
        if rule.name not in reached:
            message = f"The rule '{rule.name}' never runs."
            yield Fault(rule.name.place, message, "Add it to the strategy 'main'.", "warning")
        own = rules_in(program.plan(rule.name))[0].opposites
        for label in rule.labels if labels and not rule.keeps_label else ():
            if label_key(label) not in {*map(label_key, labels), *own}:
                yield Fault(label.place, f"No opposite is declared for '{label}'.", suggest(label, labels), "warning")
