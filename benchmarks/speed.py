"""Times Obvert beside its peers, in one run.

Usage: python -m benchmarks.speed DATA_FOLDER PEERS_PYTHON
PEERS_PYTHON is an interpreter with negate 1.1.6, en_core_web_md and en_core_web_sm. Linux and macOS only.
"""

import csv
import lzma
import random
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from benchmarks.large_rules import large_rules
from benchmarks.process import run_measured

OBVERT = [sys.executable, "-m", "obvert"]
CONTENDER = str(Path(__file__).with_name("contender.py"))
NEGATE_LINES = 400  # its rate doesn't depend on the number of lines


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    warm_seconds: float


def timed(command: list[str], lines: list[str], reports_warm_time: bool = False, rounds: int = 3) -> Timing:
    """The median of a few runs, each in a new process."""
    runs = [run_measured(command, "".join(f"{line}\n" for line in lines)) for _ in range(rounds)]
    warm = [float(run.output.split()[-1]) if reports_warm_time else run.seconds for run in runs]
    return Timing(median(run.seconds for run in runs), median(run.megabytes for run in runs), median(warm))


def in_another_process(function: Callable[..., Any], *arguments: Any) -> Any:
    """A child's peak memory is counted from this process's, so this one must stay small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def sample_sentences(corpus: Path, words: range, count: int) -> list[str]:
    with lzma.open(corpus, "rt", encoding="utf-8") as lines:
        fitting = dict.fromkeys(line.strip() for line in lines if len(line.split()) in words)
    return random.Random(7).sample(list(fitting), count)


def inputs(data: Path) -> dict[str, list[str]]:
    with (data / "commands" / "hwu64.csv").open(encoding="utf-8") as file:
        commands = list(dict.fromkeys(row["text"] for row in csv.DictReader(file)))
    short = commands + sample_sentences(data / "corpus" / "novels.txt.xz", range(4, 10), 10_000 - len(commands))
    random.Random(7).shuffle(short)
    return {"short": short, "long": sample_sentences(data / "corpus" / "technical.txt.xz", range(18, 33), 5_000)}


def compare(what: str, ours: float, peer: float, unit: str, memory: tuple[Timing, Timing]) -> None:
    ratio = ours / peer if unit == "a second" else peer / ours
    peaks = " and ".join(f"{timing.megabytes:.0f}" for timing in memory)
    print(f"{what}: {ours:,.2f} against {peer:,.2f} {unit}, {ratio:.1f} times as fast; peak {peaks} MB", flush=True)


def main(data: Path, peers: str) -> None:
    def ours(how: str, lines: list[str], rules: str = "negation") -> Timing:
        return timed([sys.executable, CONTENDER, how, rules], lines, reports_warm_time=True)

    def peer(name: str, lines: list[str]) -> Timing:
        return timed([peers, CONTENDER, name], lines, reports_warm_time=True)

    pair = timed([*OBVERT, "flip", "It works."], []), peer("negate", ["It works."])
    compare("Cold start, beside negate", pair[0].seconds, pair[1].seconds, "s", pair)
    print(f"--help: {timed([*OBVERT, '--help'], []).seconds:.2f} s")
    for kind, lines in in_another_process(inputs, data).items():
        few = lines[:NEGATE_LINES]
        batch, single, negate = ours("many", lines), ours("one", few), peer("negate", few)
        rates = len(lines) / batch.warm_seconds, len(few) / negate.warm_seconds
        compare(f"{kind}: sentences, beside negate", *rates, "a second", (batch, negate))
        calls = (1000 * timing.warm_seconds / len(few) for timing in (single, negate))
        compare(f"{kind}: one warm call, beside negate", next(calls), next(calls), "ms", (single, negate))
        pair = timed([*OBVERT, "flip"], lines), peer("spacy", lines)
        compare(
            f"{kind}: {len(lines):,} lines, whole process, beside spaCy", pair[0].seconds, pair[1].seconds, "s", pair
        )
        with tempfile.TemporaryDirectory() as folder:
            large = Path(folder, "large.rules")
            large.write_text(large_rules(), "utf-8")
            for rules in ("constraints", "commands", "sentiment", str(large)):
                ratio = timed([*OBVERT, "flip", "-r", rules], lines).seconds / pair[0].seconds
                print(f"{kind}: {Path(rules).stem} takes {ratio:.2f} times as long as negation", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
