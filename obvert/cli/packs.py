"""obvert packs"""

import sys

import click


def _complete(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    from obvert.authoring.packs import file_names

    return [name for name in file_names() if name.startswith(typed)]


@click.command("packs", short_help="List the shipped packs, or print one.")
@click.argument("name", required=False, shell_complete=_complete)
def command(name: str | None) -> None:
    """List the shipped packs, or print the one called NAME.

    A file that a pack imports is printed by its path, as in: obvert packs constraints/bounds.rules
    """
    from obvert.authoring.packs import source_of, summaries

    if name is not None:
        click.echo(source_of(name, coloured=sys.stdout.isatty()).encode(), nl=False)
        return
    formatter = click.get_current_context().make_formatter()
    formatter.write_dl(list(summaries()))
    click.echo(formatter.getvalue(), nl=False)
