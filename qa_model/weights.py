"""A trained reader on disk: `reader.json`, and `weights.safetensors` with what training changed."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from pydantic import TypeAdapter, ValidationError
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from transformers import AutoModelForQuestionAnswering

from qa_model.bertnet import BertNet, HeadConfig
from qa_model.hub import SQUAD_CHECKPOINT, Pretrained
from qa_model.records import ModelError

SHIPPED = Path(__file__).parent / "shipped"
CONFIG_FILE = "reader.json"
WEIGHTS_FILE = "weights.safetensors"
ADAPTED_LAYERS = ["query", "key", "value", "dense"]


@dataclass(frozen=True)
class ReaderConfig:
    format: Literal[1] = 1
    checkpoint: Pretrained = SQUAD_CHECKPOINT
    head: HeadConfig = field(default_factory=HeadConfig)
    adapter_rank: int = 16


def build(config: ReaderConfig) -> BertNet:
    """An untrained BertNet. Only its head, adapters and span layer take gradients."""
    # No dropout in the encoder: it costs much on a CPU, and generated examples are seen once.
    checkpoint = config.checkpoint.load(
        AutoModelForQuestionAnswering, hidden_dropout_prob=0, attention_probs_dropout_prob=0
    )
    rank = config.adapter_rank
    adapters = LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=ADAPTED_LAYERS)
    inject_adapter_in_model(adapters, checkpoint)
    checkpoint.qa_outputs.requires_grad_(True)
    return BertNet(checkpoint, config.head)


def save(model: BertNet, config: ReaderConfig, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    trained = {
        name: weight.detach().half().cpu().contiguous()
        for name, weight in model.named_parameters()
        if weight.requires_grad
    }
    save_file(trained, folder / WEIGHTS_FILE)
    (folder / CONFIG_FILE).write_bytes(TypeAdapter(ReaderConfig).dump_json(config, indent=2))


def load(folder: Path) -> tuple[BertNet, ReaderConfig]:
    try:
        config = TypeAdapter(ReaderConfig).validate_json((folder / CONFIG_FILE).read_bytes())
        trained = load_file(folder / WEIGHTS_FILE)
    except (OSError, ValidationError, SafetensorError) as error:
        raise ModelError(f"{folder} does not hold a reader: {error}") from error
    model = build(config)
    expected = {name: w.shape for name, w in model.named_parameters() if w.requires_grad}
    if expected != {name: weight.shape for name, weight in trained.items()}:
        raise ModelError(f"The weights in {folder} do not fit its {CONFIG_FILE}.")
    model.load_state_dict(trained, strict=False)
    return model, config


def merge_adapters(model: BertNet) -> None:
    """Fold the adapters into the encoder's weights, so that reading pays nothing for them."""
    for module in model.modules():
        if isinstance(module, LoraLayer):
            module.merge()


def digest(folder: Path) -> str:
    content = (folder / CONFIG_FILE).read_bytes() + (folder / WEIGHTS_FILE).read_bytes()
    return hashlib.sha256(content).hexdigest()[:12]
