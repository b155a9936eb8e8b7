"""obvert reproduce"""

import json
from functools import partial
from typing import Any

import click

from obvert.cli.eval import measure, run_options, show


@click.command("reproduce")
@click.argument("data", required=False)
@run_options(embeddings="glove", repeats="5")
def command(data: str | None, as_json: bool, **options: Any) -> None:
    """Rerun Tables 3 and 4 of Tarasov (2020), beside the published figures.

    DATA is the paper's Dataset.csv. Without it, the file is downloaded and its hash is checked.
    """
    from obvert.eval.reports.terminal import as_text
    from obvert.eval.reproduction import reproduce, tables, tables_as_json

    evaluation = measure(partial(reproduce, data), options, "glove")
    if as_json:
        show(json.dumps(evaluation.as_json() | {"tables": tables_as_json(evaluation)}))
    else:
        show(as_text(tables(evaluation)))
