"""Values from a webhook body, whatever type they came as."""

import hashlib
from datetime import UTC, datetime, timedelta
from typing import Any

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# As milliseconds this is 1973. Comments and the dashboard's test events count in seconds.
SMALLEST_MILLISECONDS = 10**11
LONGEST_ID = 512

Fields = dict[str, Any]


def as_id(value: object) -> str:
    """An id that is too long for a database's index is replaced by its digest."""
    text = as_text(value)
    return text if len(text.encode()) <= LONGEST_ID else hashlib.sha256(text.encode()).hexdigest()


def as_time(value: object) -> datetime | None:
    try:
        number = float(as_text(value))
        scale = 1000 if number < SMALLEST_MILLISECONDS else 1
        return EPOCH + timedelta(milliseconds=number * scale) if number > 0 else None
    except (ValueError, OverflowError):
        return None


def as_text(value: object) -> str:
    """Ids come as strings or numbers. Databases refuse lone surrogates and NUL."""
    if not isinstance(value, str | int | float):
        return ""
    return str(value).encode(errors="replace").decode().replace("\0", "")


def as_flag(value: object) -> bool:
    return value in (True, "true")


def as_object(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def as_objects(value: object) -> list[Fields]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
