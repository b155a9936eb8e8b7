"""The parser's network: a MiniLM encoder under heads for word starts, tags, arcs and relations."""

import copy
import random

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from obvert.engine.parsers.atoms import SHAPES
from obvert.engine.parsers.decoding import REACH, distance_buckets

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS, INNER, ARC, RELATION, POSITIONS = 384, 12, 1536, 128, 128, 256
_KEEP = ((torch.rand(4_000_000, generator=torch.Generator().manual_seed(0)) > 0.1) / 0.9).bfloat16()


def _dropout(x: Tensor, training: bool) -> Tensor:
    """Slices one stored mask, since drawing a new one takes a tenth of a step on a CPU."""
    if not training:
        return x
    start = random.randrange(len(_KEEP) - x.numel())
    return x * _KEEP[start : start + x.numel()].view(x.shape)


class Layer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.mix = nn.Linear(WIDTH, WIDTH)
        self.mix_norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.up = nn.Linear(WIDTH, INNER)
        self.down = nn.Linear(INNER, WIDTH)
        self.down_norm = nn.LayerNorm(WIDTH, eps=1e-12)

    def forward(self, x: Tensor, padding: Tensor) -> Tensor:
        query, key, value = self.qkv(x).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4).float()
        with torch.autocast("cpu", enabled=False):
            attended = functional.scaled_dot_product_attention(query, key, value, padding)
        x = self.mix_norm(x + _dropout(self.mix(attended.transpose(1, 2).flatten(2)), self.training))
        return self.down_norm(x + _dropout(self.down(functional.gelu(self.up(x))), self.training))


class Network(nn.Module):
    def __init__(self, tags: int, relations: int, layers: int) -> None:
        super().__init__()
        # Frozen, so that words the treebank lacks stay in the same space as those it has.
        self.pieces = nn.Embedding(30522, WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(POSITIONS, WIDTH)
        self.shapes = nn.Embedding(SHAPES, WIDTH)
        self.input_norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        self.sizes = [1, tags, ARC, ARC, RELATION, RELATION]
        self.head_inputs = nn.Linear(WIDTH, sum(self.sizes))
        self.head_arc = nn.Linear(ARC, ARC)
        self.head_distance = nn.Linear(ARC, 2 * REACH + 2)
        self.head_relation = nn.Linear(RELATION, relations)
        for parameter in (self.shapes.weight, self.head_arc.weight):
            nn.init.zeros_(parameter)

    def forward(self, pieces: Tensor, shapes: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]:
        """Scores for word starts, tags and arcs, and each piece's vectors as a dependent and as a head."""
        length = pieces.shape[1]
        x = self.pieces(pieces) + self.shapes(shapes) + self.positions.weight[:length]
        x = _dropout(self.input_norm(x), self.training)
        padding = (pieces == 0)[:, None, None] * -1e4
        for layer in self.layers:
            x = layer(x, padding)
        outputs = self.head_inputs(_dropout(x, self.training)).float()
        starts, tags, child, parent, as_child, as_parent = outputs.split(self.sizes, -1)
        with torch.autocast("cpu", enabled=False):
            child, parent = (_dropout(side.relu(), self.training) for side in (child, parent))
            distances = torch.from_numpy(distance_buckets(length)).expand(len(pieces), -1, -1)
            arcs = self.head_arc(child) @ parent.mT + self.head_distance(child).gather(2, distances)
        return starts[..., 0], tags, arcs, as_child, as_parent

    def keeping_layers(self, kept: tuple[int, ...]) -> "Network":
        smaller = copy.deepcopy(self)
        smaller.layers = nn.ModuleList(smaller.layers[i] for i in kept)
        return smaller

    def relations(self, as_child: Tensor, as_parent: Tensor, heads: Tensor) -> Tensor:
        chosen = as_parent.gather(1, heads[..., None].expand_as(as_parent))
        return self.head_relation((as_child + chosen).relu())


def pretrained(tags: int, relations: int) -> Network:
    source = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
    network = Network(tags, relations, layers=6)
    segment = source["embeddings.token_type_embeddings.weight"][0]
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "positions.weight": source["embeddings.position_embeddings.weight"][:POSITIONS] + segment,
    }
    parts = {
        "qkv": ["attention.self.query", "attention.self.key", "attention.self.value"],
        "mix": ["attention.output.dense"],
        "mix_norm": ["attention.output.LayerNorm"],
        "up": ["intermediate.dense"],
        "down": ["output.dense"],
        "down_norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        weights[f"input_norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for i in range(6):
            for ours, theirs in parts.items():
                weights[f"layers.{i}.{ours}.{kind}"] = torch.cat(
                    [source[f"encoder.layer.{i}.{name}.{kind}"] for name in theirs]
                )
    network.load_state_dict(weights, strict=False)
    return network
