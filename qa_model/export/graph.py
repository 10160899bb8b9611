"""An ONNX graph under construction, with the operators that every architecture uses.

A graph reads one window, so it has no padding and no masks. Values are 1 by tokens by width.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

FUSED = "com.microsoft"  # ONNX Runtime's own operators
OPSETS = (helper.make_opsetid("", 20), helper.make_opsetid(FUSED, 1))
IR_VERSION = 9

Value = str  # the name of a node's output
Operand = Value | Tensor | np.ndarray | int | list[int]


class Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._names = (f"v{number}" for number in count())

    def op(self, kind: str, *operands: Operand, **attributes: Any) -> Value:
        return self.ops(kind, 1, *operands, **attributes)[0]

    def ops(self, kind: str, results: int, *operands: Operand, **attributes: Any) -> list[Value]:
        """Add a node that has several results. An empty name leaves out an optional operand."""
        names = [next(self._names) for _ in range(results)]
        inputs = [self._value(operand) for operand in operands]
        self._nodes.append(helper.make_node(kind, inputs, names, **attributes))
        return names

    def affine(self, tokens: Value, weight: Tensor, bias: Tensor | None) -> Value:
        product = self.op("MatMul", tokens, weight.T)
        return product if bias is None else self.op("Add", product, bias)

    def linear(self, tokens: Value, layer: Any) -> Value:
        return self.affine(tokens, layer.weight, layer.bias)

    def norm(self, tokens: Value, layer: Any) -> Value:
        return self.op("LayerNormalization", tokens, layer.weight, layer.bias, epsilon=layer.eps)

    def join(self, *parts: Value) -> Value:
        return self.op("Concat", *parts, axis=-1)

    def pick(self, tokens: Value, positions: Value) -> Value:
        return self.op("Gather", tokens, positions, axis=1)

    def swap(self, tokens: Value) -> Value:
        return self.op("Transpose", tokens, perm=[0, 2, 1])

    def attention(self, queries_keys_values: Value, heads: int) -> Value:
        parts = self.ops("Split", 3, queries_keys_values, axis=-1, num_outputs=3)
        return self.op("MultiHeadAttention", *parts, domain=FUSED, num_heads=heads)

    def look_up(self, ids: Value, table: nn.Embedding) -> Value:
        """The table is stored in half precision, since it is most of a small model's size."""
        return self.op("Cast", self.op("Gather", table.weight.half(), ids), to=TensorProto.FLOAT)

    def model(self, inputs: Sequence[str], outputs: dict[str, Value]) -> onnx.ModelProto:
        """Each input is a vector of integers, and each output is flattened to one of floats."""
        for name, value in outputs.items():
            flat = self.op("Reshape", value, [-1])
            self._nodes.append(helper.make_node("Identity", [flat], [name]))
        graph = helper.make_graph(
            self._nodes,
            "reader",
            [helper.make_tensor_value_info(name, TensorProto.INT64, [None]) for name in inputs],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None]) for name in outputs],
            self._constants,
        )
        return helper.make_model(graph, opset_imports=OPSETS, ir_version=IR_VERSION)

    def _value(self, operand: Operand) -> Value:
        if isinstance(operand, str):
            return operand
        array = torch.as_tensor(operand).detach().contiguous().numpy()
        self._constants.append(numpy_helper.from_array(array, next(self._names)))
        return self._constants[-1].name
