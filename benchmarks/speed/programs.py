"""Running and timing dmdesk and its peers."""

import io
import json
import os
import subprocess
import sys
import tarfile
import venv
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.run import DMDESK
from bot.home.settings import load_environment
from ingest.cleaning.exchanges import pair_exchanges
from ingest.histories.export import read_export

PEERS = Path(__file__).with_name("peers.py")
RELEASE = "455837c"


@dataclass(frozen=True)
class Measure:
    """`ours` over `against`, if there is one, may be at most `target`, if there is one."""

    name: str
    unit: str
    ours: float
    against: float | None = None
    target: float | None = None

    @property
    def figure(self) -> float:
        return self.ours / (self.against or 1)


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_megabytes: float


def timed(*command: str | Path) -> Finished:
    started = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return Finished(output, perf_counter() - started, megabytes)


def dmdesk(home: Path, now: str, *arguments: str | Path, program: Path = DMDESK) -> Finished:
    return timed(program, "--home", home, "--now", now, *arguments)


def release() -> Path:
    """The last release's command. The first call installs it from git, and sets it up."""
    folder = load_environment().cache / f"release-{RELEASE}"
    if not (done := folder / "installed").exists():
        venv.create(folder, clear=True, with_pip=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=PEERS.parents[2])
        with TemporaryDirectory() as source, tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(source, filter="data")
            install = ["-m", "pip", "install", "-qc", f"{source}/constraints.txt", source]
            subprocess.run([folder / "bin/python", *install], stdout=sys.stderr, check=True)
            timed(folder / "bin/dmdesk", "--home", f"{source}/home", "doctor")
        done.touch()
    return folder / "bin/dmdesk"


def ask(home: Path, now: str, cases: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    (batch := home / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    return list(map(json.loads, dmdesk(home, now, "ask", "--batch", batch).output.splitlines()))


def haystack(history: Path, **job: object) -> Any:
    """Give Haystack the history's exchanges. Its environment is made on the first call."""
    folder = load_environment().cache / "peers"
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    install: list[str | Path] = [python, "-m", "pip", "install", "-qr", PEERS.with_suffix(".txt")]
    subprocess.run(install, stdout=sys.stderr, check=True)
    exchanges = pair_exchanges(read_export(history).messages)
    job["exchanges"] = [" ".join((*each.asked, *each.replies)) for each in exchanges]
    variables = os.environ | {"HAYSTACK_TELEMETRY_ENABLED": "False"}
    printed = subprocess.check_output(
        [python, PEERS], input=json.dumps(job), text=True, env=variables
    )
    return json.loads(printed.splitlines()[-1])
