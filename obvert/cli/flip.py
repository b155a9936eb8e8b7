import json
import sys
from collections.abc import Iterable

import click

from obvert.cli.options import parser_option, rules_option, seed_option, text_lines


@click.command("flip", short_help="Reverse sentences.")
@click.argument("texts", nargs=-1, metavar="[TEXT]...")
@rules_option(default="negation", show_default=True)
@click.option("--label", metavar="L", help="The texts' label, which chooses among rules written 'for' a label.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each input.")
@parser_option
@seed_option
def command(texts: tuple[str, ...], rules: str, label: str | None, as_json: bool, parser: str, seed: int) -> None:
    """Reverse each TEXT, or each line of standard input.

    Prints each output on a line. The reason why a text was declined goes to standard error.
    """
    from obvert.engine.results import Result
    from obvert.engine.reverser import load

    reverser = load(rules, parser=parser, seed=seed)
    lines = texts or text_lines()
    results: Iterable[Result]
    if not texts and sys.stdin.isatty():
        results = (reverser.flip(line, label) for line in lines)
    else:
        results = reverser.flip_rows((line, label) for line in lines)
    for result in results:
        if as_json:
            outputs = [{"text": output.text, "rule": output.rule} for output in result.outputs]
            record = {"text": result.text, "outputs": outputs, "declined": result.declined}
            _print(json.dumps(record, ensure_ascii=False))
        elif result.outputs:
            _print("\n".join(output.text for output in result.outputs))
        else:
            click.echo(f"Declined ({result.declined}): {result.text[:200]}", err=True)


def _print(text: str) -> None:
    click.echo(text.encode(errors="backslashreplace"))
