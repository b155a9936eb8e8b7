"""obvert augment"""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import click

from obvert.cli.options import data_options, parser_option, rules_option, seed_option

_FORMATS = click.Choice(["csv", "tsv", "json", "jsonl", "parquet", "xlsx", "rasa"], case_sensitive=False)
ray_option = click.option(
    "--ray", "ray_address", metavar="ADDRESS", help="Work on a Ray cluster: auto, its address, or local to start one."
)


@click.command("augment")
@click.argument("data", type=click.Path(allow_dash=True))
@rules_option(default="negation", show_default=True)
@data_options
@click.option(
    "-o", "--output", default="-", metavar="OUT", type=click.Path(allow_dash=True, readable=False),
    help="Where to write; its suffix sets the format.  [default: standard output]",
)  # fmt: skip
@click.option("--new-only", is_flag=True, help="Write only the new rows.")
@click.option("--reversals-only", is_flag=True, help="Leave out outputs that keep their label.")
@click.option("--copy", multiple=True, metavar="COL", help="Copy this column into the new rows. Repeatable.")
@click.option("--copy-all", is_flag=True, help="Copy every other column into the new rows.")
@click.option("--conflicts", metavar="FILE", type=click.Path(), help="Write every label conflict here, as JSON Lines.")
@click.option("--from", "from_format", type=_FORMATS, help="The input's format, if its name and content don't tell.")
@click.option("--to", "to_format", type=_FORMATS, help="The output's format.  [default: by suffix, else the input's]")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook, if several have the columns.")
@click.option("--encoding", metavar="NAME", help="The input's encoding, if not UTF-8, UTF-16 or Windows-1252.")
@parser_option
@seed_option
@ray_option
def command(
    text_column: str, label_column: str, reversals_only: bool, copy: tuple[str, ...], copy_all: bool,
    ray_address: str | None, **settings: Any,
) -> None:  # fmt: skip
    """Add reversed sentences, under the opposite label, to a data file.

    DATA is CSV, TSV, JSON, JSON Lines, Parquet, xlsx or Rasa's NLU YAML, plain or compressed, or - for standard input.
    Every row is written unchanged, then the new rows, with the columns obvert_source and obvert_rule.

    \b
    obvert augment data.csv -r negation --opposite allowed forbidden -o out.csv
    """
    from obvert.formats.files import augment_file

    with ExitStack() as stack:
        if ray_address:
            from obvert.integrations.ray import cluster, flip_rows

            stack.enter_context(cluster(ray_address))
            settings["flip_rows"] = flip_rows
        stack.enter_context(_stopping_cleanly())
        on_terminal = settings["output"] == "-" and sys.stdout.isatty()
        if sys.stderr.isatty():
            settings["progress"] = stack.enter_context(_progress_bar(on_terminal))
        summary = augment_file(
            text=text_column, label=label_column, keeping=not reversals_only, copy="all" if copy_all else copy,
            **settings,
        )  # fmt: skip
    click.echo(str(summary), err=True)


@contextmanager
def _progress_bar(on_terminal: bool) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Reading", total=None)

        def show(done: int, total: int) -> None:
            bar.update(task, description="Reversing", completed=done, total=total)
            if done == total and on_terminal:  # the rows are about to be printed where the bar is
                bar.stop()

        yield show


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Makes `kill` and a closed terminal act as Ctrl-C does, so that the unfinished output is removed."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as restore:
        for number in numbers if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                restore.callback(signal.signal, number, signal.signal(number, signal.default_int_handler))
        yield
