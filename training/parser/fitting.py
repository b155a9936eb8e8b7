"""Turns trees into batches and fits the network to them."""

import random
import time
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from obvert.engine.parsers.atoms import INSIDE, AtomEncoder, find_atoms
from training.parser.network import POSITIONS, Network
from training.parser.treebank import Tree, spell

IGNORED = -100
BATCH_PIECES = 900


class Batcher:
    def __init__(self, encoder: AtomEncoder, treebank: list[Tree]) -> None:
        self.encoder = encoder
        tags = Counter(token.tag for tree in treebank for token in tree)
        self.tags = sorted(tag for tag, count in tags.items() if count >= 3)
        self.relations = sorted({token.relation for tree in treebank for token in tree})
        self._tag_ids = {tag: i for i, tag in enumerate(self.tags)}
        self._relation_ids = {relation: i for i, relation in enumerate(self.relations)}

    def batches(self, trees: list[Tree], rng: random.Random) -> list[Tensor]:
        """Each batch stacks pieces, shapes, tags, heads and relations."""
        rows = [row for tree in trees if (row := self._row(tree)) and len(row[0]) <= POSITIONS]
        rows.sort(key=lambda row: len(row[0]) + rng.random())
        batches = [_padded(group) for group in _groups(rows)]
        rng.shuffle(batches)
        return batches

    def _row(self, tree: Tree) -> list[list[int]] | None:
        text, spans = spell(tree)
        word_at = {start: i for i, (start, _) in enumerate(spans)}
        atoms = [
            part
            for start, end in find_atoms(text)
            for part in pairwise([start, *(cut for cut in range(start + 1, end) if cut in word_at), end])
        ]
        if not atoms or not word_at.keys() <= {start for start, _ in atoms}:
            return None
        pieces, shapes, places = self.encoder.encode(text, atoms)
        firsts = [0, *(place for place, (start, _) in zip(places, atoms, strict=True) if start in word_at)]
        tags, heads, relations = ([IGNORED] * len(pieces) for _ in range(3))
        for place, token in zip(firsts[1:], tree, strict=True):
            tags[place] = self._tag_ids.get(token.tag, IGNORED)
            heads[place] = firsts[token.head]
            relations[place] = self._relation_ids[token.relation]
        return [pieces, shapes, tags, heads, relations]


def _groups(rows: list[list[list[int]]]) -> Iterator[list[list[list[int]]]]:
    group: list[list[list[int]]] = []
    for row in rows:
        if (len(group) + 1) * len(row[0]) > BATCH_PIECES:
            yield group
            group = []
        group.append(row)
    yield group


def _padded(group: list[list[list[int]]]) -> Tensor:
    length = max(len(row[0]) for row in group)
    fillers = (0, INSIDE, IGNORED, IGNORED, IGNORED)
    return torch.tensor(
        [[row[i] + [filler] * (length - len(row[i])) for row in group] for i, filler in enumerate(fillers)]
    )


def _loss(network: Network, batch: Tensor) -> tuple[Tensor, int, int]:
    """The loss, the words with the right head and relation, and all words."""
    pieces, shapes, tags, heads, relations = batch
    with torch.autocast("cpu", dtype=torch.bfloat16):
        start_scores, tag_scores, arcs, as_child, as_parent = network(pieces, shapes)
    words = heads != IGNORED
    candidates = words.clone()
    candidates[:, 0] = True
    arcs = arcs.masked_fill(~candidates[:, None], -1e4)[words]
    relation_scores = network.relations(as_child, as_parent, heads.clamp(min=0))[words]
    atoms = shapes != INSIDE
    loss = (
        cross_entropy(arcs, heads[words], reduction="sum")
        + cross_entropy(relation_scores, relations[words], reduction="sum", label_smoothing=0.03)
        + cross_entropy(tag_scores[words], tags[words], reduction="sum", label_smoothing=0.03)
        + 2 * binary_cross_entropy_with_logits(start_scores[atoms], words[atoms].float(), reduction="sum")
    )
    right = (arcs.argmax(1) == heads[words]) & (relation_scores.argmax(1) == relations[words])
    return loss / BATCH_PIECES, int(right.sum()), len(right)


def fit(network: Network, epoch: Callable[[int], list[Tensor]], epochs: int, dev: list[Tensor], rate: float) -> None:
    trained = [(name, weight) for name, weight in network.named_parameters() if weight.requires_grad]
    rates = (rate, 2e-3)
    optimiser = torch.optim.AdamW(
        [{"params": [w for name, w in trained if name.startswith("head_") == is_head]} for is_head in (False, True)],
        betas=(0.9, 0.98),
        weight_decay=0.02,
        fused=True,
    )
    for number in range(epochs):
        began = time.monotonic()
        network.train()
        batches = epoch(number)
        for step, batch in enumerate(batches):
            done = (number + (step + 1) / len(batches)) / epochs
            for group, peak in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = peak * min(done / 0.04, (1 - done) / 0.8, 1)
            _loss(network, batch)[0].backward()
            torch.nn.utils.clip_grad_norm_([weight for _, weight in trained], 2.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
        network.eval()
        with torch.no_grad():
            counts = [_loss(network, batch)[1:] for batch in dev]
        score = 100 * sum(right for right, _ in counts) / sum(total for _, total in counts)
        print(f"epoch {number + 1}: dev LAS {score:.2f} on gold words, {time.monotonic() - began:.0f} s", flush=True)
