"""What an agent can add: a fact for now or for later, and a sale."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from knowledge.catalogue.names import name_words
from knowledge.facts.book import Book
from knowledge.facts.errors import VerdictError
from knowledge.facts.rulings import Ruling
from knowledge.facts.verdicts import MAX_NAME_CHARACTERS, checked_condition, value_meant
from knowledge.statements.records import PRICE, SALE, STANDARD, Origin
from knowledge.statements.values.dates import UNDATED_OFFER, offer_end, whole_day
from knowledge.statements.values.money import Money
from knowledge.statements.values.services import service_named
from knowledge.statements.values.types import Value, write_value
from knowledge.topics.findings import NoFact, Question, Reason, best_known
from knowledge.topics.registry import all_topics

PERCENT = re.compile(r"-?(\d{1,2}(?:\.\d\d?)?) ?%(?: off)?", re.I)
# As the sheet lists a variant or a service.
QUALIFIED = re.compile(r"(.*\S) \((.+)\)")
HOME = "home"
ENDS = re.compile(
    r"\b(?:(?:un)?till?|through|thru|ends?|expires?|today|tonight|this (?:week|month)\w*)\b.*", re.I
)


class Period(NamedTuple):
    starts: datetime | None = None
    ends: datetime | None = None


def period_of(
    since: str | None, until: str | None, book: Book, condition: str | None = None
) -> Period:
    """From the start of one of the account's days to the end of another, or between two times.

    An end that the `condition` names counts too.
    """
    starts = _moments(since, "--from", book.now, book)[0] if since else None
    ends = _moments(until, "--until", max(book.now, starts or book.now), book)[1] if until else None
    ends = ends or _end_in(condition or "", max(book.now, starts or book.now), book)
    if ends and ends <= max(book.now, starts or book.now):
        raise VerdictError(f"It would end on {ends:%d %B %Y}, which is before it starts.")
    return Period(starts, ends)


def addition(
    book: Book, topic_name: str, subject: str, text: str, condition: str | None, author: str
) -> tuple[Ruling, Question]:
    """The ruling, under the name that its subject already has, and the question that it answers."""
    topics = {name: topic for name, topic in all_topics().items() if topic.mentions}
    if not (topic := topics.get(topic_name.lower().replace("-", "_").replace(" ", "_"))):
        raise VerdictError(
            f"There is no topic {topic_name!r} to add to. Use: {', '.join(topics)}. "
            "For a saved answer, `dmdesk answers add`."
        )
    value = value_meant(topic.name, text, book.locale.currency)
    if isinstance(value, Money) and value.amount and not value.sign:
        raise VerdictError("The account has no currency yet. Give one, as in '12.50 GBP'.")
    name, variant, service = _checked(subject), "", STANDARD
    qualified = QUALIFIED.fullmatch(name)
    if "product" in topic.mentions:
        name, variant = _item(book, topic.name, name)
        question = Question(topic.name, name, variant or None)
    elif "service" in topic.mentions:
        name, service = (
            (qualified[1], service_named(qualified[2])) if qualified else (name, service)
        )
        name = "" if name.lower() == HOME else name
        if not name and isinstance(value, bool):
            raise VerdictError("Name the place, such as a country.")
        question = Question(topic.name, place=name or None, service=service)
    else:
        question = Question(topic.name, stockist=name)
    given = write_value(value), Origin.CONFIRMED, author, book.now, variant, service
    return Ruling(topic.name, name, *given, checked_condition(condition)), question


def for_a_time(ruling: Ruling, period: Period, was: Value | None) -> Ruling:
    """A lower price that ends is an offer."""
    value = all_topics()[ruling.topic].values.parse(ruling.value)
    is_lower = isinstance(value, Money) and isinstance(was, Money) and value.amount < was.amount
    is_offer = ruling.topic == PRICE and bool(period.ends) and is_lower
    starts = period.starts if period.starts and period.starts > ruling.made_at else None
    return replace(ruling, starts=starts, ends=period.ends, is_offer=is_offer)


def sale(
    book: Book, reduction: str, products: Sequence[str], period: Period, author: str
) -> list[Ruling]:
    """On these products or on all. 0% calls their sales off, and lasts as long as any would."""
    if not (percent := PERCENT.fullmatch(reduction.strip())):
        raise VerdictError(f"{reduction!r} is no reduction. Write it like 20%.")
    value = f"{Decimal(percent[1]):f}% off"
    begins = max(book.now, period.starts or book.now)
    others = (
        each.may_last for each in book.said(SALE) if each.may_last and not Decimal(percent[1])
    )
    ends = period.ends or max([begins + UNDATED_OFFER, *others])
    names = [_known_product(book, name) for name in products] or [""]
    return [
        Ruling(PRICE, name, value, Origin.SALE, author, book.now, starts=period.starts, ends=ends)
        for name in dict.fromkeys(names)
    ]


def _end_in(condition: str, after: datetime, book: Book) -> datetime | None:
    if not (found := ENDS.search(condition)):
        return None
    earliest, latest = offer_end(found[0], after, book.locale)
    if earliest == latest:
        return earliest
    if not re.match("(?:un)?til|expire", found[0], re.I):
        return None  # as in "through our website"
    raise VerdictError(f"{found[0]!r} names no one day on which this ends. Give its last day too.")


def _moments(text: str, option: str, after: datetime, book: Book) -> tuple[datetime, datetime]:
    if found := whole_day(text, after, book.locale):
        return found
    raise VerdictError(
        f'{option} {text!r} is not one day. Write it like 2026-12-07, "7 December" or Monday.'
    )


def _checked(subject: str) -> str:
    subject = " ".join(subject.split())
    if not name_words(subject) or len(subject) > MAX_NAME_CHARACTERS:
        raise VerdictError(
            f"A subject has a word in it, and at most {MAX_NAME_CHARACTERS} characters."
        )
    return subject


def _item(book: Book, topic: str, subject: str) -> tuple[str, str]:
    qualified = QUALIFIED.fullmatch(subject)
    is_a_name = (whole := book.catalogue.find(subject).sure) and whole.name == subject
    name, variant = qualified.groups() if qualified and not is_a_name else (subject, "")
    finding = book.look_up(Question(topic, name, variant or None))
    if isinstance(finding, NoFact) and finding.reason is Reason.AMBIGUOUS:
        raise VerdictError(
            f"{subject!r} may be any of: {', '.join(finding.options[:20])}. "
            'Give the whole name, with any variant in brackets, as in "Heron stool (large)".'
        )
    is_a_guess = isinstance(finding, NoFact) and finding.reason is Reason.LONGER_NAME
    if (fact := best_known(finding)) and fact.subject and not is_a_guess:
        return fact.subject, fact.variant or ""
    product = book.catalogue.find(name).sure
    return product.name if product else name, variant


def _known_product(book: Book, name: str) -> str:
    found = book.catalogue.find(name)
    if not found.sure:
        like = ", ".join(each.name for each in found.possible[:20])
        hint = f"It may be: {like}." if like else "`dmdesk facts` lists them."
        raise VerdictError(f"{name!r} is not one known product. {hint}")
    return found.sure.name
