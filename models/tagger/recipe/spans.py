"""Runs an exported model on one sample and joins its answers into spans, much as `src/detect/tagger` does."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from example import HARMLESS, TAGS, Role, Sample, text_of
from export import Array
from tokens import WINDOW, inputs, label_inputs

# The chance that a span's surest word must reach.
PLAIN = dict(zip(TAGS[HARMLESS:], (0.45, 0.6, 0.6, 0.6, 0.7, 0.7, 0.6, 0.85, 0.8, 0.8), strict=True))
THRESHOLDS = {Role.PLAIN: PLAIN, Role.WORDING: PLAIN, Role.DATA: PLAIN}
JOINS = 0.2


class Word(NamedTuple):
    start: int
    end: int
    chances: Array


class Span(NamedTuple):
    places: range
    tag: str
    confidence: float


class Tagger:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(path, options)
        self.tokenizer = Tokenizer.from_file(str(Path(__file__).parents[1] / "tokenizer.json"))

    def run(self, tokens: list[tuple[int, int]]) -> Array:
        ids, shapes = np.array(tokens).T[:, None]
        feed = {"ids": ids, "shapes": shapes, "positions": np.arange(len(tokens))[None]}
        return self.session.run(None, feed)[0][0, :, HARMLESS:]

    def words(self, sample: Sample) -> list[Word]:
        text = text_of(sample.example)
        encoding, label = self.tokenizer.encode(text), label_inputs(sample, self.tokenizer)
        tokens = label + inputs(text, encoding, sample.role)
        chances = [row for at in range(0, len(tokens), WINDOW) for row in self.run(tokens[at : at + WINDOW])]
        words = []
        for _, group in groupby(range(len(encoding)), encoding.word_ids.__getitem__):
            own = list(group)
            mean = np.mean([chances[len(label) + at] for at in own], 0)
            words.append(Word(encoding.offsets[own[0]][0], encoding.offsets[own[-1]][1], mean))
        return words

    def spans(self, sample: Sample) -> list[Span]:
        """Every span, however doubtful."""
        groups: list[list[Word]] = []
        for word in self.words(sample):
            if groups and belong_together(groups[-1][-1], word):
                groups[-1].append(word)
            else:
                groups.append([word])
        return [
            Span(
                range(words[0].start, words[-1].end),
                TAGS[HARMLESS + np.sum([word.chances for word in words], 0).argmax()],
                max(word.chances.sum() for word in words),
            )
            for words in groups
        ]


def belong_together(left: Word, right: Word) -> bool:
    alike = left.end >= right.start or left.chances.argmax() == right.chances.argmax()
    return bool(alike and min(left.chances.sum(), right.chances.sum()) >= JOINS)
