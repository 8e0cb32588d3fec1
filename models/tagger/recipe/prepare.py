"""Cuts XLM-R's vocabulary down to ours, and the two pretrained encoders down to that vocabulary."""

import argparse
import json
import math
import random
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import TypeAlias

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers

from corpus import Corpus
from example import text_of
from tokens import SHAPES, WINDOW

TEACHER = "FacebookAI/xlm-roberta-base"
STUDENT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# Its vocabulary serves as a list of the words and names that English text uses.
ENGLISH = "FacebookAI/roberta-base"
STUDENT_LAYERS = 4
STUDENT_EMBEDDING = 256
USED_PIECES = 34_000
INDIAN_PIECES = 17_000
SHARES = {"public": 2.0, "fragment": 5, "prose": 2, "entry": 4, "european": 1, "indian": 1, "interface": 5}
# Latin, Greek, Cyrillic, Arabic, the Indian scripts and common marks.
LETTERS = "!-\u024f\u0370-\u045f\u0600-\u06ff\u0900-\u0d7f\u1e00-\u1eff\u2010-\u2027\u20a0-\u20bf"

Vocabulary = list[tuple[str, float]]
Matrix: TypeAlias = NDArray[np.float32]


def tokenizer(vocabulary: Vocabulary) -> Tokenizer:
    result = Tokenizer(models.Unigram([("<unk>", 0.0), *vocabulary], 0, False))
    result.normalizer = normalizers.Sequence(
        [
            normalizers.NFKC(),
            normalizers.Lowercase(),
            normalizers.Replace(Regex(r"\p{Cf}"), ""),
            normalizers.Replace(Regex(r"\p{Nd}"), "0"),
        ]
    )
    words = pre_tokenizers.Split(Regex(r"[\p{L}\p{M}\p{N}]+|\S"), "removed", invert=True)
    result.pre_tokenizer = pre_tokenizers.Sequence([words, pre_tokenizers.Metaspace()])
    return result


def variants(original: Vocabulary) -> dict[str, list[int]]:
    """The original pieces that each of ours stands for: any case, any digits, and a symbol with or without a space."""
    found = defaultdict(list)
    for index, (piece, _) in enumerate(original[4:-1], 4):
        folded = re.sub(r"\d", "0", piece.lower())
        body = folded.removeprefix("▁")
        if all(unicodedata.category(character)[0] in "LMN" for character in body):
            found[folded].append(index)
        elif len(body) == 1:
            found[f"▁{body}"].append(index)
    return found


def chosen(vocabulary: Vocabulary, corpus: Corpus) -> Vocabulary:
    whole = tokenizer(vocabulary)
    english = Tokenizer.from_file(hf_hub_download(ENGLISH, "tokenizer.json")).get_vocab()
    words = sorted(word[1:] for word in english if word.startswith("Ġ") and word[1:].isascii())
    texts = [text_of(corpus.draw(SHARES)) for _ in range(200_000)] + [" ".join(words)] * 8
    counts = Counter(piece for text in texts for piece in whole.encode(text).tokens)
    likeliest = [piece for piece, _ in sorted(vocabulary, key=lambda entry: -entry[1])]
    readable = [piece for piece, _ in counts.most_common() if re.fullmatch(f"▁?[{LETTERS}]*", piece)]
    kept = set(readable[:USED_PIECES])
    kept.update([piece for piece in likeliest if "\u0900" <= piece[-1] < "\u0d80"][:INDIAN_PIECES])
    kept.update(piece for piece in likeliest if re.fullmatch(f"▁?[{LETTERS}]?", piece))
    return [entry for entry in vocabulary if entry[0] in kept]


def encoder(name: str, original: Vocabulary, groups: list[list[int]], layers: int) -> dict[str, Matrix]:
    """A pretrained BERT under the names that `model.Encoder` gives its weights."""
    source = {
        key.removeprefix("roberta."): value
        for key, value in load_file(hf_hub_download(name, "model.safetensors")).items()
    }
    words = source["embeddings.word_embeddings.weight"]
    chances = np.exp([score / 2 for _, score in original])
    table = np.stack([np.average(words[group], 0, chances[group]) for group in groups]).astype(np.float32)
    shapes = np.zeros((SHAPES, words.shape[1]), np.float32)
    indices = {piece: index for index, (piece, _) in enumerate(original)}
    for capitals, recased in ((1, str.title), (2, str.upper)):
        pairs = [
            (at, indices[recased(piece)])
            for piece, at in indices.items()
            if piece.islower() and recased(piece) in indices
        ]
        shapes[capitals::3] = np.mean([words[upper] - words[lower] for lower, upper in pairs], 0)
    # RoBERTa counts positions from 2, and in both models the first belongs to a start token that we do without.
    first = 3 if name == TEACHER else 1
    positions = source["embeddings.position_embeddings.weight"][first : first + WINDOW]
    weights = {
        "words.weight": table,
        "shapes.weight": shapes,
        "positions.weight": positions + source["embeddings.token_type_embeddings.weight"][0],
    }
    parts = {
        "merge": "attention.output.dense",
        "attended": "attention.output.LayerNorm",
        "widen": "intermediate.dense",
        "narrow": "output.dense",
        "fed": "output.LayerNorm",
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(layers):
            theirs, ours = f"encoder.layer.{layer}", f"layers.{layer}"
            three = [source[f"{theirs}.attention.self.{part}.{kind}"] for part in ("query", "key", "value")]
            weights[f"{ours}.project.{kind}"] = np.concatenate(three)
            weights |= {f"{ours}.{part}.{kind}": source[f"{theirs}.{path}.{kind}"] for part, path in parts.items()}
    return weights


def narrowed(weights: dict[str, Matrix]) -> dict[str, Matrix]:
    """Keeps the principal components of the embeddings, which are most of the model's size."""
    mean = weights["words.weight"].mean(0)
    centred = weights["words.weight"] - mean
    basis = np.linalg.eigh(centred.T @ centred)[1][:, -STUDENT_EMBEDDING:].astype(np.float32)
    return weights | {
        "words.weight": centred @ basis,
        "lift.weight": np.ascontiguousarray(basis),
        "positions.weight": weights["positions.weight"] + mean,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files")
    parser.add_argument("work", type=Path)
    options = parser.parse_args()

    original: Vocabulary = json.loads(Path(hf_hub_download(TEACHER, "tokenizer.json")).read_bytes())["model"]["vocab"]
    sources = variants(original)
    folded = [
        (piece, round(math.log(sum(math.exp(original[at][1]) for at in group)), 2)) for piece, group in sources.items()
    ]
    corpus = Corpus(options.data, options.work)
    random.seed(1)
    vocabulary = chosen(folded, corpus)
    tokenizer(vocabulary).save(str(options.work / "tokenizer.json"), pretty=False)
    groups = [[3], *(sources[piece] for piece, _ in vocabulary)]
    save_file(encoder(TEACHER, original, groups, 12), options.work / "teacher.safetensors")
    save_file(narrowed(encoder(STUDENT, original, groups, STUDENT_LAYERS)), options.work / "student.safetensors")


if __name__ == "__main__":
    main()
