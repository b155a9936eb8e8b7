"""The time of a training step in the fast CNN and in the plain nn.Conv1d one: `python -m benchmarks.cnn [DATA]`."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from obvert.eval.cnn import layout
from obvert.eval.cnn.fast import FastNetwork, on_one_core
from obvert.eval.cnn.plain import PlainNetwork
from obvert.eval.words import split_words
from obvert.formats import read_examples

_REAL = {
    "The paper's data": ("constraints/Dataset.csv", "Answer", "Class"),
    "HWU64": ("commands/hwu64.csv", "text", "label"),
    "SST-2": ("sentiment/sst2-train.csv", "text", "label"),
}
_STEPS = 30
_SECONDS = 2.5  # of the plain network, after which a case has been timed enough


def _real_cases(folder: Path) -> Iterator[tuple[str, list[np.ndarray], int]]:
    for title, (name, *columns) in _REAL.items():
        numbers: dict[str, int] = {}
        texts = map(split_words, read_examples(folder / name, *columns)[0])
        encoded = [layout.padded([numbers.setdefault(word, len(numbers) + 1) for word in text]) for text in texts]
        yield title, encoded, len(numbers)


def _made_up_cases(random: np.random.Generator) -> Iterator[tuple[str, list[np.ndarray], int]]:
    def zipf(shortest: int, longest: int, words: int) -> np.ndarray:
        return layout.padded((words ** random.random(random.integers(shortest, longest))).astype(int).tolist())

    def uniform(length: int, words: int) -> np.ndarray:
        return layout.padded(random.integers(1, words, length).tolist())

    yield "Short texts, large vocabulary", [zipf(4, 20, 200_000) for _ in range(2000)], 200_000
    yield "Long texts", [zipf(100, 900, 30_000) for _ in range(500)], 30_000
    yield "Worst case: equal lengths, few words repeated", [uniform(200, 200_000) for _ in range(500)], 200_000


def _milliseconds(texts: list[np.ndarray], words: int, frozen: bool, random: np.random.Generator) -> np.ndarray:
    """The two networks take turns at the same batches, a few steps at a time so that each works from a warm cache."""
    vectors = random.normal(0, 0.5, (words + 1, 50)).astype(np.float32)
    vectors[layout.PADDING] = 0
    weights, classes = layout.starting_weights(vectors, 6, random), random.integers(6, size=len(texts))
    networks: tuple[layout.Network, ...] = PlainNetwork(weights, frozen=frozen), FastNetwork(weights, frozen=frozen)
    times: tuple[list[float], ...] = [], []
    while not times[0] or (len(times[0]) < 10 * _STEPS and sum(times[0]) < _SECONDS):
        batches = random.integers(len(texts), size=(_STEPS if len(texts[0]) < 100 else 5, layout.BATCH_SIZE))
        for network, taken in zip(networks, times, strict=True):
            for rows in batches:
                batch = [texts[row] for row in rows], classes[rows], layout.dropout_factors(len(rows), random)
                start = time.perf_counter()
                network.learn(*batch)
                taken.append(time.perf_counter() - start)
    return 1000 * np.median(times, axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="a folder with the public data sets")
    folder, random = parser.parse_args().data, np.random.default_rng(0)
    print("| Texts | Mean words | Vocabulary | Vectors | Plain, ms | Fast, ms | Times as fast |\n" + "|---" * 7 + "|")
    with on_one_core():
        for title, texts, words in (*(_real_cases(folder) if folder else ()), *_made_up_cases(random)):
            length = np.mean([len(text) for text in texts]) - layout.WIDEST
            for frozen in (False, True):
                plain, fast = _milliseconds(texts, words, frozen, random)
                about = f"{title} | {length:.0f} | {words:,} | {'frozen' if frozen else 'trained'}"
                print(f"| {about} | {plain:.2f} | {fast:.2f} | {plain / fast:.1f} |", flush=True)


if __name__ == "__main__":
    main()
