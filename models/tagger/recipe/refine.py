"""Trains an exported tagger further on templates and public text. Its own earlier answers keep it from forgetting."""

import argparse
import os
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper
from safetensors.torch import save_file
from tokenizers import Tokenizer
from torch import Tensor

import gold
import train
from corpus import Corpus
from export import Array
from model import Encoder
from tokens import PADDING, packed

SHARES = {
    "public": 10.0,
    "transcribed": 1.5,
    "fragment": 44,
    "entry": 44,
    "prose": 9,
    "comment": 2,
    "paper": 3,
    "record": 4,
    "european": 3,
    "indian": 12,
    "interface": 36,
    "reference": 10,
    "cutting": 12,
}
LABEL_WEIGHT = 0.85


def recovered(path: Path) -> dict[str, Tensor]:
    """Undoes `export.py`, whose constants come in a fixed order. Scalars and axes are no weights."""
    arrays = map(numpy_helper.to_array, onnx.load(path).graph.initializer)
    constants = [array for array in arrays if array.size > 2]
    take = iter(constants).__next__

    def linear() -> list[Array]:
        return [(take() * take()).T, take()]

    weights = {"words.weight": take() * take(), "lift.weight": take().T}
    weights |= {name: take() for name in ("shapes.weight", "positions.weight", "norm.weight", "norm.bias")}
    for layer in range(sum(array.dtype == np.int8 for array in constants) // 6):
        parts = {
            "project": [np.concatenate(three) for three in zip(linear(), linear(), linear(), strict=True)],
            "merge": linear(),
            "attended": [take(), take()],
            "widen": linear(),
            "narrow": linear(),
            "fed": [take(), take()],
        }
        for part, (weight, bias) in parts.items():
            weights |= {f"layers.{layer}.{part}.weight": weight, f"layers.{layer}.{part}.bias": bias}
    weights |= {"head.weight": take().T, "head.bias": take()}
    return {name: torch.tensor(array.copy()) for name, array in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the .conll.gz files")
    parser.add_argument("work", type=Path)
    parser.add_argument("model", type=Path, help="the folder with tagger.onnx and tokenizer.json")
    parser.add_argument("--steps", type=int, default=1200)
    parser.add_argument("--batch", type=int, default=12)
    parser.add_argument("--rate", type=float, default=1.2e-4)
    parser.add_argument("--shards", type=int, default=26, help=f"sets of {train.SHARD} examples")
    parser.add_argument("--public", type=float, default=SHARES["public"], help="the share of the public sets")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    torch.manual_seed(options.seed)
    torch.backends.cuda.enable_cudnn_sdp(False)
    tokenizer = Tokenizer.from_file(str(options.model / "tokenizer.json"))
    with train.workers(Corpus(options.data, options.work), tokenizer) as pool:
        shares = SHARES | {"public": options.public}
        shards = pool.starmap(train.shard, [(10_000 * options.seed + at, shares) for at in range(options.shards)])
    rows = torch.tensor(np.concatenate(shards), device=train.DEVICE)
    save_file(recovered(options.model / "tagger.onnx"), options.work / "recovered.safetensors")
    model = Encoder(options.work / "recovered.safetensors").to(train.DEVICE)
    development = {
        name: torch.tensor(packed(gold.split(options.data, name)[1], tokenizer), device=train.DEVICE)
        for name in gold.SETS[:2]
    }
    train.report(model, development)
    print(f"{len(rows)} rows", flush=True)
    earlier = train.answers(model, rows)

    def blended(chosen: Tensor) -> Tensor:
        labels = rows[chosen, :, 3, None]
        known = LABEL_WEIGHT * train.one_hot(labels[..., 0])
        return (known + (1 - known.sum(-1, keepdim=True)) * earlier[chosen]) * (labels != PADDING)

    train.fit(model, rows, blended, train.Recaser(tokenizer), (options.steps, options.batch, options.rate))
    save_file(model.state_dict(), options.work / "refined.safetensors")
    train.report(model, development)


if __name__ == "__main__":
    main()
