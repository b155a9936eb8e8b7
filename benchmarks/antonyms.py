"""The figures of docs/antonyms.md: `python -m benchmarks.antonyms [DATA] [--only PART]`."""

import argparse
import csv
import json
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import obvert
from benchmarks.process import run_measured
from obvert import antonyms
from obvert.antonyms.lexicon import usual_words
from obvert.antonyms.meetings import Pair, ordered
from obvert.antonyms.spelling import opposed_spellings
from obvert.antonyms.study import Study
from obvert.antonyms.survey import survey
from obvert.antonyms.training import measure

DATA = Path(__file__).parents[2] / "shared" / "data"
SEEDS = range(5)
LABELS = Path(__file__).with_name("antonym_suggestions.csv")  # model-labelled
KEPT = Path(__file__).with_name("antonym_kept.rules")


def _corpus_files(data: Path) -> list[Path]:
    return sorted((data / "corpus").glob("*.xz"))


def _train(files: Sequence[Path], *options: str) -> dict[str, float]:
    """The command's own report, with its time and its peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "obvert", "antonyms", "train", *map(str, files), "-o", f"{folder}/model"]
        run = run_measured([*command, "--json", *options])
    return json.loads(run.output) | {"seconds": round(run.seconds, 1), "megabytes": round(run.megabytes)}


def accuracy(data: Path) -> None:
    for features in ("full", "paper"):
        runs = [_train(_corpus_files(data), "--features", features, "--seed", str(seed)) for seed in SEEDS]
        means = {name: np.mean([run[name] for run in runs]) for name in ("precision", "recall", "f1", "accuracy")}
        print(features, *(f"{name} {mean:.1f}" for name, mean in means.items()), [run["accuracy"] for run in runs])


def speed(data: Path) -> None:
    for features in ("full", "paper"):
        print(_train(_corpus_files(data), "--features", features))


def tenfold(data: Path) -> None:
    print(_train(_corpus_files(data) * 10))


def _labelled(path: Path, positive: str) -> dict[Pair, bool]:
    with path.open(encoding="utf-8") as file:
        return {(row["word1"], row["word2"]): row["label"] == positive for row in csv.DictReader(file)}


def adjectives(data: Path) -> None:
    """Each split's classifier learns from that split's training pairs and from nothing of WordNet's but its words."""
    sets = {path.stem: _labelled(path, "antonym") for path in (data / "antonyms").glob("*.csv")}
    pairs = {ordered(*pair) for labelled in sets.values() for pair in labelled}
    with antonyms.open_corpus(*_corpus_files(data)) as corpus:
        surveyed = survey(corpus.blocks())
        study = Study(corpus, surveyed, pairs, set(usual_words("ADJ", surveyed)).union(*pairs))
    for name in ("nguyen", "lexical"):
        test = sets[f"{name}-test"]
        asked = [ordered(*pair) for pair in test]
        taught = {ordered(*pair): answer for pair, answer in sets[f"{name}-train"].items()}
        seen = np.array([pair in taught for pair in asked])  # the random split has some pairs both ways round
        answers = np.array(list(test.values()))
        runs = [study.probabilities(study.fit(taught, seed), asked) > 0.5 for seed in SEEDS]
        for title, kept in ((name, np.ones_like(seen)), ("  without pairs that training has reversed", ~seen)):
            scores = [measure(list(answers[kept]), predicted[kept]) for predicted in runs]
            precision, recall, f1 = np.mean([(run.precision, run.recall, run.f1) for run in scores], axis=0) / 100
            print(f"{title}: {kept.sum()} pairs, precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


def _differ_by_affix(pair: Pair) -> bool:
    return pair[0] in opposed_spellings(pair[1])


def suggestions(data: Path) -> None:
    labels = {ordered(*pair): answer for pair, answer in _labelled(LABELS, "opposite").items()}
    start = time.perf_counter()
    with antonyms.open_corpus(data / "corpus" / "film-reviews.txt.xz") as corpus:
        pairs = [ordered(found.word, found.antonym) for found in antonyms.suggest(corpus)]
    print(f"{sum(labels.get(pair, False) for pair in pairs)} of {len(pairs)} true, {time.perf_counter() - start:.0f} s")
    print(f"{sum(map(_differ_by_affix, pairs))} differ by an affix")
    print("Not labelled, and counted as wrong:", [pair for pair in pairs if pair not in labels])


def answered(data: Path) -> None:
    """The suggestions came from the short sentences before these."""
    with antonyms.open_corpus(data / "corpus" / "film-reviews.txt.xz") as corpus:
        unseen = [text for text in corpus.texts() if len(text.split()) <= 8][-5000:]
    better = obvert.loads(f"import antonym\n{KEPT.read_text(encoding='utf-8')}")
    for title, rules in (("before", obvert.load("antonym")), ("after", better)):
        count = sum(bool(result.outputs) for result in rules.flip_many(unseen))
        print(f"{title}: {count} of {len(unseen)} answered ({count / len(unseen):.1%})")


def main() -> None:
    parts = {part.__name__: part for part in (accuracy, adjectives, suggestions, answered, speed, tenfold)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA, help="a folder with the public data sets")
    parser.add_argument("--only", action="append", choices=list(parts), help="one part; repeatable")
    arguments = parser.parse_args()
    if not _corpus_files(arguments.data):
        parser.error(f"there are no .xz files in {arguments.data / 'corpus'}")
    for name in arguments.only or parts:
        print(f"== {name}", flush=True)
        parts[name](arguments.data)


if __name__ == "__main__":
    main()
