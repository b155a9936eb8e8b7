"""The parser that ships in the package: a small transformer, run by onnxruntime."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache, partial
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from obvert.engine.lexicon.forms import lemma_of
from obvert.engine.parsers.atoms import INSIDE, AtomEncoder, Span, find_atoms, normalise
from obvert.engine.parsers.decoding import REACH, best_heads, distance_buckets
from obvert.engine.parsers.splitting import find_sentences
from obvert.engine.tree import Sentence, Word

MODEL = Path(__file__).parent / "model"
WINDOW = 160  # word pieces
_BATCH_PIECES = 768
_MOST_THREADS = 8  # with more, the rules can't keep up


class _Window(NamedTuple):
    """A sentence, or part of a very long one. `choices` gets each piece's start flag, tag, head and relation."""

    atoms: list[Span]
    pieces: list[int]
    shapes: list[int]
    places: list[int]
    choices: list[list[int]]


class EmbeddedParser:
    def __init__(self) -> None:
        self._scorer, self._labeller = _session(MODEL / "scorer.onnx"), _session(MODEL / "labeller.onnx")
        self._encoder, self._vectors = _pieces()
        classes = json.loads((MODEL / "classes.json").read_bytes())
        self._tags = [_read_tag(tag) for tag in classes["tags"]]
        self._relations: list[str] = classes["relations"]
        self._root = self._relations.index("root")
        self._analyse = lru_cache(maxsize=100_000)(self._analyse_form)

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return EmbeddedParser, ()

    def parse(self, texts: Sequence[str]) -> list[list[Sentence]]:
        return self.start_parsing(texts)()

    def start_parsing(self, texts: Sequence[str]) -> Callable[[], list[list[Sentence]]]:
        """Sets the network going on other threads. They run no Python, so they don't hold up the caller."""
        plans = [
            [list(self._windows(text, atoms)) for span in find_sentences(text) if (atoms := find_atoms(text, *span))]
            for text in texts
        ]
        batches = list(_batches(window for plan in plans for windows in plan for window in windows))
        inputs = [self._inputs(batch) for batch in batches]
        score = partial(self._scorer.run, None)
        if len(batches) > 2:
            pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
            scores = pool.map(score, inputs)
            pool.shutdown(wait=False)
        else:
            scores = map(score, inputs)

        def finish() -> list[list[Sentence]]:
            for batch, given, scored in zip(batches, inputs, scores, strict=True):
                self._choose(batch, given["shapes"], scored)
            return [[self._sentence(text, part) for part in plan] for text, plan in zip(texts, plans, strict=True)]

        return finish

    def _windows(self, text: str, atoms: list[Span]) -> Iterator[_Window]:
        """Halves a sentence, at the strongest punctuation near its middle, until each part fits."""
        if len(atoms) <= WINDOW and len((encoded := self._encoder.encode(text, atoms))[0]) <= WINDOW:
            yield _Window(atoms, *encoded, [])
            return
        cut = max(
            range(len(atoms) // 3, 2 * len(atoms) // 3),
            key=lambda i: (",:;".find(text[atoms[i - 1][0]]), atoms[i - 1][1] < atoms[i][0]),
        )
        yield from self._windows(text, atoms[:cut])
        yield from self._windows(text, atoms[cut:])

    def _inputs(self, batch: list[_Window]) -> dict[str, NDArray]:
        pieces, shapes = np.array([[window.pieces for window in batch], [window.shapes for window in batch]], np.int64)
        distances = _distance_lookup(pieces.shape[1])
        return {"vectors": self._vectors[pieces], "pieces": pieces, "shapes": shapes, "distances": distances}

    def _choose(self, batch: list[_Window], shapes: NDArray[np.int64], scored: list[NDArray]) -> None:
        starts, tags, arcs, as_child, as_parent = scored
        # An atom after a space always starts a word; the network decides for the others.
        is_word = (shapes < INSIDE) | ((shapes > INSIDE) & (starts[..., 0] > 0))
        heads = best_heads(arcs, is_word)
        (scores,) = self._labeller.run(None, {"pairs": as_child + as_parent[np.arange(len(batch))[:, None], heads]})
        scores[..., self._root] = np.where(heads == 0, np.inf, -np.inf)
        for window, choices in zip(batch, np.stack([is_word, tags, heads, scores.argmax(2)], 1).tolist(), strict=True):
            window.choices.extend(choices)

    def _sentence(self, text: str, windows: list[_Window]) -> Sentence:
        words: list[Word] = []
        heads: list[int] = []
        analyse, relations = self._analyse, self._relations
        for window in windows:
            is_word, tags, head_places, relation_ids = window.choices
            spans: list[list[int]] = []
            for (start, end), place in zip(window.atoms, window.places, strict=True):
                if is_word[place]:
                    spans.append([start, end, place])
                else:
                    spans[-1][1] = end
            numbers = {span[2]: number for number, span in enumerate(spans, len(words) + 1)}
            numbers[0] = heads.index(0) + 1 if heads else 0
            for start, end, place in spans:
                form, head = text[start:end], head_places[place]
                plain, lemma, upos, xpos, features = analyse(form, tags[place])
                relation = "parataxis" if not head and numbers[0] else relations[relation_ids[place]]
                words.append(Word(form, start, end, lemma, upos, xpos, features, relation, plain))
                heads.append(numbers[head])
        return Sentence(text, words, heads)

    def _analyse_form(self, form: str, tag: int) -> tuple[str, str, str, str, MappingProxyType[str, str]]:
        plain = normalise(form)
        upos, xpos, features = self._tags[tag]
        return plain, lemma_of(plain, upos, xpos), upos, xpos, features


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # a batch for each core beats all cores on one batch
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL  # it is written fused
    options.enable_mem_pattern = False  # batches seldom repeat a shape
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _read_tag(tag: str) -> tuple[str, str, MappingProxyType[str, str]]:
    upos, xpos, features = tag.split()
    return upos, xpos, MappingProxyType(dict(pair.split("=") for pair in features.split("|") if pair != "_"))


def _batches(windows: Iterable[_Window]) -> Iterator[list[_Window]]:
    """Windows of one length share a batch, so there is no padding to compute or mask."""
    by_length = defaultdict(list)
    for window in windows:
        by_length[len(window.pieces)].append(window)
    for length, group in sorted(by_length.items(), key=lambda item: -item[0] * len(item[1])):
        size = _BATCH_PIECES // length
        yield from (group[first : first + size] for first in range(0, len(group), size))


@cache
def _distance_lookup(length: int) -> NDArray[np.int64]:
    return (distance_buckets(length) + (2 * REACH + 2) * np.arange(length)[:, None]).astype(np.int64)


@cache
def _pieces() -> tuple[AtomEncoder, NDArray[np.int8]]:
    encoder = AtomEncoder(Tokenizer.from_file(str(MODEL / "tokenizer.json")))
    return encoder, np.asarray(np.load(MODEL / "pieces.npy", mmap_mode="r"))


def word_vectors(words: Iterable[str]) -> NDArray[np.float32]:
    """Unit vectors from MiniLM's word pieces. Saved antonym models depend on these exact values."""
    encoder, vectors = _pieces()
    means = [_unit(vectors[encoder.pieces_of(word)].astype(np.float32)).mean(0) for word in words]
    return _unit(np.array(means, np.float32).reshape(-1, vectors.shape[1]))


def _unit(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)
