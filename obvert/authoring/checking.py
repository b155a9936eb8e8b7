"""One round of `obvert check`, which `--watch` repeats with the same parser and the same parsed data."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import click

from obvert.authoring.drawing import counted, show
from obvert.authoring.samples import Sample
from obvert.authoring.watching import Stamp, stamp
from obvert.engine.examples import check
from obvert.engine.parsers import Parser
from obvert.engine.reverser import Reverser
from obvert.engine.sources import Sources
from obvert.errors import ObvertError
from obvert.grammar.faults import RulesError, printable


@dataclass
class Trial:
    """The data of `--on`. It is read again only if it has changed."""

    path: Path
    read: Callable[[], Sample]
    opposites: Sequence[tuple[str, str]] = ()
    shown: int = 3
    _last: tuple[Stamp, Sample] | None = None

    def report(self, reverser: Reverser) -> Iterator[str]:
        from obvert.authoring.coverage import measure
        from obvert.authoring.coverage_report import report

        if self._last is None or self._last[0] != stamp(self.path):
            self._last = stamp(self.path), self.read()
        sample, reverser = self._last[1], reverser.with_opposites(self.opposites)
        with _progress(len(sample)) as advance:
            found = measure(reverser, sample, self.shown, advance)
        return report(found, reverser, sample)


@dataclass
class Round:
    """Verdicts and reports go to standard output, and faults to standard error."""

    parser: Parser
    trial: Trial | None = None
    passed: bool = True
    paths: list[Path] = field(default_factory=list)

    def check(self, rules: str) -> None:
        sources = Sources()
        try:
            self._check(rules, sources)
        except ObvertError as error:
            self.passed = False
            click.echo(str(error) if isinstance(error, RulesError) else f"Error: {error}", err=True)
        self.paths += [Path(rules), *sources.paths, *([self.trial.path] if self.trial else [])]

    def _check(self, rules: str, sources: Sources) -> None:
        program, examples = check(rules, self.parser, sources)
        errors, warnings = len(program.errors), len(program.faults) - len(program.errors)
        if program.faults:
            click.echo(str(RulesError(program.faults)), err=True)
        verdict = counted(errors, "error") if errors else f"{counted(examples, 'example')} pass{'es' * (examples == 1)}"
        verdict = click.style(verdict, fg="red" if errors else "green")
        click.echo(f"{printable(rules)}: {verdict}{', ' + counted(warnings, 'warning') if warnings else ''}.")
        if not program.faults and not program.rules:
            click.echo("It has no rules, so it reverses nothing until a file with rules imports it.")
        self.passed &= not errors
        if self.trial and program.compiles:
            program.faults.clear()  # a failing example does not keep the rules from running
            show(["", *self.trial.report(Reverser(program, self.parser))])


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Reversing", total=total)
        yield lambda rows: bar.advance(task, rows)
