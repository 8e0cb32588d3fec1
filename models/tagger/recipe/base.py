"""What training takes from the repository's history: the weights that it starts from, and the health vocabulary."""

import hashlib
import subprocess
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from export import Array

BASE = "9210fb8:models/tagger/tagger.onnx"
BASE_SHA256 = "869e926c652a31bce3ff9341c277a10abce9068b3b913ae59012c4ce7a8611b7"
# The folder models/vocabulary as it was at training, by the hash of its content.
VOCABULARY = "86e56b74515305a1cbe428dc2d18bd8f9a99ae1e"


def committed(name: str) -> bytes:
    return subprocess.run(["git", "show", name], cwd=Path(__file__).parent, stdout=subprocess.PIPE, check=True).stdout


def vocabulary(name: str) -> list[str]:
    return committed(f"{VOCABULARY}:{name}.txt").decode().splitlines()


def base_model() -> bytes:
    model = committed(BASE)
    if hashlib.sha256(model).hexdigest() != BASE_SHA256:
        raise SystemExit(f"{BASE} is not the expected file")
    return model


def base_weights() -> dict[str, Array]:
    """Undoes `export.py`, whose constants come in a fixed order. Scalars and axes are no weights."""
    arrays = map(numpy_helper.to_array, onnx.load_from_string(base_model()).graph.initializer)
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
    return weights
