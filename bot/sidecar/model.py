"""The trained Rasa model, cached by the content of the project that it was trained from."""

import hashlib
import logging
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bot.home.errors import UserError
from bot.sidecar.environment import RasaEnvironment
from corpus.library import FOLDER as CORPUS
from corpus.library import files as corpus_files

logger = logging.getLogger(__name__)


def model_path(rasa: RasaEnvironment, project: Path) -> Path:
    files = [project / "config.yml", project / "domain.yml", *sorted(project.glob("data/**/*.yml"))]
    files += [*corpus_files(), *sorted(CORPUS.glob("*.py"))]
    digest = hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()
    return rasa.folder / "models" / f"{digest[:16]}.tar.gz"


def ensure_model(rasa: RasaEnvironment, project: Path) -> Path:
    """Train a model, unless there is one for the project as it now stands."""
    model = model_path(rasa, project)
    model.parent.mkdir(exist_ok=True)
    with FileLock(f"{model}.lock"):
        if not model.exists():
            logger.info("Training the Rasa model (once, a few minutes)")
            with TemporaryDirectory(dir=model.parent) as scratch:
                _train(rasa, project.resolve(), Path(scratch)).replace(model)
    return model


def _train(rasa: RasaEnvironment, project: Path, scratch: Path) -> Path:
    # Rasa looks for the importer in its working directory.
    (scratch / CORPUS.name).symlink_to(CORPUS, target_is_directory=True)
    command: list[str | Path] = [
        *(*rasa.command("rasa"), "train", "--fixed-model-name", "model", "--out", scratch),
        *("--config", project / "config.yml", "--domain", project / "domain.yml"),
        *("--data", project / "data"),
    ]
    result = subprocess.run(
        command, cwd=scratch, env=rasa.variables(), capture_output=True, text=True, check=False
    )
    if result.returncode:
        raise UserError(f"`rasa train` failed:\n{(result.stdout or result.stderr)[-2000:]}")
    return scratch / "model.tar.gz"
