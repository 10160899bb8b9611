"""Files that hold customers' words, which only their owner may read."""

import os
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

from filelock import FileLock, Timeout

SCRATCH, IN_USE = "scratch", "in use"
# Files that wait in the console to be imported.
UPLOADS = "uploads"
OF_OTHERS = 0o077


def make_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def keep_private(path: Path) -> None:
    """A file that is missing, a device or another user's is left as it is."""
    with suppress(FileNotFoundError, PermissionError):
        if stat.S_ISREG(mode := path.stat().st_mode) and mode & OF_OTHERS:
            path.chmod(mode & ~OF_OTHERS)


def open_private(path: Path, encoding: str = "utf-8") -> TextIO:
    """To write. A file that was there becomes private too."""
    keep_private(path)
    created = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)
    return os.fdopen(created, "w", encoding=encoding, newline="")


def write_private(path: Path, text: str) -> None:
    with open_private(path) as file:
        file.write(text)


def replace_whole(path: Path, text: str) -> None:
    """A reader finds the old text or the new, even after a crash."""
    with open_private(partial := path.with_name(f".{path.name}.{os.getpid()}")) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)


@contextmanager
def scratch(home: Path) -> Iterator[Path]:
    """A folder for copies of the data. It is in the home, so that an erasure can sweep it."""
    root = make_folder(make_folder(home) / SCRATCH)
    with TemporaryDirectory(dir=root) as name, FileLock(Path(name) / IN_USE):
        yield Path(name)


def sweep_scratch(home: Path) -> None:
    """Delete what a process left that was killed."""
    for folder in home.glob(f"{SCRATCH}/*/"):
        with suppress(Timeout, FileNotFoundError):
            # One that is empty has only just been made, and is not locked yet.
            if any(each.name != IN_USE for each in folder.iterdir()):
                with FileLock(folder / IN_USE, blocking=False):
                    shutil.rmtree(folder)
