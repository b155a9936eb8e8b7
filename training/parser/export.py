"""Writes the network as int8 ONNX.

Activation scales are fixed here, not measured per batch, so a sentence's tree never depends on its neighbours.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer
from torch import Tensor, nn

from training.parser.fitting import Batcher
from training.parser.network import HEADS, WIDTH, Network

_WEIGHT_LIMIT = 63  # 7 bits: without VNNI, x86 saturates on 8-bit products
_CONTRIB = "com.microsoft"


class _Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []

    def add(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        names = [f"n{len(self.nodes)}_{i}" for i in range(outputs)]
        self.nodes.append(helper.make_node(kind, [self._name(value) for value in inputs], names, **attributes))
        return names if outputs > 1 else names[0]

    def _name(self, value: Any) -> str:
        if isinstance(value, str):
            return value
        array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
        self.constants.append(numpy_helper.from_array(array, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def linear(self, x: str, layer: nn.Linear) -> str:
        return self.add("Add", self.add("MatMul", x, layer.weight.T.contiguous()), layer.bias)

    def int8_linear(self, x: str, layer: nn.Linear, seen: Tensor) -> str:
        """Moves the inputs' outliers into the weights first, as SmoothQuant (Xiao et al. 2023) does."""
        low, high = seen.quantile(torch.tensor([0.0002, 0.9998]), dim=0)
        smoothing = (torch.maximum(-low, high).clamp(min=0.1) / layer.weight.abs().amax(0)) ** 0.6
        least, most = (low / smoothing).min().clamp(max=0), (high / smoothing).max()
        scale = (most - least) / 255
        zero = (-least / scale).round().to(torch.uint8)
        weight = layer.weight * smoothing
        weight_scales = weight.abs().amax(1) / _WEIGHT_LIMIT
        codes = (weight / weight_scales[:, None]).round().to(torch.int8).T.contiguous()
        coded = self.add("QuantizeLinear", self.add("Mul", x, 1 / smoothing), scale, zero)
        return self.add(
            "MatMulIntegerToFloat", coded, codes, scale, weight_scales, zero, "", layer.bias, domain=_CONTRIB
        )

    def add_and_norm(self, x: str, y: str, norm: nn.LayerNorm) -> str:
        """The fused SkipLayerNormalization is eight times slower than these two steps."""
        return self.add("LayerNormalization", self.add("Add", x, y), norm.weight, norm.bias, epsilon=norm.eps)

    def save(self, path: Path, inputs: dict[str, int], outputs: dict[str, int]) -> None:
        ends = [
            [helper.make_tensor_value_info(name, kind, None) for name, kind in side.items()]
            for side in (inputs, outputs)
        ]
        graph = helper.make_graph(self.nodes, path.stem, ends[0], ends[1], self.constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)]
        onnx.save(helper.make_model(graph, opset_imports=sets, ir_version=9), path)


def _inputs_seen(network: Network, batches: list[Tensor]) -> dict[nn.Module, Tensor]:
    seen: dict[nn.Module, list[Tensor]] = {m: [] for m in network.modules() if isinstance(m, nn.Linear)}
    for pieces, shapes, *_ in batches:
        hooks = [m.register_forward_pre_hook(lambda m, x, real=pieces != 0: seen[m].append(x[0][real])) for m in seen]
        network(pieces, shapes)
        for hook in hooks:
            hook.remove()
    return {module: torch.cat(rows) for module, rows in seen.items() if rows}


def _scorer(network: Network, piece_scales: Tensor, seen: dict[nn.Module, Tensor], path: Path) -> None:
    graph = _Graph()
    add = graph.add

    def project(x: str, layer: Any) -> str:
        return graph.int8_linear(x, layer, seen[layer])

    x = add("Mul", add("Cast", "vectors", to=TensorProto.FLOAT), add("Gather", piece_scales, "pieces"))
    positions = add("Slice", network.positions.weight, [0], add("Shape", "pieces", start=1), [0])
    x = graph.add_and_norm(x, add("Add", add("Gather", network.shapes.weight, "shapes"), positions), network.input_norm)
    layers: Any = network.layers
    for layer in layers:
        query_key_value = add("Split", project(x, layer.qkv), [WIDTH] * 3, axis=-1, outputs=3)
        attended = add("MultiHeadAttention", *query_key_value, num_heads=HEADS, domain=_CONTRIB)
        x = graph.add_and_norm(x, project(attended, layer.mix), layer.mix_norm)
        inner = add("Gelu", project(x, layer.up), domain=_CONTRIB)
        x = graph.add_and_norm(x, project(inner, layer.down), layer.down_norm)
    starts, tags, child, parent, as_child, as_parent = add(
        "Split", project(x, network.head_inputs), network.sizes, axis=-1, outputs=6
    )
    child, parent = add("Relu", child), add("Transpose", add("Relu", parent), perm=[0, 2, 1])
    by_distance = add("Gather", add("Flatten", graph.linear(child, network.head_distance)), "distances", axis=1)
    arcs = add("Add", add("MatMul", graph.linear(child, network.head_arc), parent), by_distance)
    tags = add("ArgMax", tags, axis=-1, keepdims=0)
    whole, real = TensorProto.INT64, TensorProto.FLOAT
    graph.save(
        path,
        {"vectors": TensorProto.INT8, "pieces": whole, "shapes": whole, "distances": whole},
        {starts: real, tags: whole, arcs: real, as_child: real, as_parent: real},
    )


def _labeller(network: Network, path: Path) -> None:
    graph = _Graph()
    scores = graph.linear(graph.add("Relu", "pairs"), network.head_relation)
    graph.save(path, {"pairs": TensorProto.FLOAT}, {graph.add("Identity", scores): TensorProto.FLOAT})


@torch.no_grad()
def export(network: Network, batcher: Batcher, tokenizer: Tokenizer, calibration: list[Tensor], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    piece_scales = network.pieces.weight.abs().amax(1, keepdim=True) / 127
    np.save(folder / "pieces.npy", (network.pieces.weight / piece_scales).round().to(torch.int8).numpy())
    _scorer(network, piece_scales, _inputs_seen(network, calibration), folder / "scorer.onnx")
    _labeller(network, folder / "labeller.onnx")
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "classes.json").write_text(json.dumps({"tags": batcher.tags, "relations": batcher.relations}))
