"""Starting the Rasa process, talking to it and stopping it."""

import json
import re
import subprocess
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock, Timer
from typing import Any

from bot.dialogue.routing.router import Move, RouterError
from bot.dialogue.turn import DialogueState
from bot.home.errors import UserError
from bot.sidecar.environment import RasaEnvironment

STARTS = 5
# Rasa itself gives up on an action after five minutes.
PATIENCE_SECONDS = 330


class Sidecar:
    """Rasa. Safe to share between threads, which take turns, and can be started again."""

    def __init__(self, rasa: RasaEnvironment) -> None:
        self._rasa = rasa
        self._process: subprocess.Popen[str] | None = None
        self._resources = ExitStack()
        self._is_loaded = False
        self._lock = Lock()

    @property
    def ready(self) -> bool:
        return self._is_loaded and self._process is not None and self._process.poll() is None

    def start(self) -> None:
        """Return at once, while Rasa imports its libraries. `load` must follow."""
        self.close()
        self._errors = self._resources.enter_context(TemporaryFile("w+"))  # noqa: SIM115
        self._process = subprocess.Popen(
            self._rasa.command("host"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            cwd=self._rasa.folder,
            env=self._rasa.variables(),
            start_new_session=True,  # Ctrl-C is for the app, which may have a turn to finish
        )

    def load(self, model: Path, action_endpoint: Mapping[str, Any]) -> None:
        """Load the model and wait until Rasa is ready. If it is killed meanwhile, start anew."""
        for _ in range(STARTS):
            if self._exchange({"model": str(model), "action_endpoint": action_endpoint}):
                self._is_loaded = True
                return
            self._errors.seek(0)
            errors = self._errors.read()[-2000:]
            if not (self._process and self._process.wait() < 0):
                break
            self.start()
        raise UserError(f"Rasa did not start:\n{errors}")

    def close(self) -> None:
        self._is_loaded = False
        if process := self._process:
            process.kill()
            with self._lock, suppress(OSError):
                self._process = None
                process.communicate()
        self._resources.close()

    def classify(self, text: str) -> Mapping[str, float]:
        return dict(self._call({"text": _as_text(text)}))

    def route(self, intent: str, state: DialogueState, metadata: Mapping[str, Any]) -> Move:
        return Move(**self._call({"intent": intent, "slots": state, "metadata": metadata}))

    def _call(self, request: Mapping[str, Any]) -> Any:
        if not (line := self.ready and self._exchange(request)):
            raise RouterError("Rasa is not running")
        if "error" in (reply := json.loads(line)):
            raise RouterError(f"Rasa raised {reply['error']}")
        return reply

    def _exchange(self, request: Mapping[str, Any]) -> str:
        """Rasa's line in reply, which is empty if it has died."""
        with self._lock:
            if not (self._process and self._process.stdout):
                return ""
            line, deadline = "", Timer(PATIENCE_SECONDS, self._process.kill)
            deadline.daemon = True
            deadline.start()
            try:
                with suppress(OSError):
                    print(json.dumps(request), file=self._process.stdin, flush=True)
                    line = self._process.stdout.readline()
            finally:
                deadline.cancel()
            if line.endswith("\n"):
                return line
            self._is_loaded = False
            return ""


def _as_text(text: str) -> str:
    """Rasa takes "/name" as a command, or as that intent at full confidence."""
    return re.sub(r"^[\s/]+", "", text) or "?"
