"""obvert antonyms: train, score and suggest."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from obvert.cli.options import parser_option, rules_option, seed_option

text_option = click.option(
    "--text", "text_column", metavar="COL", help="The column to read where a CORPUS is a table.  [default: text]"
)
model_option = click.option("-m", "--model", metavar="MODEL", help="A file from `train`.  [default: the shipped model]")
output_option = click.option("-o", "--output", default="-", metavar="OUT", help="A file instead of standard output.")


@click.group("antonyms")
def command() -> None:
    """Learn the antonyms that WordNet lacks.

    A CORPUS is a text file with a sentence or a paragraph on each line, plain or compressed, or a table such as a .csv.
    """


@command.command(short_help="Train a classifier on a corpus, and test it.")
@click.argument("corpus", nargs=-1, required=True)
@click.option("-o", "--output", required=True, metavar="MODEL", help="Where to save the model.")
@click.option(
    "--features",
    type=click.Choice(["full", "paper"]),
    default="full",
    show_default=True,
    help="paper is Silveira's (2013) bag of words and linear SVM.",
)
@text_option
@seed_option
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON, in percent.")
def train(
    corpus: tuple[str, ...], output: str, features: str, text_column: str | None, seed: int, as_json: bool
) -> None:
    """Train a classifier on WordNet's pairs in a CORPUS, and test it on a fifth of them."""
    from obvert import antonyms
    from obvert.formats.atomic import STANDARD_OUTPUT, replacing

    if output in STANDARD_OUTPUT:
        raise click.BadParameter("the model needs a file, since the scores go to standard output.", param_hint="-o")
    _protect(output, *corpus)
    with replacing(output) as draft, antonyms.open_corpus(*corpus, text_column=text_column) as text:
        trained = antonyms.train(text, features=features, seed=seed, on_step=lambda step: _tell(f"{step}..."))
        antonyms.save_model(trained.model, draft)
    sizes = {name: getattr(trained, name) for name in ("words", "threshold", "train_pairs", "test_pairs")}
    _tell(
        f"Saved {output}. The test used {trained.train_pairs:,} pairs to learn and {trained.test_pairs:,} held out, "
        f"whose words each occur {trained.threshold} times or more in the corpus's {trained.words:,}."
    )
    scores = trained.scores
    if as_json:
        click.echo(json.dumps({**asdict(scores), "features": features, "seed": seed, **sizes}))
    else:
        click.echo(f"precision {scores.precision:5.1f}\nrecall    {scores.recall:5.1f}\nF1        {scores.f1:5.1f}")
        click.echo(f"accuracy  {scores.accuracy:5.1f}  (majority baseline {scores.baseline:.1f})")


@command.command(short_help="Give each pair in a file a probability.")
@click.argument("pairs")
@click.argument("corpus", nargs=-1)
@model_option
@text_option
@output_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each pair.")
def score(
    pairs: str, corpus: tuple[str, ...], model: str | None, text_column: str | None, output: str, as_json: bool
) -> None:
    """Give the probability that each pair in the file PAIRS is a pair of antonyms.

    PAIRS has two words a line, or the columns word1 and word2. A CORPUS that uses the words improves the answers.
    """
    from obvert import antonyms
    from obvert.formats.atomic import replacing

    _protect(output, pairs, model, *corpus)
    loaded, asked = antonyms.load_model(model), antonyms.read_pairs(pairs)
    with replacing(output) as draft, antonyms.open_corpus(*corpus, text_column=text_column) as text:
        scores = antonyms.score(asked, text if corpus else None, model=loaded)
        draft.write_bytes(antonyms.as_table(asked, scores, as_json=as_json).encode())


@command.command(short_help="Write likely antonyms as an `antonyms` block.")
@click.argument("corpus", nargs=-1, required=True)
@rules_option(help="Suggest for the words that these rules could not swap: a pack's name or a .rules file.")
@model_option
@click.option(
    "--pos",
    "parts_of_speech",
    type=click.Choice(["ADJ", "ADV", "VERB", "NOUN"], case_sensitive=False),
    multiple=True,
    help="A part of speech. Repeatable.  [default: adj; with -r, all]",
)
@click.option("--top", type=click.IntRange(1), default=100, show_default=True, metavar="N", help="The most to write.")
@click.option(
    "--min-score", type=click.FloatRange(0, 1), default=0.6, show_default=True, metavar="P", help="The lowest to write."
)
@click.option("--min-count", type=click.IntRange(1), metavar="N", help="Skip words found fewer times than this.")
@text_option
@parser_option
@output_option
@click.option("--force", is_flag=True, help="Replace OUT if it exists.")
def suggest(
    corpus: tuple[str, ...],
    rules: str | None,
    model: str | None,
    text_column: str | None,
    parser: str,
    output: str,
    force: bool,
    **limits: Any,
) -> None:
    """Write likely antonyms for a CORPUS's words as an `antonyms` block, for you to read and prune."""
    from obvert import antonyms
    from obvert.formats.atomic import STANDARD_OUTPUT, replacing

    _protect(output, rules, model, *corpus)
    if output not in STANDARD_OUTPUT and Path(output).is_file() and Path(output).stat().st_size and not force:
        raise click.ClickException(f"{output} exists, and may hold your edits: choose another name or add --force.")
    reverser = None
    if rules:
        from obvert.engine.reverser import load

        reverser = load(rules, parser=parser)
    with replacing(output) as draft, antonyms.open_corpus(*corpus, text_column=text_column) as text:
        found = antonyms.suggest(text, rules=reverser, model=antonyms.load_model(model), **limits)
        draft.write_bytes(antonyms.as_block(found).encode())
    if found:
        _tell(f"{len(found)} suggested. Read them before you import them: some will be wrong.")
    else:
        _tell("Nothing to suggest: no word lacks an antonym, or no candidate reached --min-score.")


def _protect(output: str, *inputs: str | None) -> None:
    if Path(output).is_file() and any(path and Path(path).is_file() and Path(output).samefile(path) for path in inputs):
        raise click.BadParameter(f"{output} is also an input, and would be lost.", param_hint="-o")


def _tell(message: str) -> None:
    click.echo(message, err=True)
