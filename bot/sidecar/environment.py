"""Rasa's own Python environment. Rasa 3.6 needs Python 3.10 and older libraries than the app's."""

import hashlib
import logging
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from uv import find_uv_bin

from bot.home.errors import UserError
from bot.home.settings import Environment

RASA_VERSION = "3.6.21"
CONSTRAINTS = Path(__file__).with_name("constraints.txt")
TETHER = Path(__file__).with_name("tether.py")
INHERITED = re.compile(
    r"PATH|HOME|USER|LANG|LC_\w+|TZ|TERM|TMPDIR|XDG_\w+|LD_LIBRARY_PATH|LOG_LEVEL\w*|"
    r"(?:RASA|TF|OMP|OPENBLAS|MKL)_\w+"
)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class RasaEnvironment:
    folder: Path

    @property
    def python(self) -> Path:
        return self.folder / "bin" / "python"

    @property
    def is_installed(self) -> bool:
        return (self.folder / "installed").exists() and self.python.exists()

    def command(self, module: str) -> list[str | Path]:
        """The start of a command for a process that cannot outlive this one."""
        return [self.python, TETHER, str(os.getpid()), module]

    def variables(self) -> dict[str, str]:
        """The process environment for Rasa: none of the app's secrets, and no telemetry."""
        inherited = {k: v for k, v in os.environ.items() if INHERITED.fullmatch(k)}
        # With this, a change to a rule does not train the classifier again.
        inherited.setdefault("RASA_CACHE_DIRECTORY", str(self.folder / "trained"))
        return inherited | {
            "RASA_TELEMETRY_ENABLED": "false",
            "CUDA_VISIBLE_DEVICES": "",  # the GPU is the reader's
            "TF_CPP_MIN_LOG_LEVEL": "3",
            "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
            "PYTHONWARNINGS": "ignore",
            "PYTHONHASHSEED": "0",
        }


def locate_environment(env: Environment) -> RasaEnvironment:
    pins = hashlib.sha256(CONSTRAINTS.read_bytes()).hexdigest()[:8]
    return RasaEnvironment(env.cache.resolve() / f"rasa-{RASA_VERSION}-{pins}")


def ensure_environment(env: Environment) -> RasaEnvironment:
    """Create the environment, unless this user already has it."""
    rasa = locate_environment(env)
    rasa.folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{rasa.folder}.lock"):
        if not rasa.is_installed:
            logger.info("Installing Rasa %s (once, about 2 GB) in %s", RASA_VERSION, rasa.folder)
            _install(rasa, env.rasa_python or "3.10")
    return rasa


def _install(rasa: RasaEnvironment, python: str) -> None:
    if not _uv("venv", "--no-project", "--clear", "--python", python, rasa.folder):
        raise UserError(
            f"Rasa needs Python 3.10, and {python!r} was neither found nor downloaded. Install it "
            "(`uv python install 3.10`, `pyenv install 3.10` or your system's python3.10 package), "
            "or set DMDESK_RASA_PYTHON to its path."
        )
    install = ("pip", "install", "--compile-bytecode", "--python", rasa.python)
    if not _uv(*install, "--constraint", CONSTRAINTS.as_uri(), f"rasa=={RASA_VERSION}"):
        raise UserError(
            "Rasa could not be installed; uv's message is above. It needs the network, 2 GB of "
            "disk and Python 3.10 exactly (DMDESK_RASA_PYTHON)."
        )
    (rasa.folder / "installed").touch()


def _uv(*arguments: str | Path) -> bool:
    # pyenv's python3.10 shim answers only while that version is selected.
    variables = os.environ | {"PYENV_VERSION": "3.10"}
    command = [find_uv_bin(), *arguments]
    result = subprocess.run(command, env=variables, stderr=subprocess.PIPE, text=True, check=False)
    if result.returncode:
        sys.stderr.write(result.stderr)
    return result.returncode == 0
