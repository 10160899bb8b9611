"""The encoder of a BERT, RoBERTa or ELECTRA model, as ONNX nodes."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from onnx import TensorProto
from torch import Tensor, nn

from qa_model.export.graph import FUSED, Graph, Value
from qa_model.reading.records import ModelError

# Writes the dense layers that share an input as one product: `full_precision`, or an `Int8`.
Dense = Callable[[Graph, Value, Sequence[nn.Linear]], Value]

EXACT_GELU = ("gelu", "gelu_python")
TANH_GELU = ("gelu_new", "gelu_fast", "gelu_accurate", "gelu_pytorch_tanh")


def stacked(layers: Sequence[nn.Linear]) -> tuple[Tensor, Tensor]:
    """The weight and the bias of the layer that does the work of all these."""
    return torch.cat([each.weight for each in layers]), torch.cat([each.bias for each in layers])


def full_precision(graph: Graph, tokens: Value, layers: Sequence[nn.Linear]) -> Value:
    return graph.affine(tokens, *stacked(layers))


def encode(graph: Graph, encoder: Any, dense: Dense) -> list[Value]:
    """The output of each layer of a transformers base model."""
    tokens = _embed(graph, encoder.embeddings)
    if widen := getattr(encoder, "embeddings_project", None):  # ELECTRA's are narrower
        tokens = graph.linear(tokens, widen)
    layers = []
    for layer in encoder.encoder.layer:
        tokens = _layer(graph, tokens, layer, encoder.config, dense)
        layers.append(tokens)
    return layers


def _embed(graph: Graph, embeddings: Any) -> Value:
    words = graph.look_up("input_ids", embeddings.word_embeddings)
    types = graph.look_up("token_type_ids", embeddings.token_type_embeddings)
    places = graph.look_up(_positions(graph, embeddings), embeddings.position_embeddings)
    summed = graph.op("Add", graph.op("Add", words, types), places)
    return graph.norm(graph.op("Unsqueeze", summed, [0]), embeddings.LayerNorm)


def _positions(graph: Graph, embeddings: Any) -> Value:
    """BERT counts from zero. RoBERTa counts on from its padding id, and skips that token."""
    padding = embeddings.position_embeddings.padding_idx
    if padding is None:
        return graph.op("Range", 0, graph.op("Size", "input_ids"), 1)
    is_text = graph.op("Not", graph.op("Equal", "input_ids", padding))
    counted = graph.op("Cast", is_text, to=TensorProto.INT64)
    return graph.op("Add", graph.op("Mul", graph.op("CumSum", counted, 0), counted), padding)


def _layer(graph: Graph, tokens: Value, layer: Any, shape: Any, dense: Dense) -> Value:
    def residual(values: Value, skipped: Value, output: Any) -> Value:
        summed = graph.op("Add", dense(graph, values, [output.dense]), skipped)
        return graph.norm(summed, output.LayerNorm)

    own = layer.attention.self
    projected = dense(graph, tokens, [own.query, own.key, own.value])
    attended = graph.attention(projected, shape.num_attention_heads)
    tokens = residual(attended, tokens, layer.attention.output)
    inner = _activate(graph, dense(graph, tokens, [layer.intermediate.dense]), shape.hidden_act)
    return residual(inner, tokens, layer.output)


def _activate(graph: Graph, values: Value, name: str) -> Value:
    if name in EXACT_GELU:
        return graph.op("Gelu", values)
    if name in TANH_GELU:
        return graph.op("FastGelu", values, domain=FUSED)
    if name in ("silu", "swish"):
        return graph.op("QuickGelu", values, domain=FUSED, alpha=1.0)
    if name == "relu":
        return graph.op("Relu", values)
    raise ModelError(f"The activation {name} cannot be exported. Use GELU, ReLU or SiLU.")
