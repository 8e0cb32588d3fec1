"""A BERT encoder over packed rows, which serves as teacher and as student."""

from pathlib import Path

from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from example import TAGS
from tokens import SHAPES, WINDOW

HEADS = 12
# The student learns to keep what enters each matrix within this bound, so that one fixed 8-bit scale fits all text.
BOUND = 8.0


class Layer(nn.Module):
    def __init__(self, width: int, *, bounded: bool, dropout: float) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * width)
        self.merge = nn.Linear(width, width)
        self.attended = nn.LayerNorm(width)
        self.widen = nn.Linear(width, 4 * width)
        self.narrow = nn.Linear(4 * width, width)
        self.fed = nn.LayerNorm(width)
        self.bound = nn.Hardtanh(-BOUND, BOUND) if bounded else nn.Identity()
        self.drop = nn.Dropout(dropout)

    def forward(self, state: Tensor, visible: Tensor) -> Tensor:
        query, key, value = self.project(self.bound(state)).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        context = functional.scaled_dot_product_attention(query, key, value, visible).transpose(1, 2).flatten(2)
        state = self.attended(state + self.drop(self.merge(self.bound(context))))
        wide = functional.gelu(self.widen(self.bound(state)))
        return self.fed(state + self.drop(self.narrow(self.bound(wide))))


class Encoder(nn.Module):
    """Takes its sizes from the file. One with narrowed embeddings is the student."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        weights = load_file(path)
        pieces, embedding = weights["words.weight"].shape
        width = len(weights["norm.weight"])
        student = embedding < width
        self.words = nn.Embedding(pieces, embedding)
        self.lift = nn.Linear(embedding, width, bias=False) if student else nn.Identity()
        self.shapes = nn.Embedding(SHAPES, width)
        self.positions = nn.Embedding(WINDOW, width)
        self.norm = nn.LayerNorm(width)
        self.drop = nn.Dropout(0.1)
        depth = sum(key.endswith("project.weight") for key in weights)
        self.layers = nn.ModuleList(Layer(width, bounded=student, dropout=0.1) for _ in range(depth))
        self.head = nn.Linear(width, len(TAGS))
        self.load_state_dict({f"head.{key}": value for key, value in self.head.state_dict().items()} | weights)

    def forward(self, ids: Tensor, shapes: Tensor, positions: Tensor) -> Tensor:
        example = (positions == 0).cumsum(-1)
        visible = (example[:, :, None] == example[:, None, :])[:, None]
        state = self.drop(self.norm(self.lift(self.words(ids)) + self.shapes(shapes) + self.positions(positions)))
        for layer in self.layers:
            state = layer(state, visible)
        logits: Tensor = self.head(state)
        return logits.float()
