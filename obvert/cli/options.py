"""Options that several commands share."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from obvert.rules import pack_names

Command = TypeVar("Command", bound=Callable[..., Any])


def complete_rules(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    packs = [name for name in pack_names() if name.startswith(typed)]
    files = sorted(path.name for path in Path().glob("*.rules") if path.name.startswith(typed))
    return list(map(CompletionItem, packs + files)) if packs else [CompletionItem(typed, type="file")]


def rules_option(**settings: Any) -> Callable[[Command], Command]:
    return click.option(
        "-r", "--rules", metavar="RULES", shell_complete=complete_rules,
        **{"help": "A shipped pack's name, or a .rules file.", **settings},
    )  # fmt: skip


parser_option = click.option(
    "--parser",
    default="embedded",
    show_default=True,
    metavar="SOURCE",
    help="Where trees come from: embedded, stanza, a folder of Stanza models, or a CoNLL-U file.",
)
seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True, metavar="N", help="Fixes random choices."
)


def data_options(command: Command) -> Command:
    """Adds `text_column`, `label_column` and `opposites`."""
    for option in (
        click.option(
            "--opposite", "opposites", nargs=2, multiple=True, metavar="A B", help="Two opposite labels. Repeatable."
        ),
        click.option("--label", "label_column", default="label", metavar="COL", help="The column of labels."),
        click.option("--text", "text_column", default="text", metavar="COL", help="The column of texts."),
    ):
        command = option(command)
    return command


def text_lines() -> Iterator[str]:
    """The lines of standard input: as they are typed at a terminal, or else in whatever encoding they come."""
    from obvert.decoding import standard_input_lines

    return (line.removesuffix("\n") for line in (sys.stdin if sys.stdin.isatty() else standard_input_lines()))
