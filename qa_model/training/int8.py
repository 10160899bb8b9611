"""Training on a processor with the frozen layers' products in 8 bits, forwards and backwards.

Those products are most of a step. The adapters and the head stay in full precision, and each
token has a scale of its own (Wortsman et al., 2023).
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from qa_model.export.int8 import LARGEST, TINY, inputs_of_layers, quantise, smoothing
from qa_model.networks.tensors import Inputs

ZERO = 128  # activations are unsigned


class _Product:
    """Multiplies tokens by the transpose of `weight`."""

    def __init__(self, weight: Tensor) -> None:
        steps, self._scales = quantise(weight)
        self._packed = torch.ops.onednn.qlinear_prepack(steps.contiguous(), None)
        self._zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, tokens: Tensor) -> Tensor:
        rows = tokens.flatten(0, -2)
        scales = rows.abs().amax(1, keepdim=True) / LARGEST + TINY
        steps = rows.div(scales).add_(ZERO + 0.5).to(torch.uint8)
        weight = (self._packed, self._scales, self._zeros, None)
        product = torch.ops.onednn.qlinear_pointwise(
            steps, 1.0, ZERO, *weight, 1.0, 0, torch.float32, "none", [], ""
        )
        return product.mul_(scales).unflatten(0, tokens.shape[:-1])


class _Dense:
    def __init__(self, layer: nn.Linear, seen: Tensor) -> None:
        self._centre, self._spread = smoothing(seen, layer.weight)
        self._bias = layer(self._centre)
        self._forwards = _Product(layer.weight * self._spread)
        self.backwards = _Product(layer.weight.T)

    def forwards(self, tokens: Tensor) -> Tensor:
        return self._forwards((tokens - self._centre).div_(self._spread)).add_(self._bias)

    def __call__(self, tokens: Tensor) -> Tensor:
        return _Through.apply(tokens, self)


class _Through(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, tokens: Tensor, layer: _Dense) -> Tensor:
        context.layer = layer
        return layer.forwards(tokens)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return context.layer.backwards(gradient), None


def is_available() -> bool:
    return "onednn" in torch.backends.quantized.supported_engines


@torch.no_grad()
def quicken(model: nn.Module, samples: Iterable[Inputs]) -> None:
    """`samples` are unpadded, and size the layers' inputs. The model's weights do not change."""
    model.eval()
    for layer, seen in inputs_of_layers(model, samples).items():
        if isinstance(layer, nn.Linear) and not layer.weight.requires_grad:
            layer.forward = _Dense(layer, torch.cat(seen))  # type: ignore[method-assign,assignment]
