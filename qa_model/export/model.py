"""A whole reader as the files that the ONNX back end loads."""

from pathlib import Path

import onnx
import torch
from tokenizers import Tokenizer

from qa_model.backends.built import INPUTS, MODEL_FILE, OUTPUTS, TOKENIZER_FILE
from qa_model.examples import sample
from qa_model.export.bertnet import bertnet
from qa_model.export.bidaf import bidaf
from qa_model.export.encoder import Dense, full_precision
from qa_model.export.graph import Graph
from qa_model.export.int8 import Int8
from qa_model.networks.bertnet import BertNet
from qa_model.networks.bidaf import Bidaf
from qa_model.networks.tensors import batch_inputs
from qa_model.reading.windows import make_windows

SAMPLES = 32


@torch.no_grad()
def export(
    model: BertNet | Bidaf, tokenizer: Tokenizer, folder: Path, *, int8: bool = True
) -> None:
    """`model` must be in evaluation mode, with its adapters merged."""
    dense = _fit_int8(model, tokenizer) if int8 else full_precision
    graph = Graph()
    outputs = (
        bidaf(graph, model, dense) if isinstance(model, Bidaf) else bertnet(graph, model, dense)
    )
    whole = graph.model(INPUTS, dict(zip(OUTPUTS, outputs, strict=False)))
    folder.mkdir(parents=True)
    # Weights in a file of their own are mapped, so unused embeddings take no memory.
    onnx.save(whole, folder / MODEL_FILE, save_as_external_data=True, location="weights.bin")
    tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)


def _fit_int8(model: BertNet | Bidaf, tokenizer: Tokenizer) -> Dense:
    pairs = [(each.question, each.context) for each in sample(SAMPLES)]
    return Int8(model, (batch_inputs([each], 0) for each in make_windows(tokenizer, pairs)))
