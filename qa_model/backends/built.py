"""The cache of ONNX models, one for each set of weights.

A missing one is built by a child process, so that PyTorch and its memory go when that ends.
"""

import logging
import os
import subprocess
import sys
from pathlib import Path

from qa_model.reading.records import ModelError
from qa_model.stored.cache import cache_folder

# Raise it with any change that moves the model's numbers: it keys this cache and stored readings.
EXPORT_VERSION = 2
MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
INPUTS = ("input_ids", "token_type_ids", "question", "context")  # the last two are positions
# The first two and the last are for the context's tokens only. A reader may have no marks.
OUTPUTS = ("start", "end", "no_answer", "stance", "marks")

logger = logging.getLogger(__name__)


def onnx_version(digest: str) -> str:
    return f"{digest}-onnx{EXPORT_VERSION}"


def built_folder(digest: str) -> Path:
    return cache_folder() / "readers" / onnx_version(digest)


def ensure_built(folder: Path, digest: str) -> Path:
    """The cached model of the reader in `folder`, whose files have this digest."""
    target = built_folder(digest)
    if not target.exists():
        logger.info("Preparing the reader for this machine (once)")
        _build(folder)
    if not target.exists():
        raise ModelError(f"The reader in {folder} changed after it was loaded. Start again.")
    return target


def _build(folder: Path) -> None:
    # The child must import this copy of the package, whatever the working directory holds.
    paths = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    child = subprocess.run(
        [sys.executable, "-P", "-m", "qa_model.export", folder],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=False,
    )
    if child.returncode:
        reason = (
            child.stdout.strip() or f"It ended with status {child.returncode}. Is memory short?"
        )
        raise ModelError(f"Cannot prepare the reader for ONNX Runtime. {reason}")
