"""For each domain pack: the share of texts it answers, and the share right in a seeded sample of its reversals.

Usage: python -m benchmarks.packs DATA_FOLDER [--judge PACK]

The verdicts in judged/PACK.tsv are model-labelled. Right means as grammatical as the source and of the opposite class.
A verdict names an output by its data row and a hash, so an output that has changed since counts as not judged.
"""

import csv
import hashlib
import random
from pathlib import Path
from typing import NamedTuple

import click

from obvert.engine.reverser import load
from obvert.eval import paper
from obvert.formats import read_examples

SAMPLE_SIZE = 200
SEED = 1
VERDICTS = Path(__file__).parent / "judged"
COMMAND_PAIRS = (
    ("iot_hue_lighton", "iot_hue_lightoff"),
    ("iot_hue_lightup", "iot_hue_lightdim"),
    ("iot_wemo_on", "iot_wemo_off"),
    ("audio_volume_up", "audio_volume_down"),
    ("alarm_set", "alarm_remove"),
    ("calendar_set", "calendar_remove"),
    ("lists_createoradd", "lists_remove"),
)


class Row(NamedTuple):
    number: int
    text: str
    label: str


class Reversal(NamedTuple):
    source: Row
    text: str
    label: str | None
    place: int  # among the outputs of its row

    @property
    def lot(self) -> float:
        """Each output draws its own, so a change to a few leaves the rest of the sample in place."""
        return random.Random(f"{SEED} {self.source.number}" + "+" * self.place).random()

    @property
    def key(self) -> tuple[str, str]:
        return str(self.source.number), hashlib.sha256(self.text.encode()).hexdigest()[:10]


class Trial(NamedTuple):
    """With `held_out`, the pack was tuned on the odd rows, and is measured on the even ones."""

    pack: str
    file: str
    opposites: tuple[tuple[str, str], ...]
    columns: tuple[str, str] = ("text", "label")
    held_out: bool = True
    spent_lots: float = 0.0  # rows with a lower lot were judged before the pack last changed, so they are not fresh

    def rows(self, folder: Path) -> list[Row]:
        texts, labels = read_examples(folder / self.file, *self.columns)
        paired = {label for pair in self.opposites for label in pair}
        rows = (Row(number, *example) for number, example in enumerate(zip(texts, labels, strict=True), 1))
        return [row for row in rows if row.label in paired and not (self.held_out and row.number % 2)]

    def reversals(self, rows: list[Row]) -> list[Reversal]:
        results = load(self.pack, opposites=self.opposites).flip_rows((row.text, row.label) for row in rows)
        return [
            Reversal(row, output.text, output.label, place)
            for row, result in zip(rows, results, strict=True)
            for place, output in enumerate(result.outputs)
        ]

    def sample(self, reversals: list[Reversal]) -> list[Reversal]:
        fresh = (reversal for reversal in reversals if reversal.lot >= self.spent_lots)
        return sorted(fresh, key=lambda reversal: reversal.lot)[:SAMPLE_SIZE]

    def verdicts(self) -> dict[tuple[str, str], bool]:
        if not (path := VERDICTS / f"{self.pack}.tsv").exists():
            return {}
        with path.open(encoding="utf-8", newline="") as file:
            lines = csv.DictReader(file, delimiter="\t")
            return {(line["row"], line["output"]): line["verdict"] == "right" for line in lines}


TRIALS = {
    trial.pack: trial
    for trial in (
        Trial(
            "constraints", "constraints/Dataset.csv", paper.OPPOSITES, (paper.TEXT_COLUMN, paper.LABEL_COLUMN), False
        ),
        Trial("commands", "commands/hwu64.csv", COMMAND_PAIRS),
        Trial("sentiment", "sentiment/customer-reviews.csv", (("positive", "negative"),), spent_lots=0.59),
    )
}


def report(trial: Trial, rows: list[Row]) -> str:
    reversals, verdicts = trial.reversals(rows), trial.verdicts()
    answered = len({reversal.source for reversal in reversals})
    sample = trial.sample(reversals)
    judged = [verdicts[reversal.key] for reversal in sample if reversal.key in verdicts]
    line = f"{trial.pack}: answers {answered / len(rows):.1%} of {len(rows):,} texts"
    if judged:
        line += f"; {sum(judged) / len(judged):.1%} right of {len(judged)} outputs (model-labelled)"
    return line + (f"; {missing} of the sample not judged" if (missing := len(sample) - len(judged)) else "")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--judge", type=click.Choice(list(TRIALS)), help="Print the sample's outputs that have no verdict.")
def main(folder: Path, judge: str | None) -> None:
    if judge:
        trial = TRIALS[judge]
        verdicts = trial.verdicts()
        for reversal in trial.sample(trial.reversals(trial.rows(folder))):
            if reversal.key not in verdicts:
                print(*reversal.key, reversal.source.text, reversal.text, reversal.label, sep="\t")
        return
    for trial in TRIALS.values():
        print(report(trial, trial.rows(folder)))


if __name__ == "__main__":
    main()
