"""Finding the files of threads in Meta's archive. A ZIP is read in memory, never unpacked."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from ingest.files.formats import reading
from ingest.records import ExportError

MAX_MEMBERS = 500_000
MAX_THREAD_FILE_BYTES = 100 * 2**20
MAX_JSON_BYTES = 500 * 2**20

BOXES = "inbox|archived_threads|filtered_threads|message_requests|e2ee_cutover"
IN_A_BOX = re.compile(
    rf"(?:(?P<root>.*)/)?(?:{BOXES})/(?P<thread>[^/]+?)(?:/message_\d+[^/]*)?\.(?:json|html)", re.I
)
SHARD = re.compile(r"message_\d+.*\.(?:json|html)", re.I)
ASK_FOR_JSON = (
    "is Meta's HTML export, which is not read. Ask for it again: in Accounts Center, choose "
    "Your information and permissions, then Export (or Download) your information. "
    "Select Messages, and set Format to JSON."
)


class ThreadFile(NamedTuple):
    """`root` is the same for the files of one profile. `folder` is known for those in a box."""

    path: PurePosixPath
    root: str
    folder: str | None
    content: bytes


class _Member(NamedTuple):
    path: PurePosixPath
    at_top: bool
    size: int
    open: Callable[[], IO[bytes]]


def thread_files(path: Path) -> Iterator[ThreadFile]:
    """The JSON files that lie where threads do, in a ZIP, in a folder or by themselves."""
    with reading(path), ExitStack() as stack:
        if zipfile.is_zipfile(path):
            found = _zip_members(stack.enter_context(zipfile.ZipFile(path)))
        else:
            found = _files(path)
        members = list(islice(found, MAX_MEMBERS + 1))
        for member in _choose(members, path):
            with member.open() as file:
                content = file.read(member.size)
            box = IN_A_BOX.fullmatch(str(member.path))
            root, folder = (box["root"] or "", box["thread"]) if box else ("", None)
            yield ThreadFile(member.path, root, folder, content)


def _zip_members(archive: zipfile.ZipFile) -> Iterator[_Member]:
    for info in archive.infolist():
        path = PurePosixPath(info.filename.replace("\\", "/"))
        yield _Member(path, len(path.parts) == 1, info.file_size, partial(archive.open, info))


def _files(top: Path) -> Iterator[_Member]:
    top = top.resolve(strict=True)
    for file in top.rglob("*") if top.is_dir() else [top]:
        if file.is_file():
            path, at_top = PurePosixPath(file.as_posix()), top in (file, file.parent)
            yield _Member(path, at_top, file.stat().st_size, partial(io.FileIO, file))


def _choose(members: list[_Member], path: Path) -> list[_Member]:
    if len(members) > MAX_MEMBERS:
        raise ExportError(f"{path} holds over {MAX_MEMBERS:,} files. Export a shorter period.")
    placed = [member for member in members if _lies_where_threads_do(member)]
    chosen = [member for member in placed if member.path.suffix.lower() == ".json"]
    if not chosen and any(member.path.suffix.lower() == ".html" for member in placed):
        raise ExportError(f"{path} {ASK_FOR_JSON}")
    sizes = [member.size for member in chosen]
    if sum(sizes) > MAX_JSON_BYTES or max(sizes, default=0) > MAX_THREAD_FILE_BYTES:
        raise ExportError(
            f"{path} holds over {MAX_JSON_BYTES >> 20} MB of messages, or over "
            f"{MAX_THREAD_FILE_BYTES >> 20} MB in one file. Export a shorter period."
        )
    # By length first, so that message_10 follows message_9.
    return sorted(chosen, key=lambda m: (m.path.parent, len(m.path.name), m.path.name))


def _lies_where_threads_do(member: _Member) -> bool:
    name = member.path.name
    if name.startswith("._") or "__MACOSX" in member.path.parts:
        return False
    return bool(member.at_top or SHARD.fullmatch(name) or IN_A_BOX.fullmatch(str(member.path)))
