"""The types of value that a topic can have."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from knowledge.statements.values.durations import Duration, duration_at, parse_duration
from knowledge.statements.values.money import FREE, Money, money_at, parse_money


@dataclass(frozen=True)
class Wording:
    """A value that is sent as it stands."""

    text: str


Value = Money | Duration | Wording | bool
NO_CHARGE = re.compile(r"\bfree\b|\bno (?:charge|cost|fee)\b|\bnothing\b|\bon us\b", re.I)


@dataclass(frozen=True)
class Span:
    """Words that the reader took for a value, and the chance of each of its marks on them."""

    context: str
    start: int
    end: int
    chances: Mapping[str, float]

    @property
    def text(self) -> str:
        return self.context[self.start : self.end]

    def chance(self, mark: str) -> float:
        return self.chances.get(mark, 0.0)


@dataclass(frozen=True)
class ValueType:
    """`read` takes a span of a reply, and `parse` a text that is nothing but the value."""

    read: Callable[[Span], Value | None]
    parse: Callable[[str], Value | None]
    example: str


def write_value(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else value.text


def _amount(span: Span) -> Money | None:
    money = money_at(span.context, span.start, span.end)
    return money if money and money.amount else None


def _cost(span: Span) -> Money | None:
    return _amount(span) or (FREE if NO_CHARGE.search(span.text) else None)


AMOUNT = ValueType(_amount, parse_money, "an amount, such as 12.50")
COST = ValueType(
    _cost, lambda text: FREE if text.lower() == "free" else parse_money(text), AMOUNT.example
)
DURATION = ValueType(
    lambda span: duration_at(span.context, span.start, span.end),
    parse_duration,
    'a time, such as "3-5 days"',
)
YES_OR_NO = ValueType(
    lambda span: span.chance("yes") > span.chance("no"),
    lambda text: {"yes": True, "no": False}.get(text.lower()),
    "yes or no",
)
WORDING = ValueType(lambda _: None, lambda text: Wording(text) if text else None, "its wording")
