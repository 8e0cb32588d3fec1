"""Writes trained weights as an 8-bit ONNX graph over one packed row."""

from typing import Any, TypeAlias

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from example import TAGS
from model import BOUND, HEADS

FUSED = {"MatMulIntegerToFloat", "MultiHeadAttention", "Gelu"}
# With 8-bit weights, AVX2's multiply-add would saturate, and answers would differ between processors.
MATRIX_LEVELS = 63
EMBEDDING_LEVELS = 31

Array: TypeAlias = NDArray[Any]


def quantised(matrix: Array, levels: int) -> tuple[Array, Array]:
    scales = np.abs(matrix).max(1, keepdims=True) / levels
    return np.round(matrix / scales).astype(np.int8), scales


class Graph:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Array | np.generic, **attributes: int | list[int]) -> str:
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
            names.append(value if isinstance(value, str) else self.constants[-1].name)
        output = f"n{len(self.nodes)}"
        domain = "com.microsoft" if operator in FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def bytes_of(self, state: str) -> str:
        """A fixed scale, so that a text's answer does not depend on its neighbours in the row."""
        return self.add("QuantizeLinear", state, np.float32(BOUND / 127), np.uint8(128))

    def linear(self, state_bytes: str, name: str, rows: slice = slice(None)) -> str:
        matrix, scales = quantised(self.weights[f"{name}.weight"][rows], MATRIX_LEVELS)
        bias = self.weights[f"{name}.bias"][rows]
        scale, zero = np.float32(BOUND / 127), np.uint8(128)
        return self.add("MatMulIntegerToFloat", state_bytes, matrix.T, scale, scales[:, 0], zero, "", bias)

    def norm(self, state: str, skipped: str, name: str) -> str:
        """Written out, because the runtime's fused operator takes four times as long."""
        total = self.add("Add", state, skipped)
        centred = self.add("Sub", total, self.add("ReduceMean", total, axes=[-1]))
        variance = self.add("ReduceMean", self.add("Mul", centred, centred), axes=[-1])
        scale = self.add("Reciprocal", self.add("Sqrt", self.add("Add", variance, np.float32(1e-5))))
        gained = self.add("Mul", self.add("Mul", centred, scale), self.weights[f"{name}.weight"])
        return self.add("Add", gained, self.weights[f"{name}.bias"])

    def embedded(self) -> str:
        table, scales = quantised(self.weights["words.weight"], EMBEDDING_LEVELS)
        words = self.add("Cast", self.add("Gather", table, "ids"), to=TensorProto.FLOAT)
        words = self.add(
            "MatMul", self.add("Mul", words, self.add("Gather", scales, "ids")), self.weights["lift.weight"].T
        )
        in_roles = np.concatenate([self.weights["shapes.weight"] + role for role in self.weights["roles.weight"]])
        shapes = self.add("Gather", in_roles, "shapes")
        positions = self.add("Gather", self.weights["positions.weight"], "positions")
        return self.norm(words, self.add("Add", shapes, positions), "norm")

    def barriers(self) -> str:
        """Keeps attention within each of the row's texts."""
        starts = self.add("Cast", self.add("Equal", "positions", np.int64(0)), to=TensorProto.INT64)
        text = self.add("CumSum", starts, np.int64(1))
        same = self.add(
            "Equal", self.add("Unsqueeze", text, np.array([1, 2])), self.add("Unsqueeze", text, np.array([1, 3]))
        )
        return self.add("Where", same, np.float32(0), np.float32(-10_000))

    def layer(self, state: str, barriers: str, name: str) -> str:
        width, state_bytes = len(self.weights["norm.weight"]), self.bytes_of(state)
        three = [self.linear(state_bytes, f"{name}.project", slice(at * width, (at + 1) * width)) for at in range(3)]
        context = self.add("MultiHeadAttention", *three, "", "", barriers, num_heads=HEADS)
        state = self.norm(self.linear(self.bytes_of(context), f"{name}.merge"), state, f"{name}.attended")
        wide = self.add("Gelu", self.linear(self.bytes_of(state), f"{name}.widen"))
        return self.norm(self.linear(self.bytes_of(wide), f"{name}.narrow"), state, f"{name}.fed")


def exported(weights: dict[str, Array]) -> onnx.ModelProto:
    graph = Graph(weights)
    state, barriers = graph.embedded(), graph.barriers()
    for layer in range(sum(key.endswith("project.weight") for key in weights)):
        state = graph.layer(state, barriers, f"layers.{layer}")
    graph.add("Softmax", graph.add("Add", graph.add("MatMul", state, weights["head.weight"].T), weights["head.bias"]))
    graph.nodes[-1].output[0] = "chances"
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"]) for name in ("ids", "shapes", "positions")
    ]
    output = helper.make_tensor_value_info("chances", TensorProto.FLOAT, [1, "tokens", len(TAGS)])
    return helper.make_model(
        helper.make_graph(graph.nodes, "tagger", inputs, [output], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)],
        ir_version=8,
    )
