"""The process that builds a reader's ONNX model. It prints nothing but the reason for a failure."""

import shutil
import sys
from pathlib import Path

from filelock import FileLock

from qa_model.backends.built import built_folder
from qa_model.reading.records import ModelError
from qa_model.stored.folder import digest


def build(folder: Path) -> None:
    """One process builds while the others wait, and the result appears whole or not at all."""
    target = built_folder(digest(folder))
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_suffix(".lock")):
        if not target.exists():
            part = target.with_suffix(".part")
            shutil.rmtree(part, ignore_errors=True)  # what a killed build left
            _export(folder, part)
            part.rename(target)


def _export(folder: Path, target: Path) -> None:
    from qa_model.export.model import export
    from qa_model.networks import weights

    model, config = weights.load(folder)
    weights.merge_adapters(model)
    export(model.eval(), weights.tokenizer(config).backend_tokenizer, target)


if __name__ == "__main__":
    try:
        build(Path(sys.argv[1]))
    except (ModelError, OSError) as error:
        print(error)
        sys.exit(1)
