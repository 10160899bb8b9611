"""When the support team is at work."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ConfigDict, field_validator

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DASH = re.compile(r"\s*[-–]\s*")
SPAN = re.compile(rf"(\d\d?):([0-5]\d){DASH.pattern}(\d\d?):([0-5]\d)")
DAY = timedelta(days=1)


class Office(BaseModel):
    """`hours` maps days to spans, as in {"mon-fri": "09:00-12:30, 13:30-17:00"}."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    timezone: ZoneInfo
    hours: dict[str, str]
    closed: tuple[date, ...] = ()

    @field_validator("hours")
    @classmethod
    def _check(cls, hours: dict[str, str]) -> dict[str, str]:
        if not _shifts(hours):
            raise ValueError('name some hours, such as { mon-fri = "09:00-17:00" }')
        return hours

    def by_day(self) -> dict[str, str]:
        own = [(DAYS[n], spans) for days, spans in self.hours.items() for n in _weekdays(days)]
        return {day: ", ".join(spans for each, spans in own if each == day) for day, _ in own}

    def next_opening(self, now: datetime) -> datetime | None:
        """In the office's own time. None while it is open."""
        shifts = _shifts(self.hours)
        day = now.astimezone(self.timezone).date() - DAY  # yesterday's night shift may still run
        while True:
            midnight = datetime.combine(day, time(), self.timezone)
            for weekday, start, end in shifts if day not in self.closed else ():
                if weekday == day.weekday() and now < midnight + end:
                    return midnight + start if now < midnight + start else None
            day += DAY


def _shifts(hours: dict[str, str]) -> list[tuple[int, timedelta, timedelta]]:
    return sorted(
        (weekday, *_span(span))
        for days, spans in hours.items()
        for weekday in _weekdays(days)
        for span in spans.split(",")
    )


def _weekdays(days: str) -> list[int]:
    names = DASH.split(days.strip().lower())
    found = [n for name in names for n, day in enumerate(DAYS) if day.startswith(name) and name[2:]]
    if len(found) != len(names) or len(names) > 2:
        raise ValueError(f"{days!r} is not a day or a range of days, such as sat or mon-fri")
    return [(found[0] + step) % 7 for step in range((found[-1] - found[0]) % 7 + 1)]


def _span(span: str) -> tuple[timedelta, timedelta]:
    found = SPAN.fullmatch(span.strip())
    if not found or max(int(found[1]), int(found[3])) > 24:
        raise ValueError(f"{span!r} is not a span of 24-hour times, such as 09:00-17:30")
    start, end = (timedelta(hours=int(found[n]), minutes=int(found[n + 1])) for n in (1, 3))
    return start, end if start < end else end + DAY
