"""A reader's folder, as far as it can be known without loading PyTorch."""

import hashlib
from pathlib import Path

from pydantic import ValidationError

from qa_model.reading.records import ModelError
from qa_model.stored.config import ReaderConfig

SHIPPED = Path(__file__).parents[1] / "shipped"
MATCHER, LABELLER = SHIPPED / "matcher", SHIPPED / "labeller"
CONFIG_FILE = "reader.json"
WEIGHTS_FILE = "weights.safetensors"
CUES_FILE = "cues.safetensors"


def read_config(folder: Path) -> ReaderConfig:
    try:
        return ReaderConfig.model_validate_json((folder / CONFIG_FILE).read_bytes())
    except (OSError, ValidationError) as error:
        raise no_reader(folder, error) from error


def digest(folder: Path) -> str:
    try:
        settings = hashlib.sha256((folder / CONFIG_FILE).read_bytes())
        with (folder / WEIGHTS_FILE).open("rb") as weights:
            return hashlib.file_digest(weights, lambda: settings).hexdigest()[:12]
    except OSError as error:
        raise no_reader(folder, error) from error


def cues_digest(folder: Path) -> str:
    """Empty for a reader that has no cues."""
    path = folder / CUES_FILE
    return hashlib.sha256(path.read_bytes()).hexdigest()[:6] if path.exists() else ""


def no_reader(folder: Path, cause: Exception) -> ModelError:
    return ModelError(
        f"{folder} does not hold a reader. Name a folder that train.py wrote, "
        f"with {CONFIG_FILE} and {WEIGHTS_FILE} in it. ({cause})"
    )
