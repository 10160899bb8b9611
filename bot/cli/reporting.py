"""Progress and errors, on standard error."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bot.home.bundle import OWN_PACKAGES
from bot.home.errors import EXPECTED_ERRORS


def show_progress(*, as_service: bool = False) -> None:
    """Log our own progress, and only the warnings of libraries. A service's log file is JSON."""
    layout = "%(asctime)s %(levelname)s %(message)s" if as_service else "%(message)s"
    logging.basicConfig(level=logging.WARNING, format=layout, force=True)
    if as_service and not sys.stderr.isatty():
        from pythonjsonlogger.json import JsonFormatter

        names = {"levelname": "level", "name": "logger"}
        formatter = JsonFormatter([*names, "message"], rename_fields=names, timestamp="time")
        logging.getLogger().handlers[0].setFormatter(formatter)
    for package in OWN_PACKAGES:
        logging.getLogger(package).setLevel(logging.INFO)


@contextmanager
def reported_errors() -> Iterator[None]:
    """End with a message and status 1 on any error that the user can put right."""
    try:
        yield
    except EXPECTED_ERRORS as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
