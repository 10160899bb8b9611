"""The encoder's matrix products in 8 bits.

Weights have a scale for each output channel. Activations get one scale when a window is read, and
a few channels, thirty times the size of the rest, would use up its range. So each channel is
centred and scaled first, and the weights make up for it (SmoothQuant; Xiao et al., 2023).
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from qa_model.export.encoder import stacked
from qa_model.export.graph import FUSED, Graph, Value
from qa_model.networks.tensors import Inputs

LARGEST = 127
TINY = 1e-8  # keeps a channel of zeros from dividing by zero


class Int8:
    """Writes a model's dense layers, given unpadded samples on which to size their inputs."""

    def __init__(self, model: nn.Module, samples: Iterable[Inputs]) -> None:
        self._seen = inputs_of_layers(model, samples)

    def __call__(self, graph: Graph, tokens: Value, layers: Sequence[nn.Linear]) -> Value:
        weight, bias = stacked(layers)
        centre, spread = smoothing(torch.cat(self._seen[layers[0]]), weight)
        smooth = graph.op("Mul", graph.op("Sub", tokens, centre), 1 / spread)
        steps, scales = quantise(weight * spread)
        operands = (smooth, steps.T, scales, "", bias + weight @ centre)
        return graph.op("DynamicQuantizeMatMul", *operands, domain=FUSED)


def smoothing(seen: Tensor, weight: Tensor) -> tuple[Tensor, Tensor]:
    """Each channel's centre, and a divisor by which activations and weights share its size."""
    centre = seen.mean(0)
    reach = (seen - centre).abs().amax(0)
    # A channel that was quiet on the samples may not be on other text, so none is amplified.
    reach = reach.clamp(min=reach.median()) + TINY
    return centre, (reach / (weight.square().mean(0).sqrt() + TINY)).sqrt()


def quantise(weight: Tensor) -> tuple[Tensor, Tensor]:
    """No two neighbours of one sign add up to more than 128.

    An x86 processor without VNNI adds their products in 16 bits, which would otherwise overflow.
    ONNX Runtime's remedies cost more: a slower kernel, or a whole bit of every weight.
    """
    pairs = nn.functional.pad(weight, (0, weight.shape[1] % 2)).unflatten(1, (-1, 2))
    reach = torch.maximum(pairs.abs().amax(2), pairs.sum(2).abs())
    scales = reach.amax(1) / LARGEST + TINY
    return (weight / scales[:, None]).round().to(torch.int8), scales


def inputs_of_layers(model: nn.Module, samples: Iterable[Inputs]) -> dict[nn.Module, list[Tensor]]:
    seen: defaultdict[nn.Module, list[Tensor]] = defaultdict(list)

    def record(layer: nn.Module, operands: Any) -> None:
        seen[layer].append(operands[0].flatten(0, -2))

    dense = (each for each in model.modules() if isinstance(each, nn.Linear))
    hooks = [layer.register_forward_pre_hook(record) for layer in dense]
    for inputs in samples:
        model(inputs)
    for hook in hooks:
        hook.remove()
    return seen
