"""Starting the Rasa process, talking to it and stopping it."""

import json
import re
import select
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from threading import Lock
from typing import Any

from bot.dialogue.routing.router import Move, RouterError
from bot.dialogue.turn import DialogueState
from bot.home.errors import UserError
from bot.sidecar.environment import RasaEnvironment
from qa_model.reading.remembering import Remembered

STARTS = 5
PATIENCE_SECONDS = 330
# From Rasa's call of an action, in rasa-sdk's form, to its result.
Act = Callable[[dict[str, Any]], dict[str, Any]]


class Sidecar:
    """Rasa. Safe to share between threads, which take turns, and can be started again."""

    def __init__(self, rasa: RasaEnvironment) -> None:
        self._rasa = rasa
        self._process: subprocess.Popen[str] | None = None
        self._resources = ExitStack()
        self._is_loaded = False
        self._lock, self._turns = Lock(), count()
        self._classified = Remembered(self._classify)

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

    def load(self, model: Path, act: Act) -> None:
        """Load the model and wait until Rasa is ready. If it is killed meanwhile, start anew."""
        self._act = act
        for _ in range(STARTS):
            if self._exchange({"model": str(model)}):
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

    def classify(self, texts: Sequence[str]) -> list[Mapping[str, float]]:
        return self._classified(texts)

    def _classify(self, texts: Sequence[str]) -> list[Mapping[str, float]]:
        return list(self._call({"texts": [*map(_as_text, texts)]})["rankings"])

    def route(self, intent: str, state: DialogueState, metadata: Mapping[str, Any]) -> Move:
        """Actions run in the caller's thread, while Rasa is free for others."""
        turn = {"turn": next(self._turns)}
        reply = self._call(turn | {"intent": intent, "slots": state})
        while call := reply.get("call"):
            call["tracker"]["latest_message"]["metadata"] = metadata
            reply = self._call(turn | {"result": self._act(call)})
        return Move(**reply)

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
            line = ""
            with suppress(OSError):
                print(json.dumps(request), file=self._process.stdin, flush=True)
                (output := select.poll()).register(self._process.stdout)
                if output.poll(1000 * PATIENCE_SECONDS):
                    line = self._process.stdout.readline()
                else:
                    self._process.kill()
            if line.endswith("\n"):
                return line
            self._is_loaded = False
            return ""


def _as_text(text: str) -> str:
    """Rasa takes "/name" as a command, or as that intent at full confidence."""
    return re.sub(r"^[\s/]+", "", text) or "?"
