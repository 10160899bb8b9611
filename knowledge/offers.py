"""Which statements are promotions, and when each ends."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import SU, relativedelta

from knowledge.readings import DOUBT, SURE, View
from knowledge.records import Statement
from knowledge.values import MONEY
from knowledge.words import SENTENCE_END
from qa_model import prompts
from qa_model.records import Reader, Reading

UNSTATED_LENGTH = timedelta(days=3)
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    r"sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"(?:[12]\d|3[01]|0?[1-9])(?:st|nd|rd|th)?"
DATE = re.compile(rf"\b(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}\.? {_DAY})\b", re.I)
_UNTIL = r"(?:(?<=until )|(?<=till )|(?<=til )|(?<=ends )|(?<=thru ))"
WEEKDAY = re.compile(
    r"(?<!black )(?<!cyber )\b(?:mon|tues|wednes|thurs|fri|satur|sun)day\b|"
    rf"{_UNTIL}(?:mon|tues?|weds?|thu|thurs?|fri|sat|sun)\b",
    re.I,
)
IN_FIGURES = re.compile(r"\b(\d\d?)/(\d\d?)\b|\bthe (\d\d?)(?:st|nd|rd|th)\b", re.I)
HOURS = re.compile(r"\b(?:for(?: the next)?|next) (\d\d?) ?(?:hours?|hrs?)\b", re.I)
STARTING = re.compile(r"\b(?:from|as of|start(?:s|ing)|begins) (?:on )?((?:\w+ ?){1,3})", re.I)
PHRASES = (
    (r"\b(?:today|tonight|midnight)\b", relativedelta()),
    (r"\btomorrow\b|\b24 ?h", relativedelta(days=1)),
    (r"\bweekend\b|\b(?:this|all|of the) week\b", relativedelta(weekday=SU)),
    (r"\b(?:this|all|of the) month\b", relativedelta(day=31)),
)
# A backstop, for a promotion that the reader takes for a regular price.
OFFER_WORDS = re.compile(
    r"\b(?:(?<!for )sale|promo\b|on (?:offer|special)|% off|today only|only until|limited time|"
    r"black friday|cyber monday|(?:launch|introductory|pre-?order) (?:price|offer))",
    re.I,
)
# The type check on the reader's span: an offer has some limit or some other price beside it.
TIME_WORDS = re.compile(
    r"\b(?:until|(?<!the )till?|end\w*|today|tonight|tomorrow|week\w*|(?:this|all) \w+|next|"
    r"hours|days?|(?:stocks?|they|supplies|it) lasts?|normally|usually|offer|deal|special|off|"
    rf"discount\w*|reduced|(?:through|thru) (?:the )?(?:\d|{_MONTH}|\w+day|(?-i:[A-Z]))\w*)\b",
    re.I,
)
ENDING = re.compile(
    r"\b(?:until|till?|through|thru|end(?:s|ing)?|finishes|today|tonight|this)\b[^.!?]*", re.I
)
LASTING = re.compile(
    r"\b(?:(?:went|gone|going|put (?:\w+ ){1,2}?) ?up|increased?|changed|new (?:price|rate)|"
    r"permanent\w*|for good|from now on)\b",
    re.I,
)
A_DEADLINE = re.compile(r"\b(?:until|(?<!the )till?|ends|ending)\b", re.I)
OVER_WORDS = re.compile(
    r"(?:\bended|finished|is over|'s over|back (?:up )?to|(?:no|not a|n't a) (?:sale|promo\w*))\b",
    re.I,
)


def read_offers(reader: Reader, statements: Sequence[Statement]) -> list[Statement]:
    """The same statements, with an end on those that are promotions."""
    asked = [(prompts.OFFER.format(value=s.span), View(s.passage).context) for s in statements]
    return [_with_end(*pair) for pair in zip(statements, reader.read(asked), strict=True)]


def _with_end(statement: Statement, reading: Reading) -> Statement:
    reply = statement.passage.reply
    named = bool(OFFER_WORDS.search(reply) and not OVER_WORDS.search(reply))
    is_limited = (A_DEADLINE if LASTING.search(reply) else TIME_WORDS).search(reply)
    could_be = View(statement.passage).by_brand(reading) and (named or is_limited)
    probability = reading.probability if could_be else 0
    if probability < DOUBT and not (named and len(MONEY.findall(reply)) == 1):
        return statement
    # Taking a new regular price for an offer would, once it "ended", bring the old price back.
    if statement.said_at is None or not (named or probability >= SURE):
        return replace(statement, sure=False)
    wording = reading.text if probability >= DOUBT else ""
    return replace(statement, offer_ends=offer_end(wording, reply, statement.said_at))


def offer_end(wording: str, reply: str, said_at: datetime) -> datetime:
    """The last moment of an offer, from the reader's `wording` for it or else the whole reply."""
    if hours := HOURS.search(reply):
        return said_at + timedelta(hours=int(hours[1]))
    for text in (wording, " ".join(ENDING.findall(reply))):
        if day := _last_day(text, said_at):
            return datetime.combine(day.date(), time.max, UTC)
    return said_at + UNSTATED_LENGTH


def is_ahead(said: Statement, now: datetime) -> bool:
    """Whether a value is announced for a day that has not come, as in "£30 from 1 May"."""
    sentences = (s for s in SENTENCE_END.split(said.passage.reply) if said.span in s)
    starts = [text for sentence in sentences for text in STARTING.findall(sentence)]
    if said.said_at is None or isinstance(said.value, bool):
        return False
    days = (_first_day(text, said.said_at) for text in starts)
    return any(day and day.date() > now.date() for day in days)


def _first_day(text: str, said_at: datetime) -> datetime | None:
    if re.match(r"next (?:week|month)", text, re.I):
        step = relativedelta(weeks=1) if "week" in text else relativedelta(months=1, day=1)
        return said_at + step
    return _last_day(re.split(r" (?:to|until|till?)\b", text)[0], said_at)


def _next_day_with(figures: re.Match[str], said_at: datetime) -> datetime | None:
    """The first day in the two months to come that is "the 11th", or "11/03" in either order."""
    numbers = sorted(int(each) for each in figures.groups() if each)
    days = (said_at + timedelta(days=ahead) for ahead in range(62))
    return next((day for day in days if numbers in ([day.day], sorted([day.day, day.month]))), None)


def _last_day(text: str, said_at: datetime) -> datetime | None:
    if named := DATE.findall(text) or [day[:3] for day in WEEKDAY.findall(text)]:
        try:
            day = parser.parse(named[-1], default=said_at)
        except parser.ParserError:
            return None
        # With no year, "2 January" said in December is next year's.
        return day + relativedelta(years=int(day < said_at - timedelta(days=180)))
    if figures := IN_FIGURES.search(text):
        return _next_day_with(figures, said_at)
    return next((said_at + step for cue, step in PHRASES if re.search(cue, text, re.I)), None)
