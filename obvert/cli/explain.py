"""obvert explain"""

import click

from obvert.cli.options import parser_option, rules_option, seed_option


@click.command("explain", short_help="Draw a tree, and say what each rule did.")
@click.argument("text")
@rules_option(default="negation", show_default=True)
@click.option("--label", metavar="L", help="The text's label, which chooses among rules written 'for' a label.")
@click.option("--rule", "only", multiple=True, metavar="NAME", help="Show only this rule. Repeatable.")
@parser_option
@seed_option
def command(text: str, rules: str, label: str | None, only: tuple[str, ...], parser: str, seed: int) -> None:
    """Draw the tree of TEXT, and say for each rule what matched, or which clause stopped it at which word."""
    from obvert.authoring.drawing import show
    from obvert.authoring.explaining import explain
    from obvert.engine.reverser import load

    show(explain(load(rules, parser=parser, seed=seed), text, label, only))
