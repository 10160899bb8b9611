"""Starting the Rasa process, talking to it and stopping it."""

import json
import re
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock, Timer
from typing import IO, Any

from bot.dialogue.router import Move, RouterError
from bot.dialogue.turn import DialogueState
from bot.errors import UserError
from bot.sidecar.environment import RasaEnvironment

HOST = Path(__file__).with_name("host.py")
# Rasa itself gives up on an action after five minutes.
PATIENCE_SECONDS = 330


class Sidecar:
    """A running Rasa. Safe to share between threads, which take turns."""

    def __init__(self, process: "subprocess.Popen[str]", errors: IO[str]) -> None:
        self._process = process
        self._errors = errors
        self._lock = Lock()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def load(self, model: Path, action_endpoint: Mapping[str, Any]) -> None:
        """Load the model and wait until Rasa is ready."""
        try:
            self._call({"model": str(model), "action_endpoint": action_endpoint})
        except RouterError as error:
            self._errors.seek(0)
            raise UserError(f"Rasa did not start:\n{self._errors.read()[-2000:]}") from error

    def classify(self, text: str) -> tuple[str, float]:
        reply = self._call({"text": _as_text(text)})
        return reply["intent"], reply["confidence"]

    def route(self, text: str, state: DialogueState, metadata: Mapping[str, Any]) -> Move:
        return Move(**self._call({"text": _as_text(text), "slots": state, "metadata": metadata}))

    def _call(self, request: Mapping[str, Any]) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        if not self.alive:
            raise RouterError("Rasa is not running")
        with self._lock, suppress(OSError):
            line, deadline = "", Timer(PATIENCE_SECONDS, self._process.kill)
            deadline.daemon = True
            deadline.start()
            try:
                print(json.dumps(request), file=requests, flush=True)
                line = replies.readline() if replies else ""
            finally:
                deadline.cancel()
            if line and "error" not in (reply := json.loads(line)):
                return reply
            if line:
                raise RouterError(f"Rasa raised {reply['error']}")
        raise RouterError("Rasa is not running")


@contextmanager
def start_sidecar(rasa: RasaEnvironment) -> Iterator[Sidecar]:
    with TemporaryFile("w+") as errors:
        process = subprocess.Popen(
            [rasa.python, HOST],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            cwd=rasa.folder,
            env=rasa.variables(),
            start_new_session=True,  # Ctrl-C is for the app, which may have a turn to finish
        )
        try:
            yield Sidecar(process, errors)
        finally:
            process.kill()
            with suppress(OSError):
                process.communicate()


def _as_text(text: str) -> str:
    """Rasa takes "/name" as a command, or as that intent at full confidence."""
    return re.sub(r"^[\s/]+", "", text) or "?"
