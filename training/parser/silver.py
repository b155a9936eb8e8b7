"""Has the teacher parse raw sentences, so that the student meets far more words than the treebank holds."""

import lzma
import random
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import torch

from obvert.engine.parsers.atoms import Span, find_atoms
from training.parser.fitting import Batcher
from training.parser.network import Network
from training.parser.treebank import Token, Tree


def sample_sentences(corpus: Path, count: int, rng: random.Random) -> list[str]:
    with lzma.open(corpus, "rt", encoding="utf-8") as file:
        return rng.sample([line.strip() for line in file if 12 < len(line) < 200], count)


@torch.no_grad()
def label(teacher: Network, batcher: Batcher, texts: list[str]) -> Iterator[Tree]:
    by_length = defaultdict(list)
    for text in texts:
        if atoms := find_atoms(text):
            encoded = batcher.encoder.encode(text, atoms)
            by_length[len(encoded[0])].append((text, atoms, *encoded))
    for rows in by_length.values():
        for first in range(0, len(rows), 64):
            yield from _label_batch(teacher, batcher, rows[first : first + 64])


def _label_batch(
    teacher: Network, batcher: Batcher, rows: list[tuple[str, list[Span], list[int], list[int], list[int]]]
) -> Iterator[Tree]:
    pieces, shapes = (torch.tensor([row[i] for row in rows]) for i in (2, 3))
    with torch.autocast("cpu", dtype=torch.bfloat16):
        starts, tags, arcs, as_child, as_parent = teacher(pieces, shapes)
    begins_word = (starts > 0).tolist()
    firsts = [
        [i for i, (start, _) in enumerate(atoms) if i == 0 or atoms[i - 1][1] < start or begins[places[i]]]
        for (_, atoms, _, _, places), begins in zip(rows, begins_word, strict=True)
    ]
    candidates = torch.zeros_like(pieces, dtype=torch.bool)
    for i, row in enumerate(rows):
        candidates[i, [0, *(row[4][first] for first in firsts[i])]] = True
    heads = arcs.masked_fill(~candidates[:, None], -1e4).argmax(2)
    relations = teacher.relations(as_child, as_parent, heads).argmax(2)
    choices = torch.stack([tags.argmax(2), heads, relations], 2).tolist()
    for (text, atoms, _, _, places), word_firsts, chosen in zip(rows, firsts, choices, strict=True):
        number = {0: 0} | {places[first]: i for i, first in enumerate(word_firsts, 1)}
        tree = []
        for first, following in pairwise([*word_firsts, len(atoms)]):
            start, end = atoms[first][0], atoms[following - 1][1]
            tag, head, relation = chosen[places[first]]
            spaced = text[end : end + 1].isspace()
            tree.append(
                Token(text[start:end], "", batcher.tags[tag], number[head], batcher.relations[relation], spaced)
            )
        # Where the teacher finds no single root it is guessing.
        if sum(token.head == 0 for token in tree) == 1:
            yield tree
