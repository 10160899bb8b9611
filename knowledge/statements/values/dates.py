"""When an offer ends or a price starts, from the words that the reader found for it.

Words seldom fix one day, so each gives the earliest and the latest moment that they can mean.
Between the two, a fact is in doubt.
"""

import calendar
import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from knowledge.statements.locale import Locale
from knowledge.words import NUMBER_WORDS

DAY = timedelta(days=1)
UNDATED_OFFER = timedelta(days=3)
# An end that is named but not understood is taken to come within this.
LONGEST_OFFER = timedelta(days=31)
# A date with no year may lie this far before the reply that names it.
LOOKING_BACK = timedelta(days=45)
MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
WEEKDAY = r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|sday|nesday|r|rs|rsday|urday|day)?\b"
_NTH = r"\d\d?(?:st|nd|rd|th)?"
DATE = re.compile(
    rf"\b(?:{_NTH} ?(?:of )?(?:{MONTH})|(?:{MONTH})\.? (?:the )?{_NTH})\b(?:,? 20\d\d)?"
    r"|\b\d{4}-\d\d-\d\d\b|\b\d\d?[/.]\d\d?(?:[/.]\d{2,4})?\b(?! ?[ap]m)"
)
# "June 20-25", of which the last day counts.
DAYS_OF_A_MONTH = re.compile(
    rf"\b({MONTH})\.? {_NTH} ?(?:-|–|to) ?({_NTH})\b(?! ?(?:{MONTH}|[ap]m))"
)
COUNTS = NUMBER_WORDS | {"a": "1", "an": "1", "one": "1"}
COUNTED = re.compile(rf"\b(\d{{1,3}}|{'|'.join(COUNTS)})(?: more)? ?(day|week|wk|hour|hr|h)s?\b")
CLOCK = re.compile(r"\b(\d\d?)(?:[:.]([0-5]\d))? ?([ap])m\b|\b(?:noon|midday)\b")
FEASTS = {"(?:christmas|xmas) eve": (12, 24), "new year['’]?s? eve|nye": (12, 31)}
FEASTS |= {"christmas|xmas": (12, 25), "new years?": (1, 1), "halloween": (10, 31)}
COUNTED_FROM_THANKSGIVING = {"black friday": 1, "cyber monday": 4}


class Days(NamedTuple):
    first: date
    last: date


class Window(NamedTuple):
    """`latest` is None where the words set no bound."""

    earliest: datetime
    latest: datetime | None


def offer_end(words: str | None, said_at: datetime, locale: Locale) -> Window:
    if not words:
        return Window(said_at + UNDATED_OFFER, said_at + UNDATED_OFFER)
    words, today = words.lower(), locale.day_of(said_at)
    days = _days(words, today, locale)
    if moment := _moment(words, said_at, days, locale):
        return Window(moment, moment)
    if not days:
        return Window(said_at + UNDATED_OFFER, said_at + LONGEST_OFFER)
    # "Until February" may end as it begins; "this week" and "all February" last to their end.
    is_open = re.search(rf"\b(?:un)?till? (?:next \w+|{MONTH})\W*$|\bnext {WEEKDAY}|\bmid", words)
    ends = (_midnight(day + DAY, locale) - timedelta(seconds=1) for day in days)
    earliest, latest = ends
    return Window(earliest if is_open else latest, latest)


def price_start(words: str | None, said_at: datetime, locale: Locale) -> Window:
    words, today = (words or "").lower(), locale.day_of(said_at)
    if not (days := _days(words, today + DAY * bool(re.search(WEEKDAY, words)), locale)):
        return Window(said_at + timedelta.resolution, None)
    first, last = days
    if re.search(r"\bafter\b", words):
        first = last = last + DAY
    elif re.search(r"\b(?:un)?till?\b|\bend\b|\bthr(?:u|ough)\b|\bbefore\b", words):
        last += DAY
    elif re.search(r"\b(?:from|as of|starting)\b", words) and not re.search(r"next|mid", words):
        last = first
    return Window(max(said_at, _midnight(first, locale)), _midnight(last, locale))


def whole_day(words: str, after: datetime, locale: Locale) -> tuple[datetime, datetime] | None:
    """The first and last moment of the one day that an agent names. A time is both."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d.*", words := words.strip()):
        with suppress(ValueError):
            return (moment := locale.placed(datetime.fromisoformat(words))), moment
        return None
    days = _days(words.lower(), locale.day_of(after), locale)
    is_unclear = re.search(r"\d[/.]\d", words) or CLOCK.search(words.lower())
    if not days or days.first != days.last or is_unclear:
        return None
    return _midnight(days.last, locale), _midnight(days.last + DAY, locale) - timedelta(seconds=1)


def _moment(words: str, said_at: datetime, days: Days | None, locale: Locale) -> datetime | None:
    """The end that is named to the hour, as in "for 2 hours" and "until 5pm on Friday"."""
    if (counted := COUNTED.search(words)) and counted[2][0] == "h":
        return said_at + timedelta(hours=int(COUNTS.get(counted[1], counted[1])))
    if not (clocks := list(CLOCK.finditer(words))):
        return None
    hour, minute, half = clocks[-1].groups()
    # "12am on Sunday" is said of the midnight that ends it.
    hours = int(hour or 12) % 12 + 12 * (half != "a") or 24
    day = days.last if days else locale.day_of(said_at)
    return _midnight(day, locale) + timedelta(hours=hours, minutes=int(minute or 0))


def _days(words: str, today: date, locale: Locale) -> Days | None:
    """The day or the period that the words name, the last if they name two."""
    if dates := DATE.findall(DAYS_OF_A_MONTH.sub(r"\1 \2", words)):
        day = _parse(dates[-1], today, locale)
        return Days(day, day) if day else None
    if nth := re.findall(r"\b(\d\d?)(?:st|nd|rd|th)\b", words):
        coming = (today + DAY * ahead for ahead in range(62))
        return next((Days(day, day) for day in coming if day.day == int(nth[-1])), None)
    if day := _feast(words, today):
        return Days(day, day + 3 * DAY if "week" in words else day)
    if weekdays := re.findall(WEEKDAY, words):
        wanted = [name.lower() for name in calendar.day_abbr].index(weekdays[-1])
        day = today + DAY * ((wanted - today.weekday()) % 7)
        return Days(day, day + 7 * DAY if "next" in words else day)
    if not (period := _period(words, today, locale)):
        return None
    if re.search(r"\bend\b", words):
        return Days(period.last, period.last)
    return Days(period.first, period.first) if re.search(r"\bstart\b|beginning", words) else period


def _period(words: str, today: date, locale: Locale) -> Days | None:
    is_next = bool(re.search(r"\bnext\b", words))
    if counted := COUNTED.search(words):
        hours = int(COUNTS.get(counted[1], counted[1])) * {"h": 1, "d": 24, "w": 168}[counted[2][0]]
        return Days(*[today + DAY * ((hours + 12) // 24)] * 2)
    if re.search(r"\b(?:tomorrow|tmrw?|tomoz|2moro)\b", words):
        return Days(today + DAY, today + DAY)
    if re.search(r"\b(?:today|2day|tonight|tonite|midnight)\b", words):
        return Days(today, today)
    if months := re.findall(rf"\b(?:{MONTH})\b", words):
        day = _parse(f"28 {months[-1]}", today, locale)
        return _month(day) if day else None
    if re.search(r"\b(?:week|wk)(?:end|nd)?\b", words):
        sunday = today + DAY * (6 - today.weekday() + 7 * is_next)
        return Days(sunday - DAY * (1 if re.search(r"(?:week|wk)e?nd", words) else 6), sunday)
    if re.search(r"\bmonth\b", words):
        return _month(_month(today).last + DAY if is_next else today)
    if re.search(r"\byear\b", words):
        return Days(date(today.year + is_next, 1, 1), date(today.year + is_next, 12, 31))
    return None


def _feast(words: str, today: date) -> date | None:
    for name, (month, day) in FEASTS.items():
        if re.search(rf"\b(?:{name})\b", words):
            return date(today.year + (date(today.year, month, day) < today), month, day)
    first = date(today.year, 11, 1)
    thanksgiving = first + DAY * ((calendar.THURSDAY - first.weekday()) % 7 + 21)
    named = (days for name, days in COUNTED_FROM_THANKSGIVING.items() if name in words)
    return next((thanksgiving + DAY * days for days in named), None)


def _parse(words: str, today: date, locale: Locale) -> date | None:
    import dateparser  # it takes half a second, and most commands meet no date

    order = "YMD" if re.match(r"\d{4}-", words) else "MDY" if locale.puts_month_first else "DMY"
    # A figure above 12 is the day, whatever the account's habit.
    if (pair := re.match(r"(\d\d?)[/.](\d\d?)", words)) and max(map(int, pair.groups())) > 12:
        order = "DMY" if int(pair[1]) > 12 else "MDY"
    parsed = dateparser.parse(
        words.replace(".", "/") if words[0].isdigit() else words,
        languages=["en"],
        settings={
            "RELATIVE_BASE": datetime.combine(today - LOOKING_BACK, time(12)),
            "PREFER_DATES_FROM": "future",
            "DATE_ORDER": order,
        },
    )
    # An impossible day, as in "June 31", comes back as a year.
    return parsed.date() if parsed and parsed.year <= today.year + 2 else None


def _month(day: date) -> Days:
    return Days(day.replace(day=1), day.replace(day=calendar.monthrange(day.year, day.month)[1]))


def _midnight(day: date, locale: Locale) -> datetime:
    return datetime.combine(day, time(), locale.zone)
