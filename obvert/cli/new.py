"""obvert new"""

import shlex

import click

from obvert.cli.options import parser_option


@click.command("new", short_help="Start a .rules file for a new domain.")
@click.argument("name")
@click.option(
    "--from", "data", metavar="DATA", type=click.Path(allow_dash=True),
    help="List this data's labels, and propose antonyms from the words that tell its classes apart.",
)  # fmt: skip
@click.option("--text", "text_column", metavar="COL", help="The column of texts.  [default: text]")
@click.option("--label", "label_column", metavar="COL", help="The column of labels.  [default: label]")
@parser_option
def command(name: str, data: str | None, text_column: str | None, label_column: str | None, parser: str) -> None:
    """Write NAME.rules, a commented file that passes `obvert check`. It never overwrites a file."""
    if data is None and (text_column or label_column):
        raise click.UsageError("--text and --label need --from DATA.")

    from obvert.authoring import scaffold
    from obvert.formats import read_examples

    path = scaffold.target(name)
    if data is None:
        scaffold.write_new(path, scaffold.starter(path))
    else:
        texts, labels = read_examples(data, text_column or "text", label_column or "label")
        scaffold.write_new(path, scaffold.starter_for(path, texts, labels, parser))
    options = {"--on": data, "--text": text_column, "--label": label_column}
    options["--parser"] = None if parser == "embedded" else parser
    arguments = [str(path), *(part for option, value in options.items() if value for part in (option, value))]
    click.echo(f"Wrote {path}. Read it, then run: obvert check {shlex.join(arguments)}", err=True)
