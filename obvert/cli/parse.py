"""obvert parse"""

import click

from obvert.cli.options import parser_option, text_lines

_BATCH = 512


@click.command("parse")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@parser_option
def command(texts: tuple[str, ...], parser: str) -> None:
    """Print the trees that rules see, as CoNLL-U.

    Parses each TEXT, or each line of standard input. The output can be corrected and given back as --parser FILE.
    """
    from obvert.engine.parsers import open_parser
    from obvert.engine.parsers.conllu_format import write_text
    from obvert.engine.reverser import LONGEST_TEXT
    from obvert.formats.batches import batched

    source = open_parser(parser)
    for batch in batched(enumerate(texts or text_lines(), 1), _BATCH):
        parses = source.parse([text if len(text) <= LONGEST_TEXT else "" for _, text in batch])
        for (number, text), sentences in zip(batch, parses, strict=True):
            if len(text) > LONGEST_TEXT:
                click.echo(f"Text {number} is left out: it has over {LONGEST_TEXT:,} characters.", err=True)
            elif text.strip() and not sentences:
                click.echo(f"Text {number} is left out: {getattr(source, 'unparsed', 'it has no words')}.", err=True)
            click.echo(write_text(number, text, sentences).encode(errors="replace"), nl=False)
