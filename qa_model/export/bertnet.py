"""BertNet as ONNX nodes, layer for layer as in `networks.bertnet` and `qa_model.networks.layers`.

Where those mask all but the context's tokens, this computes the context's tokens alone.
Shapes: C the context's tokens, Q the question's, W the head's width.
"""

from typing import Any

import torch

from qa_model.export.encoder import Dense, encode
from qa_model.export.graph import Graph, Value
from qa_model.networks.bertnet import BertNet, Head, Marker
from qa_model.networks.layers import TrilinearAttention, positions
from qa_model.reading.spans import MAX_ANSWER_TOKENS, STANCES
from qa_model.reading.windows import MAX_TOKENS

Outputs = tuple[Value, ...]  # start, end, no answer, stance and any marks


def bertnet(graph: Graph, model: BertNet, dense: Dense) -> Outputs:
    layers = encode(graph, model.checkpoint.base_model, dense)
    both = graph.linear(layers[-1], model.checkpoint.qa_outputs)
    start, end = graph.ops("Split", 2, graph.pick(both, "context"), axis=-1, num_outputs=2)
    null = graph.op("ReduceSum", graph.op("Gather", both, [0], axis=1))
    no_answer = graph.op("Sub", null, _best_span(graph, start, end))
    if model.head is None:
        return start, end, no_answer, graph.op("Identity", torch.zeros(len(STANCES)))
    head = _head(graph, model.head, graph.join(*layers[-model.layers :]), start)
    summed = zip((start, end, no_answer), head[:3], strict=True)
    return *(graph.op("Add", *pair) for pair in summed), *head[3:]


def trilinear(graph: Graph, layer: TrilinearAttention, context: Value, question: Value) -> Value:
    """1, C, 4W."""
    weighted = graph.op("Mul", context, layer.product_weight)
    similarity = graph.op(  # 1, C, Q
        "Sum",
        graph.op("MatMul", weighted, graph.swap(question)),
        graph.linear(context, layer.context_weight),
        graph.swap(graph.linear(question, layer.query_weight)),
    )
    over_question = graph.op("Softmax", similarity, axis=2)
    over_context = graph.op("Softmax", graph.swap(similarity), axis=2)
    to_query = graph.op("MatMul", over_question, question)
    to_context = graph.op("MatMul", over_question, graph.op("MatMul", over_context, context))
    products = (graph.op("Mul", context, each) for each in (to_query, to_context))
    return graph.join(context, to_query, *products)


def pool(graph: Graph, tokens: Value, start: Value) -> Value:
    """The tokens' mean, weighted by the chance that the answer starts at each."""
    return graph.op("MatMul", graph.op("Softmax", graph.swap(start), axis=2), tokens)


def _best_span(graph: Graph, start: Value, end: Value) -> Value:
    reach = {"kernel_shape": [MAX_ANSWER_TOKENS], "pads": [0, MAX_ANSWER_TOKENS - 1]}
    best_end = graph.op("MaxPool", graph.swap(end), **reach)
    return graph.op("ReduceMax", graph.op("Add", graph.swap(start), best_end))


def _head(graph: Graph, head: Head, layers: Value, start: Value) -> Outputs:
    projected = graph.norm(graph.linear(layers, head.project[0]), head.project[1])
    context, question = graph.pick(projected, "context"), graph.pick(projected, "question")
    tokens = graph.linear(trilinear(graph, head.attention, context, question), head.attention.merge)
    table = positions(torch.empty(1, MAX_TOKENS, len(head.norm.weight)))
    places = graph.op("Gather", table, "context")
    stack = []
    for block in head.encoders:
        tokens = _block(graph, block, graph.op("Add", tokens, places))
        stack.append(graph.norm(tokens, head.norm))
    m0, m1, m2 = stack
    pooled = pool(graph, graph.join(*stack), start)
    marks = head.marker and [_marks(graph, head.marker, graph.join(*stack), layers)]
    return (
        graph.linear(graph.join(m0, m1), head.start),
        graph.linear(graph.join(m0, m2), head.end),
        graph.linear(pooled, head.no_answer),
        graph.linear(pooled, head.stance),
        *(marks or ()),
    )


def _marks(graph: Graph, marker: Marker, head: Value, layers: Value) -> Value:
    context = graph.pick(layers, "context")
    whole = graph.linear(graph.op("ReduceMean", context, [1]), marker.of_context)
    wide = graph.op("Add", graph.linear(context, marker.of_layers), whole)
    scaled = graph.op("Mul", wide, torch.tensor(marker.scale))
    return graph.op("Add", graph.linear(head, marker.of_head), scaled)


def _block(graph: Graph, block: Any, tokens: Value) -> Value:
    for convolution in block.convolutions:
        tokens = graph.op("Add", tokens, _convolution(graph, convolution, tokens))
    own = block.attention
    normed = graph.norm(tokens, block.attention_norm)
    projected = graph.affine(normed, own.in_proj_weight, own.in_proj_bias)
    attended = graph.linear(graph.attention(projected, own.num_heads), own.out_proj)
    tokens = graph.op("Add", tokens, attended)
    norm, first, _, second = block.feed_forward
    inner = graph.op("Relu", graph.linear(graph.norm(tokens, norm), first))
    return graph.op("Add", tokens, graph.linear(inner, second))


def _convolution(graph: Graph, layer: Any, tokens: Value) -> Value:
    depthwise = layer.depthwise
    (kernel,) = depthwise.kernel_size
    columns = graph.op("Unsqueeze", graph.swap(graph.norm(tokens, layer.norm)), [2])
    mixed = graph.op(
        "Conv",
        columns,
        depthwise.weight[:, :, None],
        depthwise.bias,
        group=depthwise.groups,
        pads=[0, (kernel - 1) // 2, 0, kernel // 2],
    )
    rows = graph.swap(graph.op("Squeeze", mixed, [2]))
    return graph.op("Relu", graph.linear(rows, layer.pointwise))
