"""A shop's products as its pages bring them."""

from collections import Counter, defaultdict
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field

from bot.shops.client import ShopError
from ingest.lists.tidying import tidy_products
from ingest.records import ListedPrice

MAX_VARIANTS = 100_000
NO_OPTION = ("", "default title")

Amount = Annotated[Decimal, Field(ge=0, lt=10**12)]
# Shops write "" where they have no amount.
MaybeAmount = Annotated[Amount | None, BeforeValidator(lambda text: text or None)]


class Gathered:
    def __init__(self) -> None:
        self.skipped: Counter[str] = Counter()
        self._products: defaultdict[str, list[ListedPrice]] = defaultdict(list)
        self._count = 0

    def add(self, handle: str, price: ListedPrice) -> None:
        self._products[handle].append(price)
        self._one_more()

    def skip(self, reason: str) -> None:
        self.skipped[reason] += 1
        self._one_more()

    def prices(self) -> list[ListedPrice]:
        return tidy_products(self._products, self.skipped)

    def _one_more(self) -> None:
        self._count += 1
        check_size(self._count)


def check_size(count: int) -> None:
    if count > MAX_VARIANTS:
        raise ShopError(f"The shop has over {MAX_VARIANTS:,} variants, which is more than is read.")


def variant_of(*options: str | None) -> str:
    return " / ".join(each for each in options if each and each.lower() not in NO_OPTION)


def is_the_order(given: tuple[str, str], number: str, email: str | None) -> bool:
    """A shop's search also finds what is only alike. Letter case and a # make no difference."""
    own = number.removeprefix("#").casefold(), (email or "").strip().casefold()
    return own == (given[0].casefold(), given[1].casefold())
