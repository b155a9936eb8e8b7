"""The network as it is usually written: padded batches, nn.Conv1d and autograd. GPUs run this form."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from obvert.eval.cnn.layout import FILTERS, FILTERS_PER_WIDTH, LEARNING_RATE, PADDING, WIDTHS, Weights, filters_of_width


class PlainNetwork(nn.Module):
    def __init__(self, weights: Weights, *, frozen: bool, device: str = "cpu") -> None:
        super().__init__()
        self.device = device
        self.vectors = nn.Embedding.from_pretrained(torch.tensor(weights.vectors), freeze=frozen, padding_idx=PADDING)
        self.convolutions = nn.ModuleList()
        for width in WIDTHS:
            layer, own = nn.Conv1d(self.vectors.embedding_dim, FILTERS_PER_WIDTH, width), filters_of_width(width)
            _assign(layer, weights.filters[own, :width].transpose(0, 2, 1), weights.filter_biases[own])
            self.convolutions.append(layer)
        self.output = nn.Linear(FILTERS, len(weights.output))
        _assign(self.output, weights.output, weights.output_biases)
        self.to(device)
        self.optimiser = torch.optim.Adam(self.parameters(), lr=LEARNING_RATE)

    def _features(self, texts: Sequence[np.ndarray]) -> torch.Tensor:
        words = np.full((len(texts), max(map(len, texts))), PADDING)
        for row, text in zip(words, texts, strict=True):
            row[: len(text)] = text
        vectors = self.vectors(torch.as_tensor(words, device=self.device)).transpose(1, 2)
        return torch.cat([layer(vectors).max(dim=2).values for layer in self.convolutions], dim=1).relu()

    @torch.no_grad()
    def logits(self, texts: Sequence[np.ndarray]) -> np.ndarray:
        return self.output(self._features(texts)).cpu().numpy()

    def learn(self, texts: Sequence[np.ndarray], classes: np.ndarray, dropout: np.ndarray) -> None:
        self.optimiser.zero_grad()
        logits = self.output(self._features(texts) * torch.as_tensor(dropout, device=self.device))
        nn.functional.cross_entropy(logits, torch.as_tensor(classes, device=self.device)).backward()
        self.optimiser.step()


def _assign(layer: nn.Module, weight: np.ndarray, bias: np.ndarray) -> None:
    layer.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)})
