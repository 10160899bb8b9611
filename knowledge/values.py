"""Typed values, and the check that a reading is one."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from price_parser import Price

from knowledge.words import NUMBER_WORDS

# "$" and "kr" are shared by several currencies, and stand for the account's own.
CURRENCIES = {
    "$": r"\$|dollars?|bucks?",
    "kr": r"kr|kronor|kroner",
    "GBP": r"£|gbp|quid|pounds?|sterling",
    "EUR": r"€|eur|euros?",
    "USD": r"us\$|usd",
    "CAD": r"ca?\$|cad",
    "AUD": r"au?\$|aud",
    "NZD": r"nz\$|nzd",
    "SGD": r"sg?\$|sgd",
    "HKD": r"hk\$|hkd",
    "BRL": r"r\$|brl",
    "INR": r"₹|rs\.?|inr|rupees?",
    "JPY": r"¥|jpy|yen",
    "ZAR": r"(?-i:R)(?=\d)|zar|rand",
    "NGN": r"₦|ngn|naira",
    "PHP": r"₱|php",
    "MYR": r"rm|myr",
    "PLN": r"zł|pln",
    **{code: code.lower() for code in ("CHF", "SEK", "NOK", "DKK", "AED", "MXN", "KES")},
}
SYMBOLS = {"GBP": "£", "EUR": "€", "INR": "₹", "JPY": "¥", "NGN": "₦", "PHP": "₱"}
SHARED_SIGNS = {"$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"}, "kr": {"SEK", "NOK", "DKK"}}

_SIGN = rf"(?<![^\W\d])(?:{'|'.join(reversed(CURRENCIES.values()))})(?![^\W\d])"
_AMOUNT = r"(?:\d{1,3}(?:[,.]\d{2,3})*[,.]\d{3}(?!\d)|\d+)(?:[.,]\d\d?(?!\d))?"
_HEDGE = r"(?:\b(?:from|starts? at|starting at|about|around|roughly|up to|under|between) )?"
CURRENCY = re.compile(_SIGN, re.I)
# One digit before a "p" more often counts people, as in a "2p tent".
SMALL_CHANGE = re.compile(r"(?<![\w.,$£€])(?:\d\dp|\d\d? ?(?:pence|cents?|¢))(?!\w)", re.I)
MONEY = re.compile(
    rf"(?:{_SIGN}|[$£€]) ?{_AMOUNT}(?: (?-i:[A-Z]{{2}}D)\b)?"
    rf"|(?<![\w.,])(?:\d{{1,3}}\s(?=\d{{3}}\b))?{_AMOUNT} ?{_SIGN}(?!\d)"
    rf"|{SMALL_CHANGE.pattern}",
    re.I,
)
FREE = re.compile(r"\bfree\b", re.I)
THRESHOLD = re.compile(rf"\b(?:over|above|spend) (?:{MONEY.pattern})", re.I)
_COUNT = rf"(?:\d{{1,3}}(?:\.5)?|an?|one|a couple of|a few|{'|'.join(NUMBER_WORDS)})"
DURATION = re.compile(
    rf"{_HEDGE}\b(?:{_COUNT}(?: ?(?:-|–|—|to|or|and) ?{_COUNT})?[ -]?"
    r"(?:(?:working|business|work|biz) )?(?:days?|weekdays?|weeks?|hours?|hrs?|fortnight|months?)"
    r"|(?:next|same)[ -](?:(?:working|business) )?day|overnight)\b",
    re.I,
)
LOWER_BOUND = re.compile(r"\b(?:from|start(?:s|ing)? at) $", re.I)
ROUGHLY = re.compile(
    r"\b(?:about|around|roughly|approx\w*\.?|(?:is|are|'s|'re|costs?|^) ?(up to)) $", re.I
)
HEDGE = re.compile(r"^(?:from|about|up to) ")
# An amount with one of these beside it is part of a larger number or of a range.
RUNS_ON = re.compile(r"k\b|\+(?! ?\w)|['\s]\d{3}\b|[-–—][$£€]?\d| to [$£€]\d")
RUNS_BACK = re.compile(r"\d[-–—']?$|between \S+ and $")


@dataclass(frozen=True)
class Money:
    """`text` is as the brand wrote it. Free shipping is an amount of 0 with no currency."""

    amount: Decimal
    currency: str | None = field(compare=False)
    text: str = field(compare=False)


@dataclass(frozen=True)
class Duration:
    numbers: tuple[str, ...]
    unit: str
    text: str = field(compare=False)


Value = Money | Duration | bool


def write_value(value: Value) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else value.text


def amount_in(text: str) -> Decimal | None:
    amount = Price.fromstring(text).amount
    return amount / 100 if amount and SMALL_CHANGE.search(text) else amount


def money_at(text: str, start: int, end: int) -> Money | None:
    """The one amount that a span touches, whole: a span that stops at "$9" of "$9.50" is $9.50."""
    found = _only_match(MONEY, text, start, end)
    amount = found and amount_in(found[0])
    if not found or amount is None:
        return None
    before = text[: found.start()]
    if RUNS_ON.match(text, found.end()) or RUNS_BACK.search(before):
        return None
    prefix = "from " if LOWER_BOUND.search(before) else ""
    if roughly := ROUGHLY.search(before):
        prefix = "up to " if roughly[1] else "about "
    return Money(amount, currency_in(found[0]), prefix + found[0])


def cost_at(text: str, start: int, end: int) -> Money | None:
    """An amount that is no threshold, or "free" where there is no threshold."""
    thresholds = [found.span() for found in THRESHOLD.finditer(text)]
    if FREE.fullmatch(text[start:end]):
        return None if thresholds else Money(Decimal(0), None, "free")
    return None if any(a < end <= b for a, b in thresholds) else money_at(text, start, end)


def threshold_at(text: str, start: int, end: int) -> Money | None:
    money = money_at(text, start, end)
    return money and replace(money, text=HEDGE.sub("", money.text))


def duration_at(text: str, start: int, end: int) -> Duration | None:
    if not (found := _only_match(DURATION, text, start, end)):
        return None
    parts = [NUMBER_WORDS.get(word, word) for word in re.findall(r"\d+|[a-z]+", found[0].lower())]
    numbers = tuple(part for part in parts if part.isdigit() or part in ("next", "same"))
    return Duration(numbers, parts[-1].removesuffix("s"), found[0].lower())


def write_money(amount: Decimal, currency: str) -> str:
    """An amount as an account with this currency would write it, with no ".00"."""
    figure = f"{amount:,.2f}".removesuffix(".00")
    sign = "$" if currency in ("$", *SHARED_SIGNS["$"]) else SYMBOLS.get(currency)
    return f"{sign}{figure}" if sign else f"{figure} {currency}"


def currency_in(text: str) -> str | None:
    """The currency that a text names, a code before a shared sign."""
    named = [
        code
        for sign in CURRENCY.findall(text)
        for code, pattern in CURRENCIES.items()
        if re.match(rf"(?:{pattern})0$", f"{sign}0", re.I)
    ]
    return min(named, key=SHARED_SIGNS.__contains__, default=None)


def is_own_currency(currency: str | None, own: str | None) -> bool:
    return None in (currency, own) or currency == own or own in SHARED_SIGNS.get(currency or "", ())


def may_be_one_currency(one: str | None, other: str | None) -> bool:
    return is_own_currency(one, other) or is_own_currency(other, one)


def _only_match(pattern: re.Pattern[str], text: str, start: int, end: int) -> re.Match[str] | None:
    touched = [m for m in pattern.finditer(text) if m.start() < end and m.end() > start]
    return touched[0] if len(touched) == 1 else None
