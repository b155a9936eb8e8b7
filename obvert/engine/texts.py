"""Runs a plan on whole texts, and joins the versions of their sentences into outputs."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from obvert.engine.editor import apply_edits
from obvert.engine.jobs import Job, Outcome, Rewritten, Run
from obvert.engine.results import Output, Result
from obvert.engine.search import Search
from obvert.engine.strategies import Plan
from obvert.engine.tree import Sentence

LONGEST_TEXT = 20_000
NO_MATCH = "no rule matches"


def parse_texts(texts: Sequence[str], run: Run) -> list[list[Sentence]]:
    return start_parsing(texts, run)()


def start_parsing(texts: Sequence[str], run: Run) -> Callable[[], list[list[Sentence]]]:
    """Returns a function that gives the parses. A parser with `start_parsing` works in the meantime."""
    wanted = [text for text in texts if _is_parsed(text)]
    start = getattr(run.parser, "start_parsing", lambda texts: partial(run.parser.parse, texts))
    finish = start(wanted) if wanted else list

    def parses() -> list[list[Sentence]]:
        found = iter(finish())
        return [next(found) if _is_parsed(text) else [] for text in texts]

    return parses


def _is_parsed(text: str) -> bool:
    return len(text) <= LONGEST_TEXT and bool(text.strip())


def worded(parse: list[Sentence]) -> list[Sentence]:
    """Without sentences of punctuation alone, which assert nothing."""
    return [sentence for sentence in parse if any(map(str.isalnum, str(sentence)))] or parse


def results(
    plan: Plan, texts: Sequence[str], labels: Sequence[object], parses: list[list[Sentence]], run: Run
) -> Iterator[Result]:
    parses = list(map(worded, parses))
    jobs = [
        Job(Search(sentence), None if label is None else str(label))
        for label, parse in zip(labels, parses, strict=True)
        for sentence in parse
    ]
    outcomes = iter(plan.run(jobs, run))
    for text, parse in zip(texts, parses, strict=True):
        if parse:
            yield _result(text, list(islice(outcomes, len(parse))), run.keeping)
        elif len(text) > LONGEST_TEXT:
            yield Result(text, (), f"the text is longer than {LONGEST_TEXT:,} characters")
        else:
            yield Result(text, (), (text.strip() and getattr(run.parser, "unparsed", "")) or "the text is empty")


def _result(text: str, outcomes: list[Outcome], keeping: bool) -> Result:
    outputs: dict[str, Output] = {}
    for versions in _combinations(outcomes, keeping):
        edits = tuple(edit for version in versions for edit in version.edits)
        rule = "+".join(dict.fromkeys(version.rule for version in versions))
        output = Output(apply_edits(text, edits), rule, edits, versions[0].label, versions[0].reverses)
        outputs.setdefault(output.text, output)
    if outputs:
        return Result(text, tuple(outputs.values()))
    stuck = [outcome for outcome in outcomes if not any(version.reverses for version in outcome.versions)]
    if not stuck:
        neutral = all(version.neutral for outcome in outcomes for version in outcome.versions if version.reverses)
        return Result(
            text, (), "the text asserts nothing to reverse" if neutral else "its sentences reverse to different labels"
        )
    return Result(text, (), stuck[0].reason or NO_MATCH)


def _combinations(outcomes: list[Outcome], keeping: bool) -> Iterator[list[Rewritten]]:
    """The n-th output takes each sentence's n-th version, or its first. A reversal needs one of every sentence."""
    if len(outcomes) == 1:
        yield from (
            [version] for version in outcomes[0].versions if not version.neutral and (keeping or version.reverses)
        )
        return
    kinds = dict.fromkeys((v.reverses, v.label) for outcome in outcomes for v in outcome.versions if not v.neutral)
    for reverses, label in kinds:
        options = [
            [v for v in outcome.versions if (v.reverses, v.label, v.neutral) == (reverses, label, False)]
            for outcome in outcomes
        ]
        covered = all(
            found or any(version.neutral for version in outcome.versions)
            for found, outcome in zip(options, outcomes, strict=True)
        )
        if covered if reverses else keeping:
            for n in range(max(map(len, options))):
                yield [found[n if n < len(found) else 0] for found in options if found]
