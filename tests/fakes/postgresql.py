"""A real PostgreSQL server of our own, on a free loopback port."""

import os
import shutil
import signal
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from tests.fakes.loopback import HOST, eventually, free_port

HOW_TO_GET_IT = (
    "PostgreSQL's server is not installed. Get it with `apt install postgresql`, "
    "`brew install postgresql` or conda-forge's `postgresql`, and have `initdb` on the PATH."
)


def find_programs() -> Path | None:
    """Debian keeps them off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return found and Path(found).resolve().parent


@contextmanager
def postgresql_server(programs: Path, *, durable: bool = False) -> Iterator[Callable[[], str]]:
    """Yields a function that creates a database and returns its URL."""
    with TemporaryDirectory() as folder:
        options = {"cwd": folder, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # the server refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        setup = ["--username=dmdesk", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([programs / "initdb", *setup, "data"], check=True, **options)
        port, numbers = free_port(), count()
        address = f"postgresql://dmdesk@{HOST}:{port}"
        command = [programs / "postgres", "-D", "data", "-h", HOST, "-p", str(port), "-k", ""]

        def connect() -> psycopg.Connection | None:
            with suppress(psycopg.OperationalError):
                return psycopg.connect(f"{address}/postgres", autocommit=True)

        def create() -> str:
            name = f"desk_{next(numbers)}"
            with eventually(connect) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"{address}/{name}"

        with subprocess.Popen(command + ["-F"] * (not durable), **options) as server:
            try:
                yield create
            finally:
                server.send_signal(signal.SIGQUIT)
