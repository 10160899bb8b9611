"""The last clean-up of the prices of any list or shop."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import ftfy

from ingest.files.sheets import Line
from ingest.records import ExportError, ListedPrice, Stock

MAX_NAME_CHARACTERS = 500
TOTAL = re.compile(r"(?:sub ?|grand )?totals?:?|sum", re.I)
TAG = re.compile(r"</?(?:b|i|u|p|br|em|strong|span|div|sup)\b[^<>]*>", re.I)
LINK = re.compile(r"https?://[^\s/?#<>\"]+\.[^\s<>\"]+", re.I)

Products = dict[str, list[ListedPrice]]


def tidy_products(
    products: Mapping[str, Sequence[ListedPrice]], skipped: Counter[str]
) -> list[ListedPrice]:
    """One price for each name and variant. `products` is keyed by handle. It never raises."""
    tidy: Products = {}
    for handle, prices in products.items():
        usable = (each for price in prices if (each := _usable(price, skipped)))
        if agreed := _one_each(usable, skipped):
            tidy[handle] = agreed
    for handles in _namesakes(tidy):
        for handle, label in _labels({handle: tidy[handle] for handle in handles}).items():
            tidy[handle] = [replace(p, product=f"{p.product} ({label})") for p in tidy[handle]]
    return _one_each(chain.from_iterable(tidy.values()), skipped)


def tidy_rows(rows: Mapping[Line, ListedPrice], skipped: Counter[str]) -> list[ListedPrice]:
    """For a list without handles, in which two prices for one name are a mistake."""
    prices = {line: each for line, price in rows.items() if (each := _usable(price, skipped))}
    prices |= _told_apart_by_terms(prices)
    first_lines: dict[tuple[str, str], Line] = {}
    for line, price in prices.items():
        first = first_lines.setdefault(_name(price), line)
        if _differ([prices[first], price]):
            name = f"{price.product} {price.variant}".strip()
            raise ExportError(
                f"Lines {first} and {line} give {name!r} two prices, {_shown(prices[first])} and "
                f"{_shown(price)}. Remove one, or tell them apart in a `variant` column."
            )
    return _one_each(prices.values(), skipped)


def tidy_withdrawn(names: Iterable[str], prices: Iterable[ListedPrice]) -> frozenset[str]:
    """Without the names that are also for sale, as where a product has a draft copy."""
    titles = {price.product.casefold() for price in prices}
    titles |= {title.rpartition(" (")[0] for title in titles}
    tidy = (tidy_name(name) for name in set(names) if len(name) <= MAX_NAME_CHARACTERS)
    return frozenset(name for name in tidy if name and name.casefold() not in titles)


def tidy_ended(
    names: Iterable[tuple[str, str]], prices: Iterable[ListedPrice]
) -> tuple[tuple[str, str], ...]:
    """Products and variants, without those that another row has for sale."""
    sold = {name for price in prices for name in (_name(price), (price.product.casefold(), ""))}
    tidy = ((tidy_name(a), tidy_name(b)) for a, b in names if len(a + b) <= MAX_NAME_CHARACTERS)
    return tuple({(a, b): 0 for a, b in tidy if a and (a.casefold(), b.casefold()) not in sold})


def tidy_name(name: str) -> str:
    name = TAG.sub(" ", name)
    is_plain = name.isascii() and name.isprintable() and "&" not in name
    return " ".join((name if is_plain else ftfy.fix_text(name)).split())


def _usable(price: ListedPrice, skipped: Counter[str]) -> ListedPrice | None:
    if len(price.product + price.variant) > MAX_NAME_CHARACTERS:
        skipped[f"a name over {MAX_NAME_CHARACTERS} characters"] += 1
    elif not (product := tidy_name(price.product)) or TOTAL.fullmatch(product):
        skipped["no product name"] += 1
    elif not price.amount.is_finite() or price.amount <= 0:
        skipped["a price of zero"] += 1
    else:
        sale = price.sale
        is_sale = sale and sale.amount.is_finite() and 0 < sale.amount < price.amount
        return replace(
            price,
            product=product,
            variant=tidy_name(price.variant),
            sale=sale if is_sale else None,
            terms=tidy_name(price.terms[:MAX_NAME_CHARACTERS]),
            link=price.link if LINK.fullmatch(price.link or "") else None,
        )
    return None


def _one_each(prices: Iterable[ListedPrice], skipped: Counter[str]) -> list[ListedPrice]:
    by_name: defaultdict[tuple[str, str], list[ListedPrice]] = defaultdict(list)
    for price in prices:
        by_name[_name(price)].append(price)
    kept = []
    for same in by_name.values():
        if _differ(same):
            skipped["two prices for one variant"] += len(same)
            continue
        kept.append(next((price for price in same if price.stock is Stock.IN), same[0]))
        if len(same) > 1:
            skipped["a repeated row"] += len(same) - 1
    return kept


def _namesakes(products: Products) -> list[list[str]]:
    """The handles of the products that share a title but not a price."""
    by_title: defaultdict[str, list[str]] = defaultdict(list)
    for handle, prices in products.items():
        by_title[prices[0].product.casefold()].append(handle)
    return [
        handles
        for handles in by_title.values()
        if len(handles) > 1 and _differ([price for each in handles for price in products[each]])
    ]


def _told_apart_by_terms(prices: dict[Line, ListedPrice]) -> dict[Line, ListedPrice]:
    """The rows of each title that has two prices for one variant, from several makers or kinds."""
    firsts: dict[tuple[str, str], ListedPrice] = {}
    clashing = {
        price.product.casefold()
        for price in prices.values()
        if _differ([firsts.setdefault(_name(price), price), price])
    }
    by_title: dict[str, Products] = {title: {} for title in clashing}
    for price in prices.values():
        if (title := price.product.casefold()) in clashing:
            by_title[title].setdefault(price.terms.casefold(), [price])
    labels = {
        title: _labels(kinds)
        for title, kinds in by_title.items()
        if len(kinds) > 1 and "" not in kinds
    }
    return {
        line: replace(price, product=f"{price.product} ({own[price.terms.casefold()]})")
        for line, price in prices.items()
        if (own := labels.get(price.product.casefold()))
    }


def _labels(namesakes: Products) -> dict[str, str]:
    """The terms that not all of them have, where those tell each apart, or else the handles."""
    words = {handle: prices[0].terms.split() for handle, prices in namesakes.items()}
    shared = set.intersection(*({word.casefold() for word in each} for each in words.values()))
    own = {
        handle: " ".join([word for word in each if word.casefold() not in shared] or each)
        for handle, each in words.items()
    }
    counts = Counter(label.casefold() for label in own.values())
    return {
        handle: label if label and counts[label.casefold()] == 1 else handle
        for handle, label in own.items()
    }


def _name(price: ListedPrice) -> tuple[str, str]:
    return price.product.casefold(), price.variant.casefold()


def _differ(prices: list[ListedPrice]) -> bool:
    charges = {(price.amount, price.sale, price.condition) for price in prices}
    return len(charges) > 1 or len({price.sign for price in prices} - {None}) > 1


def _shown(price: ListedPrice) -> str:
    sale = f"(on sale at {price.sale.amount})" if price.sale else None
    return " ".join(filter(None, (str(price.amount), price.sign, price.condition, sale)))
