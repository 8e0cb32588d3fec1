"""Turns text into the model's three inputs, as `src/detect/tagger` does, and packs samples into rows."""

from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from example import TAGS, UNSURE, Role, Sample, text_of

WINDOW = 128
# Tokens are in lower case. A shape gives back what that loses: 3 * (joined, spaced, on a new line) + capitals, up to 2.
# The model's input adds SHAPES * role.
SHAPES = 9
LABEL_TOKENS = 4
UNKNOWN, PADDING = -1, -2
INDICES = {tag: index for index, tag in enumerate(TAGS)} | {UNSURE: UNKNOWN}
# A row is filled from among this many of the latest.
OPEN_ROWS = 16


def inputs(text: str, encoding: Encoding, role: Role) -> list[tuple[int, int]]:
    """The id and the shape of each token."""
    found: list[tuple[int, int]] = []
    end = 0
    for token, (start, stop) in zip(encoding.ids, encoding.offsets, strict=True):
        gap = text[end:start]
        spacing = 2 if not found or "\n" in gap else int(bool(gap))
        found.append((token, SHAPES * role + 3 * spacing + min(2, sum(map(str.isupper, text[start:stop])))))
        end = stop
    return found


def label_inputs(sample: Sample, tokenizer: Tokenizer) -> list[tuple[int, int]]:
    label = sample.label.rstrip(": ") if sample.role == Role.DATA else ""
    return inputs(label, tokenizer.encode(label), Role.LABEL)[:LABEL_TOKENS] if label else []


def tagged(sample: Sample, tokenizer: Tokenizer) -> list[tuple[int, int, int]]:
    text = text_of(sample.example)
    encoding = tokenizer.encode(text)
    ends = list(accumulate(len(piece.text) for piece in sample.example))
    tags = [INDICES[sample.example[bisect_left(ends, stop)].tag] for _, stop in encoding.offsets]
    own = [(*token, tag) for token, tag in zip(inputs(text, encoding, sample.role), tags, strict=True)]
    return own and [(*token, PADDING) for token in label_inputs(sample, tokenizer)] + own


def packed(draw: Callable[[], Sample], count: int, tokenizer: Tokenizer) -> NDArray[np.int32]:
    """`count` rows of `[id, shape, position, tag]`. A position of 0 starts a sample."""
    rows: list[list[tuple[int, int, int, int]]] = []
    while len(rows) < count + OPEN_ROWS:
        tokens = tagged(draw(), tokenizer)
        for start in range(0, len(tokens), WINDOW):
            window = tokens[start : start + WINDOW]
            row = next((row for row in rows[-OPEN_ROWS:] if len(row) + len(window) <= WINDOW), None)
            if row is None:
                rows.append(row := [])
            row += ((token, shape, position, tag) for position, (token, shape, tag) in enumerate(window))
    return np.array([row + [(0, 0, 0, PADDING)] * (WINDOW - len(row)) for row in rows[:count]], dtype=np.int32)
