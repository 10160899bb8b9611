"""Amounts of money as people write them, and as the bot does."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache, lru_cache
from itertools import pairwise

from babel import Locale, localedata
from babel.core import get_global
from babel.numbers import get_currency_symbol, get_territory_currencies
from price_parser import Price

from knowledge.words import UNITS

# Signs that Babel has in no English locale. "$" and "kr" also stand for an account's currency
# where it is not known which dollar or crown that is.
OTHER_SIGNS = {"quid": "GBP", "buck": "USD", "zł": "PLN", "₵": "GHS", "฿": "THB", "৳": "BDT"}
OTHER_SIGNS |= {"c$": "CAD", "s$": "SGD"}
MULTIPLIERS = {"k": 3, "rb": 3, "grand": 3, "lakh": 5, "lac": 5, "m": 6, "mil": 6, "jt": 6}
MULTIPLIERS |= {"thousand": 3, "million": 6, "crore": 7, "cr": 7, "l": 5}
HEDGE = re.compile(r"^(?:from|about|up to) ")
SYMBOL = r"[$£¥€\u20a0-\u20bf฿৳]"
MEASURE = rf" ?(?:{'|'.join(UNITS)}|mg|w|gb|pcs|pk|pack)\b"
# A space parts thousands, unless what follows it is a size, as in "£9 250g".
NUMBER = (
    rf"(?:\d{{1,3}}(?:[ '’]\d{{3}}){{1,4}}(?![\d-]|{MEASURE})|\d+)(?:[.,]\d+)*|(?<![\w.])\.\d\d"
)
# "M" and "L" are sizes too. They multiply only a small figure, and "L" only rupees.
TIMES = (
    rf" ?(?:{'|'.join(word for word in MULTIPLIERS if word not in ('m', 'l'))})s?\b(?! total)"
    r"|(?<!\d{3})[ml]\b(?!['’])"
)
AMOUNT = re.compile(
    rf"(?:(?P<before>[A-Za-z]{{0,3}}{SYMBOL}|(?<![^\W\d])[^\W\d]{{1,4}}\.?) ?)??"
    rf"(?<!\d)(?<!\d,)(?P<number>{NUMBER})"
    rf"(?:€(?P<cents>\d\d)\b|(?P<times>{TIMES}))?"
    rf"(?= ?(?P<after>(?:{SYMBOL}|¢)(?! ?\d)|[^\W\d]+\b)|)",
    re.I,
)
FIGURE_GOES_ON = re.compile(r"(?:[.,€]?\d)*(?:[kpc]\b)?")
SMALL_CHANGE = ("p", "pence", "c", "cent", "cents", "¢")


@dataclass(frozen=True)
class Money:
    """`sign` is the currency as it was written, if it was. Free shipping is an amount of 0."""

    amount: Decimal
    sign: str | None = field(compare=False)
    text: str = field(compare=False)
    hedge: str = ""


FREE = Money(Decimal(0), None, "free")


def amounts_in(text: str) -> Iterator[tuple[Money, int, int]]:
    """Every number, whole, with any currency sign beside it, and where the two stand."""
    for found in AMOUNT.finditer(text):
        sign, start = _sign_before(found)
        amount, end = _amount(found, sign)
        if amount is None:
            continue
        sign = "€" if found["cents"] else sign
        after = found["after"] or ""
        if after.lower() in SMALL_CHANGE and amount == int(amount) < 100 and not sign:
            amount, end = amount / 100, found.end("after")
        elif len(after) > 1 - (not after.isalpha()) and currencies_of(after):
            is_news = not sign or currencies_of(after) < currencies_of(sign)
            end, sign = (found.end("after"), after) if is_news else (end, sign)
        yield Money(amount, sign, text[start:end]), start, end


@lru_cache(maxsize=4)
def _all_amounts(text: str) -> tuple[tuple[Money, int, int], ...]:
    """A reply's are asked for once for each of its values."""
    return tuple(amounts_in(text))


def money_at(text: str, start: int, end: int) -> Money | None:
    """The one amount that a span touches, whole: a span that stops at "$9" of "$9.50" is $9.50.

    One end of a range such as "$20-30" is none. Nor is "$5" in "$5 100" or "$5 k", which may or
    may not go on.
    """
    amounts = _all_amounts(text)
    touched = [each for each in amounts if each[1] < end and each[2] > start]
    if len(touched) != 1:
        return None
    figure = FIGURE_GOES_ON.match(text, end)
    alone = amounts_in(text[touched[0][1] : figure.end() if figure else end])
    if any(money.amount != touched[0][0].amount for money, _, _ in alone):
        return None
    ranges = (pair for pair in pairwise(amounts) if touched[0] in pair and _is_a_range(text, *pair))
    return None if any(ranges) else touched[0][0]


def parse_money(text: str) -> Money | None:
    """The amount that all of `text` is, with any "from" before it."""
    hedge = found[0] if (found := HEDGE.match(text)) else ""
    money = money_at(text, 0, len(text))
    is_whole = money and hedge + money.text == text
    return Money(money.amount, money.sign, text, hedge) if money and is_whole else None


def write_money(amount: Decimal, currency: str | None) -> str:
    """An amount as an account with this currency would write it, with no ".00"."""
    figure = f"{amount:,.2f}".removesuffix(".00")
    symbols = (sign for sign in ("$", "€", "£", "₹", "¥", "₦", "₱") if is_own(sign, currency))
    if currency and (symbol := next(symbols, None)):
        return symbol + figure
    return f"{figure} {currency}" if currency else figure


def currencies_of(sign: str) -> frozenset[str]:
    """The currencies that a symbol, a code or a name may stand for."""
    signs, plain = _signs(), sign.rstrip(".")
    return signs.get(plain) or signs.get(plain.lower().removesuffix("s"), frozenset())


def is_own(sign: str | None, currency: str | None) -> bool:
    """Whether an amount may be in a currency. Either may be unknown, or a shared sign."""
    return not (sign and currency) or bool(currencies_of(sign) & currencies_of(currency))


def currency_of(country: str) -> str | None:
    return next(iter(get_territory_currencies(country)), None)


def _amount(found: re.Match[str], sign: str | None) -> tuple[Decimal | None, int]:
    """The figure, and where it ends."""
    number, times = found["number"], (found["times"] or "").strip().lower().removesuffix("s")
    if found["cents"]:
        whole = Price.fromstring(number).amount or 0
        return whole + Decimal(found["cents"]) / 100, found.end()
    if not times or (times == "l" and "INR" not in currencies_of(sign or "")):
        return Price.fromstring(number).amount, found.end("number")
    plain = re.sub(r",(?=\d{3})", "", number).replace(",", ".")
    figure = Price.fromstring(plain, decimal_separator=".").amount
    return figure and figure * 10 ** MULTIPLIERS[times], found.end()


def _sign_before(found: re.Match[str]) -> tuple[str | None, int]:
    """The sign before a figure if there is one, and where the amount starts."""
    before, start = found["before"] or "", found.start()
    if not currencies_of(before) and re.search(rf"{SYMBOL}$", before):
        before, start = before[-1], found.end("before") - 1  # a word ran into it: "only€30"
    # One letter is a sign only right before its figure.
    is_apart = len(before) == 1 and before.isalpha() and found.end("before") < found.start("number")
    if is_apart or not currencies_of(before):
        return None, found.start("number")
    code = re.search(r"\b([A-Za-z]{3}) $", found.string[max(0, start - 5) : start])
    if code and frozenset() < currencies_of(code[1]) < currencies_of(before):
        return code[1], start - len(code[0])
    return before, start


def _is_a_range(text: str, low: tuple[Money, int, int], high: tuple[Money, int, int]) -> bool:
    """As opposed to a price and a size, in either order: "£9-250g", "size 10-£45"."""
    (first, _, end), (second, start, stop) = low, high
    is_signed = first.sign or (second.sign and second.text[0].isdigit())
    is_joined = text[end:start] in ("-", "–", "—") and first.amount < second.amount
    return bool(is_joined and is_signed and not re.match(MEASURE, text[stop:], re.I))


@cache
def _signs() -> dict[str, frozenset[str]]:
    """Codes and single letters by their capitals, and the rest in lower case and the singular."""
    english, signs = Locale("en"), defaultdict[str, set[str]](set)
    # `localedata.exists` walks Babel's cache, which another thread may be adding to.
    known = set(localedata.locale_identifiers())
    for country in get_global("territory_currencies"):
        if not (code := currency_of(country)):
            continue
        locales = ["en", *known & {f"en_{country}"}]
        symbols = {get_currency_symbol(code, each).rstrip(".") for each in locales}
        name = english.currencies.get(code, code).split()[-1]
        signs[code].add(code)
        for sign in ({name} if name.isalpha() else set()) | (symbols - {code}):
            signs[sign if len(sign) == 1 else sign.lower().removesuffix("s")].add(code)
    for code in [sign for sign in signs if len(sign) == 3 and sign.isupper()]:
        if code not in ("ALL", "TOP", "TRY", "PEN", "CUP", "GEL", "MAD", "BOB", "SOS", "MOP"):
            signs[code.lower().removesuffix("s")].add(code)
    for sign, code in OTHER_SIGNS.items():
        signs[sign].add(code)
    signs["$"] |= signs["dollar"] | {"MXN"}
    for code in list(signs["$"]):
        signs[f"{code[:2].lower()}$"].add(code)
        signs[f"{code.lower()}$"].add(code)
    signs["buck"] |= signs["$"] | {"ZAR"}
    for word in ("real", "won", "mark", "sol", "som", "r"):
        signs.pop(word, None)
    signs["Rs"] = signs["rs"] = signs["RS"] = signs["rupee"]
    return {sign: frozenset(codes) for sign, codes in signs.items()}
