"""One read of an account's shop into the store. A read that is not whole changes nothing."""

import zlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from zoneinfo import available_timezones

from bot.home.opening import locale_of
from bot.home.settings import SETTINGS_FILE, Region, Settings, Shop
from bot.shops.client import ShopError
from bot.shops.platforms import read_shop
from ingest.records import ShopPolicy, ShopRead
from knowledge.facts.listings import Source, listed
from knowledge.facts.zones import zoned
from knowledge.history.imports.shops import ShopChanges, priced_by_shop, record_read
from knowledge.statements.locale import Locale, by_sign_alone
from knowledge.statements.records import Origin
from knowledge.statements.values.money import currencies_of, currency_of, is_own
from knowledge.store.database import Store

# A read that lacks most of the products, and at least this many, is taken to be cut off.
MANY_PRODUCTS = 20


@dataclass(frozen=True)
class Synced:
    account: str
    prices: int
    rates: int
    skipped: dict[str, int]
    policies: tuple[ShopPolicy, ...]
    changes: ShopChanges


def sync_shop(settings: Settings, store: Store, account: str, *, force: bool = False) -> Synced:
    """With `force`, a read may remove most of the products."""
    shop = settings.brand.shop[account]
    with store.lock("shop", zlib.crc32(account.encode())):
        own, known = locale_of(settings, store, account), priced_by_shop(store, account)
        market = _market(settings, account, own)
        began, read = settings.now(), read_shop(shop, market)
        if read.prices and known - _priced(read):
            # Pages shift while a shop is edited, so only what two reads lack is gone.
            read = _with_both(read, read_shop(shop, market))
        _check_whole(read, known, force=force)
        shops = _locale(read, shop, own, account)
        locale = replace(own if own.home else shops, currency=shops.currency)
        source = Source(Origin.SHOP, shop.url.partition("://")[2], began, locale)
        rates = zoned(read.zones, source)
        rulings = [*listed(read.prices, source), *rates]
        changes = record_read(store, account, replace(source, locale=shops), rulings, read.policies)
    stated = sum(not each.origin.is_ending for each in rates)
    return Synced(account, len(read.prices), stated, dict(+read.skipped), read.policies, changes)


def _market(settings: Settings, account: str, own: Locale) -> str | None:
    """A shop's address may be in a country whose currency it does not sell in."""
    is_chosen = settings.brand.locale.get(account, Region()).home
    return own.home if is_chosen or is_own(currency_of(own.home or ""), own.currency) else None


def _priced(read: ShopRead) -> set[tuple[str, str]]:
    return {(each.product, each.variant) for each in read.prices}


def _with_both(first: ShopRead, second: ShopRead) -> ShopRead:
    later = _priced(second)
    missed = [each for each in first.prices if (each.product, each.variant) not in later]
    return replace(second, prices=[*second.prices, *missed])


def _check_whole(read: ShopRead, known: Collection[tuple[str, str]], *, force: bool) -> None:
    if not read.prices:
        reasons = "".join(f" Skipped {count}: {why}." for why, count in (+read.skipped).items())
        raise ShopError(f"The shop shows nothing for sale, so nothing was changed.{reasons}")
    had = {product for product, _ in known}
    gone = len(had - {each.product for each in read.prices})
    if gone >= MANY_PRODUCTS and 2 * gone > len(had) and not force:
        raise ShopError(
            f"The shop no longer shows {gone} of its {len(had)} products, so nothing was changed. "
            "If they are gone, run `dmdesk sync --force`."
        )


def _locale(read: ShopRead, shop: Shop, own: Locale, account: str) -> Locale:
    """The shop's own. Its prices must be in the account's currency."""
    currency = read.currency or shop.currency or own.currency
    if not (currency and currencies_of(currency)):
        raise ShopError(
            f"The shop names no known currency. Set `currency` under [shop.{account}] in "
            f'{SETTINGS_FILE}, such as "USD".'
        )
    for other in (shop.currency, own.currency):
        if not is_own(currency, other):
            raise ShopError(
                f"The shop's prices are in {currency}, and {account}'s in {other}. Nothing was "
                f"changed. Check [shop.{account}] and [locale.{account}] in {SETTINGS_FILE}."
            )
    zone = read.timezone if read.timezone in available_timezones() else None
    return by_sign_alone(currency).with_settings(Locale(currency, read.home, zone))
