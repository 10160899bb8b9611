"""BiDAF as ONNX nodes, layer for layer as in `qa_model.networks.bidaf`."""

from typing import Any

import torch
from torch import Tensor, nn

from qa_model.export.bertnet import Outputs, pool, trilinear
from qa_model.export.encoder import Dense, encode
from qa_model.export.graph import Graph, Value
from qa_model.networks.bidaf import Bidaf, Recurrent
from qa_model.networks.embeddings import EncoderLayers, WordVectors

GATE_ORDER = [0, 3, 1, 2]  # PyTorch has input, forget, cell, output; ONNX has output second


def bidaf(graph: Graph, model: Bidaf, dense: Dense) -> Outputs:
    norm, _, narrow, *highways = model.project
    words = graph.linear(graph.norm(_embed(graph, model.embeddings, dense), norm), narrow)
    for highway in highways:
        words = _highway(graph, highway, words)
    context, question = (
        _recurrent(graph, model.contextual, graph.pick(words, part))
        for part in ("context", "question")
    )
    attended = trilinear(graph, model.attention, context, question)
    modelled = _recurrent(graph, model.modelling, attended)
    for_start = graph.join(attended, modelled)
    for_end = graph.join(attended, _recurrent(graph, model.end_modelling, modelled))
    start, end = graph.linear(for_start, model.start), graph.linear(for_end, model.end)
    pooled = pool(graph, for_start, start)
    return start, end, graph.linear(pooled, model.no_answer), graph.linear(pooled, model.stance)


def _embed(graph: Graph, embeddings: WordVectors | EncoderLayers, dense: Dense) -> Value:
    if isinstance(embeddings, WordVectors):
        return graph.op("Unsqueeze", graph.look_up("input_ids", embeddings.table), [0])
    layers = encode(graph, embeddings.encoder, dense)
    if embeddings.kind == "four_joined":
        return graph.join(*layers[-4:])
    return graph.op("Sum", *layers[-4:]) if embeddings.kind == "sum_of_four" else layers[-1]


def _highway(graph: Graph, layer: Any, tokens: Value) -> Value:
    gate = graph.op("Sigmoid", graph.linear(tokens, layer.gate))
    change = graph.op("Sub", graph.op("Relu", graph.linear(tokens, layer.transform)), tokens)
    return graph.op("Add", tokens, graph.op("Mul", gate, change))


def _recurrent(graph: Graph, layer: Recurrent, tokens: Value) -> Value:
    lstm = layer.lstm
    size = lstm.hidden_size
    for depth in range(lstm.num_layers):
        inner, recurrent, *biases = (
            _both_ways(lstm, f"{name}_l{depth}")
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        steps = graph.op("Transpose", tokens, perm=[1, 0, 2])
        operands = (steps, inner, recurrent, torch.cat(biases, 1))
        states = graph.op("LSTM", *operands, direction="bidirectional", hidden_size=size)
        tokens = graph.op("Reshape", states, [1, -1, 2 * size])
    return tokens


def _both_ways(lstm: nn.LSTM, name: str) -> Tensor:
    ways = torch.stack([getattr(lstm, name), getattr(lstm, f"{name}_reverse")])
    return ways.unflatten(1, (4, -1))[:, GATE_ORDER].flatten(1, 2)
