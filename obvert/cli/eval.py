"""obvert eval"""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from obvert.cli.augment import ray_option
from obvert.cli.options import Command, data_options, parser_option, rules_option, seed_option

if TYPE_CHECKING:
    from obvert.eval import Evaluation

_COUNT = click.IntRange(min=1)


class _Share(click.ParamType):
    name = "fraction"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        text = str(value).strip()
        share = 0.0
        with suppress(ValueError):
            share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        if not 0 < share <= 1:
            self.fail(f"{text} is not a share above 0 and up to 1, such as 0.25 or 25%.", param, ctx)
        return share


def run_options(embeddings: str, repeats: str) -> Callable[[Command], Command]:
    """The options that `eval` and `reproduce` share, given the help for their two differing defaults."""
    options = (
        click.option(
            "--keep", type=_Share(), multiple=True, help="A share of the scarce rows to train on. Repeatable."
        ),
        click.option("--repeats", type=_COUNT, metavar="N", help=f"[default: {repeats}]"),
        click.option("--model", type=click.Choice(["cnn", "linear"]), default="cnn", show_default=True),
        click.option(
            "--embeddings",
            metavar="FILE",
            help="A GloVe or word2vec text file; 'glove' downloads GloVe (822 MB, once); 'learned' starts from noise.  "
            f"[default: {embeddings}]",
        ),
        click.option("--freeze", is_flag=True, help="Doesn't train the embeddings."),
        click.option("--epochs", type=_COUNT, metavar="N", help="The CNN's passes over the data.  [default: 50]"),
        click.option("--device", type=click.Choice(["auto", "cpu", "cuda", "mps"]), default="auto", show_default=True),
        click.option("--jobs", type=_COUNT, metavar="N", help="Runs at once.  [default: one for each core]"),
        click.option("--resume/--no-resume", default=True, show_default=True, help="Saves each run, and reuses it."),
        ray_option,
        parser_option,
        seed_option,
        click.option("--json", "as_json", is_flag=True, help="Prints JSON in place of the table."),
        click.option("--html", type=click.Path(dir_okay=False, path_type=Path), help="Also writes a report."),
    )

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def measure(run: Callable[..., "Evaluation"], options: dict[str, Any], default_embeddings: str) -> "Evaluation":
    """Calls `run` with the library's form of the `run_options`, shows its progress, and writes the report."""
    from obvert.eval.downloads import cache_folder
    from obvert.eval.progress import progress_on_stderr
    from obvert.formats.atomic import replacing

    html, model = options["html"], _model(options, default_embeddings)
    if html and html.suffix.lower() not in (".html", ".htm") and html.is_file():
        raise click.UsageError(f"--html won't overwrite {html}, whose name doesn't end in .html.")
    settings = {name: options[name] for name in ("keep", "repeats", "jobs", "parser", "seed")}
    saved_runs = cache_folder() / "runs" if options["resume"] else None
    with ExitStack() as stack:
        draft = stack.enter_context(replacing(html)) if html else None  # fails before the work, not after it
        if options["ray_address"]:
            from obvert.integrations.ray import joblib_backend

            stack.enter_context(joblib_backend(options["ray_address"]))
        stack.enter_context(_resumable(saved_runs))
        progress = stack.enter_context(progress_on_stderr())
        evaluation = run(model=model, saved_runs=saved_runs, progress=progress, **settings)
        if draft:
            evaluation.write_html(draft)
    return evaluation


def show(report: str) -> None:
    """In UTF-8 whatever the locale, which may have no ▲ and no way to spell the user's labels."""
    click.echo(report.encode(errors="replace"))


def _model(options: dict[str, Any], default_embeddings: str) -> Any:
    from obvert.eval import Cnn, Linear

    if options["model"] == "linear":
        if given := [name for name in ("embeddings", "freeze", "epochs") if options[name]]:
            raise click.UsageError(f"--{given[0]} is for the CNN, not for --model linear.")
        return Linear()
    embeddings = options["embeddings"] or default_embeddings
    if options["freeze"] and embeddings == "learned":
        raise click.UsageError("--freeze needs pretrained word vectors from --embeddings.")
    embeddings = None if embeddings == "learned" else embeddings
    # This machine's GPU says nothing of a cluster's, where each run gets one core.
    device = "cpu" if options["ray_address"] and options["device"] == "auto" else options["device"]
    return Cnn(embeddings, options["freeze"], options["epochs"] or Cnn.epochs, device)


@contextmanager
def _resumable(saved_runs: Path | None) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        if saved_runs:
            click.echo("\nThe finished runs are saved. The same command goes on from there.", err=True, nl=False)
        raise


@click.command("eval")
@click.argument("data")
@rules_option(
    multiple=True,
    required=True,
    help="A pack, a .rules file, 'eda', 'safe-eda', or both kinds, as in 'negation+safe-eda'. Repeatable.",
)
@data_options
@click.option("--from", "from_format", metavar="FORMAT", help="The data's format, as for `obvert augment`.")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet, if several have the columns.")
@click.option("--encoding", metavar="NAME", help="The data's encoding, if it can't be told.")
@click.option("--test", metavar="FILE", help="Tests on this file, in place of cross-validation.")
@click.option("--folds", type=click.IntRange(min=2), metavar="N", help="[default: 5]")
@click.option("--eda-rows", type=_COUNT, default=9, show_default=True, metavar="N", help="EDA's variants of each text.")
@click.option(
    "--scarce",
    multiple=True,
    metavar="LABEL",
    help="A class to cut in the training part: to each --keep, or to 25, 50, 75 and 100%. Repeatable. "
    "With none, --keep cuts every class.",
)
@run_options(embeddings="learned", repeats="5, or 10 with --test")
def command(data: str, test: str | None, folds: int | None, as_json: bool, **options: Any) -> None:
    """Measure whether augmenting DATA helps a classifier.

    Trains it with each -r and with no augmentation, on the same folds and seeds, and compares macro F1.
    """
    from obvert.eval import evaluate
    from obvert.eval.examples import read_originals
    from obvert.formats.table import Layout

    if test and folds:
        raise click.UsageError("--folds is for cross-validation, and --test replaces that.")
    layout = Layout(*(options[name] for name in ("text_column", "label_column", "from_format", "encoding", "sheet")))
    examples = read_originals(data, layout)
    held_out = read_originals(test, layout) if test else None
    run = partial(
        evaluate,
        examples.texts,
        examples.labels,
        test=(held_out.texts, held_out.labels) if held_out else None,
        folds=folds or 5,
        notes=examples.notes + (held_out.notes if held_out else []),
        **{name: options[name] for name in ("rules", "opposites", "scarce", "eda_rows")},
    )
    evaluation = measure(run, options, "learned")
    show(json.dumps(evaluation.as_json()) if as_json else str(evaluation))
