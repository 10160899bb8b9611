"""What kind of file a path is, and the errors of opening it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path

from ingest.records import ExportError

MAX_ZIP_BYTES = 20 * 2**30
OLD_EXCEL = b"\xd0\xcf\x11\xe0"  # also any workbook that has a password
OTHER_SPREADSHEETS = {".ods", ".numbers", ".xlsb"}
OTHER_SPREADSHEETS_MEMBERS = {"content.xml", "Index/Document.iwa", "xl/workbook.bin"}


class Format(Enum):
    TEXT = auto()
    WORKBOOK = auto()
    ARCHIVE = auto()


def format_of(path: Path) -> Format:
    """Go by the content where it tells, since people rename files."""
    suffix = path.suffix.lower()
    with reading(path):
        start = first_bytes(path, 4) if path.is_file() else b""
        members = _zip_members(path) if start in (b"PK\3\4", b"PK\5\6") else None
    if members and "xl/workbook.xml" in members:
        return Format.WORKBOOK
    other = suffix in OTHER_SPREADSHEETS or OTHER_SPREADSHEETS_MEMBERS & (members or set())
    if other or start == OLD_EXCEL:
        raise ExportError(
            f"{path} is a kind of spreadsheet that is not read (.xls, .xlsb, .ods, .numbers, or "
            "one with a password). Open it, and save or export it as .xlsx or CSV."
        )
    if members is not None or path.is_dir() or suffix in (".json", ".html"):
        return Format.ARCHIVE
    return Format.TEXT


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Explain what the file system or a ZIP file raises."""
    try:
        yield
    except OSError as error:
        raise ExportError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, UnicodeDecodeError) as error:
        raise ExportError(f"{path} is damaged or incomplete. Download or save it again.") from error
    except RuntimeError as error:
        raise ExportError(
            f"{path} has a password or an unusual compression. Unpack it and import the folder."
        ) from error


def _zip_members(path: Path) -> set[str]:
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise ExportError(f"{path} is over {MAX_ZIP_BYTES >> 30} GB. Export a shorter period.")
    with zipfile.ZipFile(path) as archive:
        return set(archive.namelist())
