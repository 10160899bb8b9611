import pytest
import torch
from torch import nn

from qa_model.training import int8

pytestmark = [pytest.mark.skipif(not int8.is_available(), reason="needs oneDNN"), pytest.mark.model]


def test_a_frozen_layer_in_8_bits_keeps_its_outputs_and_gradients_but_for_rounding():
    torch.manual_seed(0)
    layer = nn.Linear(64, 48).requires_grad_(False)
    tokens, onward = torch.randn(2, 20, 64), torch.randn(2, 20, 48)
    tokens[..., 3] += 40  # encoders have a few features that dwarf the others
    results = []
    for forward in (layer, int8._Dense(layer, tokens.flatten(0, 1))):
        given = tokens.clone().requires_grad_()
        (output := forward(given)).backward(onward)
        results.append((output.detach() - output.detach().mean((0, 1)), given.grad))
    for exact, rounded in zip(*results, strict=True):
        assert 0 < (exact - rounded).norm() / exact.norm() < 0.05
