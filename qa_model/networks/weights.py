"""A trained reader on disk: `reader.json`, and `weights.safetensors` with what training changed."""

from pathlib import Path

from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from transformers import AutoModelForQuestionAnswering, PreTrainedTokenizerFast

from qa_model.networks.bertnet import BertNet
from qa_model.networks.bidaf import Bidaf
from qa_model.networks.embeddings import build_embeddings, glove_tokenizer
from qa_model.networks.hub import fetch_encoder, fetch_tokenizer
from qa_model.reading.records import ModelError
from qa_model.stored.config import ReaderConfig
from qa_model.stored.folder import CONFIG_FILE, WEIGHTS_FILE, no_reader, read_config
from qa_model.stored.folder import SHIPPED as SHIPPED
from qa_model.stored.folder import digest as digest

ADAPTED_LAYERS = ["query", "key", "value", "dense"]


def build(config: ReaderConfig) -> BertNet | Bidaf:
    """An untrained reader, in which only what training may change takes gradients."""
    if config.architecture == "bidaf":
        return Bidaf(build_embeddings(config), config.bidaf)
    checkpoint = fetch_encoder(
        AutoModelForQuestionAnswering,
        config.checkpoint,
        num_labels=2,  # a start and an end, whatever the checkpoint was last tuned for
        hidden_dropout_prob=config.encoder_dropout,
        attention_probs_dropout_prob=config.encoder_dropout,
    )
    checkpoint.requires_grad_(config.encoder == "fine_tuned")
    if config.encoder == "adapters":
        rank = config.adapter_rank
        adapters = LoraConfig(
            r=rank,
            lora_alpha=2 * rank,
            target_modules=ADAPTED_LAYERS,
            layers_to_transform=[*range(config.frozen_layers, checkpoint.config.num_hidden_layers)],
        )
        inject_adapter_in_model(adapters, checkpoint)
    checkpoint.qa_outputs.requires_grad_(True)
    head = config.head if config.architecture == "bertnet" else None
    return BertNet(checkpoint, head, len(config.marks))


def tokenizer(config: ReaderConfig) -> PreTrainedTokenizerFast:
    glove = config.architecture == "bidaf" and config.bidaf.embeddings == "words"
    path = config.bidaf.glove if glove else None
    return glove_tokenizer(path) if path else fetch_tokenizer(config.checkpoint)


def trained(model: nn.Module) -> dict[str, Tensor]:
    return {name: w.detach() for name, w in model.named_parameters() if w.requires_grad}


def encoder_state(model: nn.Module) -> dict[str, Tensor]:
    """A copy of the checkpoint's trainable weights. Of an adapter, the half that starts at zero."""
    return {
        name: weight.clone()
        for name, weight in trained(model).items()
        if name.startswith("checkpoint.") and "lora_A" not in name
    }


def draw_back(model: nn.Module, start: dict[str, Tensor], keep: float) -> None:
    """Keep only a share of the change since `start`, so that less of the checkpoint is lost."""
    now = trained(model)
    for name, weight in start.items():
        now[name].lerp_(weight.to(now[name]), 1 - keep)


def save(model: nn.Module, config: ReaderConfig, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    halved = {name: weight.half().cpu().contiguous() for name, weight in trained(model).items()}
    save_file(halved, folder / WEIGHTS_FILE)
    save_config(config, folder)


def save_config(config: ReaderConfig, folder: Path) -> None:
    (folder / CONFIG_FILE).write_text(config.model_dump_json(indent=2) + "\n", encoding="utf-8")


def load(folder: Path) -> tuple[BertNet | Bidaf, ReaderConfig]:
    config = read_config(folder)
    try:
        stored = load_file(folder / WEIGHTS_FILE)
    except (OSError, SafetensorError) as error:
        raise no_reader(folder, error) from error
    model = build(config)
    expected = {name: weight.shape for name, weight in trained(model).items()}
    if expected != {name: weight.shape for name, weight in stored.items()}:
        raise ModelError(f"The weights in {folder} do not fit its {CONFIG_FILE}.")
    model.load_state_dict(stored, strict=False)
    return model, config


def merge_adapters(model: nn.Module) -> None:
    """Fold the adapters into the encoder's weights, so that reading pays nothing for them."""
    for name, module in list(model.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            model.set_submodule(name, module.get_base_layer())
