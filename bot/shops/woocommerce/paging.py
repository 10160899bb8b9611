"""WordPress's lists, page by page."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter

from bot.shops.client import Client, ShopError
from bot.shops.gathering import check_size

PAGE = 100


class Named(BaseModel):
    name: str = ""


class Item(BaseModel):
    id: int


Listed = TypeVar("Listed", bound=Item)


def items(
    client: Client, path: str, item: type[Listed], auth: tuple[str, str] | None = None, **query: str
) -> Iterator[Listed]:
    """All of them, or an error where fewer come than the shop has counted."""
    seen: set[int] = set()
    for number in count(1):
        asked = {"per_page": PAGE, "page": number, "orderby": "id", "order": "asc", **query}
        page = client.call(path, params=asked, auth=auth)
        total, pages = (_number(page.headers.get(f"X-WP-Total{of}")) for of in ("", "Pages"))
        check_size(total or 0)
        new = [each for each in page.shaped(list_of(item)) if each.id not in seen]
        seen.update(each.id for each in new)
        yield from new
        if not new or (pages is not None and number >= pages):
            break
    if len(seen) < (total or 0):
        raise ShopError(f"{path} counts {total} items, but gave {len(seen)}.")


@cache
def list_of(item: type[BaseModel]) -> TypeAdapter[Any]:
    return TypeAdapter(list[item])  # type: ignore[valid-type]


def terms_of(brands: Sequence[Named], categories: Sequence[Named]) -> str:
    kinds = (each for each in categories if not each.name.lower().startswith("uncategori"))
    return " ".join(each.name for each in (*brands, *kinds))


def why_not_sold(kind: str) -> str | None:
    if "subscription" in kind:
        return "sold by subscription only"
    return (
        None if kind in ("simple", "variable") else "a grouped, external or other special product"
    )


def _number(header: str | None) -> int | None:
    return int(header) if header and header.isdecimal() else None
