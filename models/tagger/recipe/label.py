"""Has a larger model mark the people, places and things in the text that `write.py` wrote."""

import argparse
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import torch
from tokenizers import Encoding
from transformers import AutoModelForTokenClassification, AutoTokenizer

from example import UNSURE

MODEL = "dslim/bert-base-NER"
KINDS = {"O": "O", "PER": "NAME", "LOC": "PLACE", "ORG": "THING", "MISC": "THING"}
TAGS = ("O", "NAME", "PLACE", "THING")
BATCH = 1024
# Below these chances, a word is left to the teacher.
SURELY_PLAIN, SURELY_NAMED = 0.95, 0.75


def spans(text: str, encoding: Encoding, tags: list[int]) -> Iterator[tuple[int, int, str]]:
    """A word has the tag of its first token. `tags` counts into `TAGS`, and beyond it for an unsure answer."""
    words: list[tuple[int, int, int]] = []
    previous = None
    for word, (start, end), tag in zip(encoding.word_ids, encoding.offsets, tags, strict=True):
        if word is not None and word == previous:
            words[-1] = (words[-1][0], end, words[-1][2])
        elif word is not None:
            words.append((start, end, tag))
        previous = word
    for is_marked, run in groupby(words, key=lambda word: word[2] > 0):
        if is_marked:
            starts, ends, kinds = zip(*run, strict=True)
            is_sure = len(set(kinds)) == 1 and kinds[0] < len(TAGS) and "\n" not in text[starts[0] : ends[-1]]
            yield starts[0], ends[-1], TAGS[kinds[0]] if is_sure else UNSURE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("written", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", default=MODEL)
    options = parser.parse_args()

    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForTokenClassification.from_pretrained(
        options.model, dtype=torch.float16 if device == "cuda" else None, device_map=device
    )
    labels = [KINDS[label.rpartition("-")[2]] for _, label in sorted(model.config.id2label.items())]
    folding = torch.tensor([[float(label == tag) for tag in TAGS] for label in labels], device=device)
    texts = sorted({text for text in map(json.loads, options.written.read_bytes().splitlines()) if text})

    with options.out.open("w", encoding="utf-8") as file, torch.no_grad():
        for start in range(0, len(texts), BATCH):
            batch = texts[start : start + BATCH]
            inputs = tokenizer(batch, return_tensors="pt", padding=True, truncation=True, max_length=192).to(device)
            chance, tag = (model(**inputs).logits.float().softmax(-1) @ folding).max(-1)
            tags = tag.where(chance > torch.where(tag == 0, SURELY_PLAIN, SURELY_NAMED), len(TAGS)).tolist()
            for text, encoding, answer in zip(batch, inputs.encodings, tags, strict=True):
                if not encoding.overflowing:
                    file.write(json.dumps([text, list(spans(text, encoding, answer))]) + "\n")


if __name__ == "__main__":
    main()
