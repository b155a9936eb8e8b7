"""Times `obvert augment` on each file format, and on 100,000 and 1,000,000 rows: python -m benchmarks.scale"""

import argparse
import csv
import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.process import run_measured
from obvert.formats.opening import open_table, output_format, writer_for
from obvert.formats.output import Augmented
from obvert.formats.table import Layout

SUFFIXES = ("csv", "tsv", "json", "jsonl", "parquet", "xlsx", "yml")
_THINGS = ("pump", "fan", "boiler", "valve", "sensor", "meter", "filter", "heater")
_PLACES = ("kitchen", "cellar", "attic", "garage", "office", "hall")
_SENTENCES = (
    ("{thing} {number} is running in the {place}.", "on"),
    ("The {place} {thing} {number} works well.", "on"),
    ("We can use {thing} {number} today.", "on"),
    ("{thing} {number} doesn't heat the {place}.", "off"),
    ("The {thing} in {place} {number} has not started.", "off"),
)


def rows(count: int) -> Iterator[tuple[int, str, str]]:
    """Every text is different and can be reversed, which is the most that duplicate detection must remember."""
    choose = random.Random(0).choice
    for number in range(count):
        pattern, label = choose(_SENTENCES)
        yield number, pattern.format(thing=choose(_THINGS), place=choose(_PLACES), number=number).capitalize(), label


def write_data(folder: Path, count: int, suffix: str) -> Path:
    plain, path = folder / "rows.csv", folder / f"in.{suffix}"
    if suffix == "yml":
        with path.open("w") as file:
            file.write("nlu:\n")
            for intent in ("on", "off"):
                file.write(f"- intent: {intent}\n  examples: |\n")
                file.writelines(f"    - {text}\n" for _, text, label in rows(count) if label == intent)
        return path
    with plain.open("w", newline="") as file:
        csv.writer(file).writerow(("id", "text", "label"))
        csv.writer(file).writerows(rows(count))
    with open_table(plain, Layout()) as table, path.open("wb") as stream:
        data = Augmented(table)
        data.columns, data.added = table.columns, []
        writer_for(str(output_format(path)))(stream, data)
    return path


def measure(count: int, suffix: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        data = write_data(Path(name), count, suffix)
        command = [sys.executable, "-m", "obvert", "augment", str(data), "--opposite", "on", "off"]
        run = run_measured([*command, "-o", f"{name}/out.{suffix}"])
    added, wall, cpu = run.errors.split()[-2], run.seconds / count * 1e6, run.cpu_seconds / count * 1e6
    return f"| {suffix} | {count:,} | {added} | {run.seconds:.1f} | {wall:.0f} | {cpu:.0f} | {run.megabytes:.0f} |"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--formats", nargs="*", default=SUFFIXES, choices=SUFFIXES)
    options.add_argument("--format-rows", type=int, default=20_000, help="rows for each format")
    options.add_argument("--sizes", nargs="*", type=int, default=(100_000, 1_000_000), help="rows of CSV")
    arguments = options.parse_args()
    print("| Format | Rows | Added | Seconds | µs a row | CPU µs a row | Peak MB |\n|---|" + "---:|" * 6)
    for suffix in arguments.formats:
        print(measure(arguments.format_rows, suffix), flush=True)
    for count in arguments.sizes:
        print(measure(count, "csv"), flush=True)


if __name__ == "__main__":
    main()
