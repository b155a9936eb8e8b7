import click

from obvert.cli.options import complete_rules, parser_option


@click.command("check", short_help="Compile rules and run their examples.")
@click.argument("files", nargs=-1, required=True, metavar="RULES...", shell_complete=complete_rules)
@parser_option
def command(files: tuple[str, ...], parser: str) -> None:
    """Compile each of RULES, run its examples, and report every fault."""
    from obvert.engine.examples import check
    from obvert.engine.parsers import open_parser

    failed = False
    for rules in files:
        program, examples = check(rules, open_parser(parser))
        for fault in program.faults:
            click.echo(str(fault), err=True)
        failed |= bool(program.errors)
        verdict = f"{len(program.errors)} error(s)" if program.errors else f"{examples} examples pass"
        click.echo(f"{rules}: {verdict}.")
    if failed:
        raise SystemExit(1)
