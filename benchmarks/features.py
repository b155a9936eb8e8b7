"""Times the other features on a small and a large input, each as a whole process.

Usage: python -m benchmarks.features DATA_FOLDER
"""

import csv
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.large_rules import large_rules
from benchmarks.speed import OBVERT, in_another_process, sample_sentences, timed

SIZES = (500, 5_000)
_SAMPLER = """
import sys
from obvert.formats import read_examples
from obvert.integrations.imblearn import ReversalSampler
ReversalSampler("negation", [("a", "b")]).fit_resample(*read_examples(sys.argv[1]))
"""


def report(what: str, command: list[str], lines: list[str] | None = None) -> None:
    timing = timed(command, lines or [], rounds=1)
    print(f"{what}: {timing.seconds:.2f} s, {timing.megabytes:.0f} MB", flush=True)


def main(data: Path, folder: Path) -> None:
    sentences = in_another_process(sample_sentences, data / "corpus" / "film-reviews.txt.xz", range(6, 25), max(SIZES))
    (large := folder / "large.rules").write_text(large_rules(), "utf-8")
    report("check negation", [*OBVERT, "check", "negation"])
    report("check, 500 rules and 5,000 pairs", [*OBVERT, "check", str(large)])
    for words in (10, 300, 3_000):
        sentence = " ".join(("the pump in the old shed runs well, and " * words).split()[:words])
        report(f"flip, a sentence of {words:,} words", [*OBVERT, "flip", "-r", "sentiment", sentence])
        report(f"explain, a sentence of {words:,} words", [*OBVERT, "explain", sentence, "-r", "negation"])
    for size in SIZES:
        lines, path, pair = sentences[:size], str(folder / f"{size}.csv"), ["--opposite", "a", "b"]
        with Path(path).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("text", "label"), *zip(lines, cycle("ab"))])
        texts = [" ".join(lines[first : first + 50]) for first in range(0, size, 50)]
        report(f"flip, {size:,} lines", [*OBVERT, "flip"], lines)
        report(f"flip, {size:,} sentences in texts of 50", [*OBVERT, "flip"], texts)
        report(f"parse, {size:,} lines", [*OBVERT, "parse"], lines)
        report(f"augment, {size:,} rows", [*OBVERT, "augment", path, *pair])
        report(f"check --on, {size:,} rows", [*OBVERT, "check", "sentiment", "--on", path])
        report(f"new --from, {size:,} rows", [*OBVERT, "new", str(folder / f"new{size}"), "--from", path])
        report(f"the sampler, {size:,} rows", [sys.executable, "-c", _SAMPLER, path])
        report(f"antonyms suggest, {size:,} rows", [*OBVERT, "antonyms", "suggest", path])
        quick = ["--model", "linear", "--repeats", "1", "--no-resume"]
        report(f"eval --model linear, {size:,} rows", [*OBVERT, "eval", path, "-r", "negation", *pair, *quick])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))
