"""Turns text into the model's three inputs, as `src/detect/tagger` does, and packs examples into rows."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from example import TAGS, UNSURE, Example, text_of

WINDOW = 128
# Tokens are in lower case. A shape gives back what that loses: 3 * (joined, spaced, on a new line) + capitals, up to 2.
SHAPES = 9
UNLABELLED, PADDING = -1, -2
LABELS = {tag: index for index, tag in enumerate(TAGS)} | {UNSURE: UNLABELLED}


def shapes(text: str, encoding: Encoding) -> list[int]:
    found: list[int] = []
    end = 0
    for start, stop in encoding.offsets:
        gap = text[end:start]
        spacing = 2 if not found or "\n" in gap else int(bool(gap))
        found.append(3 * spacing + min(2, sum(map(str.isupper, text[start:stop]))))
        end = stop
    return found


def packed(examples: Iterable[Example], tokenizer: Tokenizer) -> NDArray[np.int32]:
    """Rows of `[id, shape, position, label]`. A position of 0 starts an example."""
    rows: list[list[tuple[int, int, int, int]]] = [[]]
    for example in examples:
        text = text_of(example)
        encoding = tokenizer.encode(text)
        ends = list(accumulate(len(piece.text) for piece in example))
        labels = [LABELS[example[bisect_left(ends, stop)].tag] for _, stop in encoding.offsets]
        tokens = list(zip(encoding.ids, shapes(text, encoding), labels, strict=True))
        for start in range(0, len(tokens), WINDOW):
            window = tokens[start : start + WINDOW]
            row = next((row for row in rows[-8:] if len(row) + len(window) <= WINDOW), None)
            if row is None:
                rows.append(row := [])
            row += ((token, shape, position, label) for position, (token, shape, label) in enumerate(window))
    return np.array([row + [(0, 0, 0, PADDING)] * (WINDOW - len(row)) for row in rows], dtype=np.int32)
