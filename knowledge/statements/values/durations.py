"""How long a delivery takes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from knowledge.words import NUMBER_WORDS

_COUNT = rf"(?:\d{{1,3}}(?:\.5)?|an?|one|(?:a )?couple(?: of)?|(?:a )?few|{'|'.join(NUMBER_WORDS)})"
_WORKING = r"(?:(?P<{}>working|business|work|biz|wkg|wrking) ?)?"
UNITS = {
    "day": r"days?|dys|d|(?P<weekdays>weekdays?|wd|bd)",
    "week": r"weeks?|wks?",
    "hour": r"hours?|hrs?|h",
    "fortnight": "fortnight",
    "month": r"months?",
}
DURATION = re.compile(
    r"(?:\b(?:about|around|roughly|up to|under|within|between|(?P<least>from|at least)) )?"
    rf"\b(?:(?P<count>{_COUNT}(?:(?: ?(?:-|–|—|/|to|or|and|,) ?| ){_COUNT})?)"
    rf"(?:(?<=\d)[ -]?|[ -]){_WORKING.format('working')}"
    rf"(?:{'|'.join(f'(?P<{unit}>{wording})' for unit, wording in UNITS.items())})"
    rf"(?P<more> or (?:two|2))?"
    rf"|(?P<soon>next|same)[ -]?{_WORKING.format('works')}day|(?P<night>overnight))\b",
    re.I,
)

# What stands beside a time that is only part of one: "5 days to 2 weeks", "half an hour".
_JOINED = r"(?:-|–|—| to )"
GOES_ON = re.compile(rf"{_JOINED}{DURATION.pattern}| and a half", re.I)
LEADS_UP = re.compile(rf"(?:\b(?:day|week|wk|hour|hr)s?{_JOINED}|\bhalf )$", re.I)


@dataclass(frozen=True)
class Duration:
    """Working days are another `unit` than days."""

    numbers: tuple[str, ...]
    unit: str
    text: str = field(compare=False)
    is_least: bool = False


def durations_in(text: str) -> Iterator[tuple[Duration, int, int]]:
    for found in DURATION.finditer(text):
        counted = f"{found['count'] or found['soon'] or 'next'} {found['more'] or ''}".lower()
        parts = re.findall(r"[\d.]+|couple|few|next|same|[a-z]+", counted)
        if len(parts) > 1 and parts[1] in ("couple", "few"):
            parts = parts[1:2]
        spelt = NUMBER_WORDS | {"a": "1", "an": "1", "one": "1", "couple": "2"}
        numbers = tuple(spelt.get(p, p) for p in parts if p not in ("to", "or", "and"))
        unit = next((name for name in UNITS if found[name]), "day")
        is_working = found["working"] or found["works"] or found["weekdays"]
        unit = "working " * bool(is_working) + unit
        yield Duration(numbers, unit, found[0].lower(), bool(found["least"])), *found.span()


def duration_at(text: str, start: int, end: int) -> Duration | None:
    """The one time that a span touches, whole."""
    touched = [each for each in durations_in(text) if each[1] < end and each[2] > start]
    if len(touched) != 1:
        return None
    duration, first, last = touched[0]
    return None if LEADS_UP.search(text[:first]) or GOES_ON.match(text, last) else duration


def parse_duration(text: str) -> Duration | None:
    return duration_at(text, 0, len(text)) if DURATION.fullmatch(text) else None
