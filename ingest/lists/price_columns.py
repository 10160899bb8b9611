"""Which columns of a plain price list hold what."""

import re
from dataclasses import dataclass

from ingest.files.amounts import PRICE, SIGN
from ingest.files.sheets import Sheet, find_columns, plain_name
from ingest.records import ExportError

# Header names, without case, spaces, punctuation or a currency.
HEADERS = {
    "product": "productname producttitle itemname product item name title article service "
    "produkt artikel produit producto description",
    "price": "price sellingprice retailprice priceincvat priceinclvat unitprice priceeach "
    "listprice regularprice productprice itemprice variantprice retail rrp msrp preis prix precio",
    "sale": "saleprice offerprice discountedprice specialprice",
    "sale_starts": "datesalepricestarts salestarts salestart salefrom",
    "sale_ends": "datesalepriceends saleends saleend saleuntil",
    "published": "published active",
    "unit": "unit per priceper priceunit soldby soldper unitofmeasure uom",
    "currency": "currency currencycode währung devise moneda",
}
# These may be what the brand pays, so they count only where no column speaks of a price.
LAST_RESORT = {"price": "cost amount"}
VARIANTS = (
    "variant variantname varianttitle variation variante option options option1 option2 option3 "
    "size colour color shade flavour flavor scent material style finish weight volume pack "
    "packsize größe taille talla"
)
BASIS = re.compile(r"(?:\b(?:per|ex|excl\w*|before|plus)\b|[/+])[^,;()\[\]]+|\bnet\b", re.I)


@dataclass(frozen=True)
class Columns:
    product: int
    price: int
    variants: tuple[int, ...] = ()
    sale: int | None = None
    sale_starts: int | None = None
    sale_ends: int | None = None
    published: int | None = None
    unit: int | None = None
    currency: int | None = None
    sign: str | None = None  # in the price's header
    basis: str = ""  # there too, such as "per metre" or "ex VAT"


def is_price_header(cells: list[str]) -> bool:
    return {"product", "price"} <= _find(cells).keys()


def named_columns(header: list[str]) -> Columns:
    found = _find(header)
    names = [plain_name(cell) for cell in _unsigned(header)]
    price = found["price"]
    if len(same := [header[i] for i, name in enumerate(names) if name == names[price]]) > 1:
        raise ExportError(
            f"There are several price columns: {', '.join(same)}. Keep the one for this account."
        )
    sign = SIGN.search(header[price])
    variants = tuple(index for index, name in enumerate(names) if name in VARIANTS.split())
    basis = ", ".join(each.replace("/", "per ").strip() for each in BASIS.findall(header[price]))
    return Columns(variants=variants, sign=sign[0] if sign else None, basis=basis, **found)


def inferred_columns(sheet: Sheet) -> Columns | None:
    """Product, perhaps variant, then prices of which some have a currency or cents."""
    rows = [cells for cells in sheet.rows.values() if sum(map(bool, cells)) > 1]
    filled = [index for index, cells in enumerate(zip(*rows, strict=True)) if any(cells)]
    if len(filled) not in (2, 3):
        return None
    product, *variants, price = filled
    prices = [PRICE.fullmatch(cells[price]) for cells in rows if cells[price]]
    marked = any(each and not each[0].isdigit() for each in prices)
    only_prices = all(each and len(each["whole"]) < 10 for each in prices)
    # A second column of figures could be a stock count, a code or the real price.
    other_figures = any(all(PRICE.fullmatch(c[i]) for c in rows if c[i]) for i in filled[:-1])
    if marked and only_prices and not other_figures:
        return Columns(product, price, tuple(variants))
    return None


def _find(header: list[str]) -> dict[str, int]:
    unsigned = _unsigned(header)
    speaks_of_price = any("price" in cell.lower() for cell in header)
    fallback = {} if speaks_of_price else find_columns(unsigned, LAST_RESORT)
    return fallback | find_columns(unsigned, HEADERS)


def _unsigned(header: list[str]) -> list[str]:
    return [SIGN.sub("", cell).strip().removesuffix(" in") for cell in header]
