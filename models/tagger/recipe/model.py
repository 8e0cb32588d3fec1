"""A BERT encoder over packed rows."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from example import TAGS, Role
from tokens import SHAPES, WINDOW

HEADS = 12
# The model learns to keep what enters each matrix within this bound, so that one fixed 8-bit scale fits all text.
BOUND = 8.0
DROPOUT = 0.1


class Layer(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)
        self.attended = nn.LayerNorm(width)
        self.widen = nn.Linear(width, 4 * width)
        self.narrow = nn.Linear(4 * width, width)
        self.fed = nn.LayerNorm(width)
        self.bound = nn.Hardtanh(-BOUND, BOUND)
        self.drop = nn.Dropout(DROPOUT)

    def forward(self, state: Tensor, visible: Tensor) -> Tensor:
        query, key, value = self.project(self.bound(state)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        context = functional.scaled_dot_product_attention(query, key, value, visible).transpose(1, 2).flatten(2)
        state = self.attended(state + self.drop(self.merge(self.bound(context))))
        wide = functional.gelu(self.widen(self.bound(state)))
        return self.fed(state + self.drop(self.narrow(self.bound(wide))))


class Encoder(nn.Module):
    """Takes its sizes from the weights, which know no roles yet."""

    def __init__(self, weights: dict[str, NDArray[Any]]) -> None:
        super().__init__()
        pieces, embedding = weights["words.weight"].shape
        width = len(weights["norm.weight"])
        self.words = nn.Embedding(pieces, embedding, sparse=True)
        self.lift = nn.Linear(embedding, width, bias=False)
        self.shapes = nn.Embedding(SHAPES, width)
        self.roles = nn.Embedding(len(Role), width)
        self.positions = nn.Embedding(WINDOW, width)
        self.norm = nn.LayerNorm(width)
        self.drop = nn.Dropout(DROPOUT)
        depth = sum(key.endswith("project.weight") for key in weights)
        self.layers = nn.ModuleList(Layer(width) for _ in range(depth))
        self.head = nn.Linear(width, len(TAGS))
        tensors = {name: torch.tensor(array.copy()) for name, array in weights.items()}
        self.load_state_dict(tensors | {"roles.weight": torch.zeros(len(Role), width)})

    def forward(self, ids: Tensor, shapes: Tensor, positions: Tensor) -> Tensor:
        example = (positions == 0).cumsum(-1)
        visible = (example[:, :, None] == example[:, None, :])[:, None]
        shaped = self.shapes(shapes % SHAPES) + self.roles(shapes // SHAPES)
        state = self.drop(self.norm(self.lift(self.words(ids)) + shaped + self.positions(positions)))
        for layer in self.layers:
            state = layer(state, visible)
        logits: Tensor = self.head(state)
        return logits
