"""An account's currency and home country, worked out from its own passages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from babel.numbers import get_territory_currencies

from ingest.records import Passage
from knowledge.places import mentions
from knowledge.values import MONEY, currency_in, is_own_currency

SAMPLE = 2000
USUAL_HOME = {"GBP": "GB", "USD": "US", "CAD": "CA", "AUD": "AU", "NZD": "NZ", "INR": "IN"}


@dataclass(frozen=True)
class Profile:
    """Either is None where the history does not show it."""

    currency: str | None = None
    home: str | None = None


def learn_profile(passages: Sequence[Passage]) -> Profile:
    """The commonest currency, and of the countries that use it, the one named most by far."""
    priced = [passage for passage in passages if MONEY.search(passage.reply)][-SAMPLE:]
    signs = Counter(currency_in(found) for each in priced for found in MONEY.findall(each.reply))
    if not signs:
        return Profile()
    sign = signs.most_common(1)[0][0]
    if sign in USUAL_HOME:
        return Profile(sign, USUAL_HOME[sign])
    named = Counter(
        mention.place.country
        for each in passages[-SAMPLE:]
        for mention in mentions(f"{each.asked} {each.reply}", None)
        # A country named whole is mostly a destination abroad; its parts are named at home.
        if mention.place.country not in (None, mention.place.key)
    )
    ranked = [
        (country, count)
        for country, count in named.most_common()
        if country and (own := _currency_of(country)) and is_own_currency(sign, own)
    ]
    if ranked and ranked[0][1] >= max(2, 1.5 * sum(count for _, count in ranked[1:2])):
        return Profile(_currency_of(ranked[0][0]), ranked[0][0])
    return Profile(sign)


def _currency_of(country: str) -> str | None:
    return next(iter(get_territory_currencies(country)), None)
