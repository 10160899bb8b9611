"""Logging an error without its message, which may quote a customer or a token."""

import logging
import traceback
from pathlib import Path

from bot.desk.metrics import FAILURES

logger = logging.getLogger(__name__)

FRAMES_SHOWN = 3


def log_failure(part: str, error: Exception) -> None:
    frames = traceback.extract_tb(error.__traceback__)[-FRAMES_SHOWN:]
    places = " > ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in frames)
    logger.error(
        "The %s failed: %s at %s", part, type(error).__name__, places, extra={"part": part}
    )
    FAILURES.labels(part).inc()
