"""obvert check"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import click
from click.core import ParameterSource

from obvert.cli.options import complete_rules, data_options, parser_option

_NEED_DATA = {
    "text_column": "--text",
    "label_column": "--label",
    "opposites": "--opposite",
    "rows": "--rows",
    "show": "--show",
}


@click.command("check", short_help="Compile rules, run their examples, and try them on data.")
@click.argument("files", nargs=-1, required=True, metavar="RULES...", shell_complete=complete_rules)
@click.option("--on", "data", metavar="DATA", type=click.Path(allow_dash=True), help="Also try the rules on this data.")
@data_options
@click.option("--rows", type=click.IntRange(1), metavar="N", help="Try only N rows, drawn at random.")
@click.option("--show", type=click.IntRange(0), default=3, metavar="N", help="Rewrites to show per rule.  [default: 3]")
@click.option("--watch", is_flag=True, help="Check again whenever a file is saved, until Ctrl-C.")
@parser_option
def command(
    files: tuple[str, ...], data: str | None, text_column: str, label_column: str,
    opposites: tuple[tuple[str, str], ...], rows: int | None, show: int, watch: bool, parser: str,
) -> None:  # fmt: skip
    """Compile each of RULES, run its examples, and report every fault.

    With --on, it shows each rule's count and some of its rewrites, the rules that never fire, and the commonest shapes
    of sentence that are still unanswered.
    """
    source_of = click.get_current_context().get_parameter_source
    given = [option for name, option in _NEED_DATA.items() if source_of(name) is not ParameterSource.DEFAULT]
    if given and data is None:
        raise click.UsageError(f"{given[0]} needs --on DATA.")

    from obvert.authoring import checking, samples, watching
    from obvert.engine.parsers import open_parser

    trial, trees = None, open_parser(parser)
    if data is not None:
        settings = (data, text_column, label_column if "--label" in given else None, rows, watch or len(files) > 1)
        trial = checking.Trial(Path(data), lambda: samples.Sample(*settings), opposites, show)

    def check_all() -> checking.Round:
        checked = checking.Round(trees, trial)
        for rules in files:
            checked.check(rules)
        return checked

    def check_and_wait() -> Iterable[Path]:
        click.clear()
        paths = check_all().paths
        click.echo("Watching for changes. Ctrl-C stops.", err=True)
        return paths

    if watch:
        with suppress(KeyboardInterrupt):
            watching.watch(check_and_wait, map(Path, files))
    elif not check_all().passed:
        raise SystemExit(1)
