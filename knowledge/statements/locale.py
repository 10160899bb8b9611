"""An account's currency, home country and time zone, and how its history shows them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from ingest.records import Passage
from knowledge.places.gazetteer import Place, load_gazetteer
from knowledge.places.resolving import places_in
from knowledge.statements.values.money import amounts_in, currencies_of, currency_of

SAMPLE = 2000
# A country is the home when its towns are named this much more often than the next one's.
LEAD = 1.5
# Where no town is named, these signs still say enough. Others stand for themselves.
USUAL = {"£": "GBP", "€": "EUR", "dollar": "$", "buck": "$", "quid": "GBP", "pound": "GBP"}


@dataclass(frozen=True)
class Locale:
    """Each is None where it is not known. `currency` may be a shared sign, such as "$"."""

    currency: str | None = None
    home: str | None = None
    timezone: str | None = None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone or "UTC")

    @property
    def puts_month_first(self) -> bool:
        return self.home in ("US", "PH") or (not self.home and self.currency in ("$", "USD"))

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def placed(self, moment: datetime) -> datetime:
        """A time with no zone is in the account's own."""
        return moment if moment.tzinfo else moment.replace(tzinfo=self.zone)

    def with_settings(self, chosen: "Locale") -> "Locale":
        """Another home brings its own time zone, unless that is chosen too."""
        is_moved = chosen.home not in (None, self.home)
        learned = replace(self, timezone=_timezone(chosen.home, [])) if is_moved else self
        return replace(learned, **{k: v for k, v in asdict(chosen).items() if v})


def learn_locale(passages: Sequence[Passage]) -> Locale:
    """The commonest sign, and of the countries that use it, the one whose towns are named most."""
    passages = passages[-SAMPLE:]
    signs = Counter(m.sign for p in passages for m, _, _ in amounts_in(p.reply) if m.sign)
    support = Counter(code for sign in signs.elements() for code in currencies_of(sign))
    currencies = {code for code in support if support[code] * 2 > max(support.values())}
    # A country named whole is mostly a destination abroad; its parts are named at home.
    towns = [
        place
        for each in passages
        for place in places_in(f"{each.asked} {each.reply}")
        if place.country not in (None, place.key)
    ]
    named = Counter(place.country or "" for place in towns)
    own = Counter({c: n for c, n in named.items() if not signs or currency_of(c) in currencies})
    (home, most), (_, second) = [*own.most_common(2), ("", 0), ("", 0)][:2]
    if most >= max(2, LEAD * second):
        return Locale(currency_of(home), home, _timezone(home, towns))
    return by_sign_alone(signs.most_common(1)[0][0]) if signs else Locale()


def by_sign_alone(sign: str) -> Locale:
    codes = currencies_of(sign)
    usual = USUAL.get(sign.lower().removesuffix("s"))
    currency = usual or (min(codes) if len(codes) == 1 else "INR" if "INR" in codes else sign)
    home = currency[:2] if currency_of(currency[:2].upper()) == currency else None
    home = home if home in load_gazetteer().by_key and currency != "EUR" else None
    return Locale(currency, home, _timezone(home, []))


def _timezone(home: str | None, towns: Sequence[Place]) -> str | None:
    """That of most of the towns named, or else of the country's largest."""
    zones = Counter(town.timezone for town in towns if town.country == home and town.timezone)
    if zones or not home:
        return zones.most_common(1)[0][0] if zones else None
    cities = (p for p in load_gazetteer().by_key.values() if p.country == home and p.timezone)
    largest = max(cities, key=lambda city: city.population, default=None)
    return largest.timezone if largest else None
