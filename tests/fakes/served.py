"""`dmdesk serve` as a process, with the real Rasa and reader."""

import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from tests.commands import BIN, environment
from tests.fakes.loopback import HOST, eventually, free_port

# Long enough to install and train Rasa.
START_SECONDS = 900


class Served:
    """It keeps its port and its log when it is started again."""

    def __init__(
        self,
        home: Path,
        log: Path,
        variables: dict[str, str],
        *options: str,
        program: Path = BIN / "dmdesk",
    ) -> None:
        self._program, self._options = program, options
        self.log, self._port = log, free_port()
        self.url = f"http://{HOST}:{self._port}"
        given = environment(home, **variables).items()
        self._variables = {k: v for k, v in given if not k.lower().endswith("_proxy")}
        self._http = httpx.Client(base_url=self.url, trust_env=False, timeout=60)
        self.start()

    def start(self) -> None:
        command = [self._program, "serve", "--port", str(self._port), *self._options]
        with self.log.open("a") as output:
            self.process = subprocess.Popen(
                command, env=self._variables, stdout=output, stderr=output
            )

    def is_ready(self) -> bool:
        assert self.process.poll() is None, self.log.read_text()[-3000:]
        with suppress(httpx.TransportError):
            return self._http.get("/readyz").status_code == 200
        return False

    def wait_until_ready(self) -> None:
        eventually(self.is_ready, START_SECONDS, pause=0.1)

    def children(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)

    def close(self) -> None:
        self._http.close()
        self.process.terminate()
        self.process.wait()


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True
