"""Which columns of a plain price list hold what."""

import re
from dataclasses import dataclass

from ingest.files.amounts import PRICE, SIGN
from ingest.files.sheets import Sheet, find_columns, plain_name
from ingest.histories.dates import LOOKS_LIKE_A_DATE
from ingest.lists.fields import BLANK, FALSE, TRUE, flag
from ingest.records import ExportError

SALE = ("sale", "saleprice", "datesaleprice", "offer", "promo", "promotion", "discount", "special")


def _of_a_sale(endings: str) -> str:
    return " ".join(start + end for start in SALE for end in endings.split())


# Header names, without case, spaces, punctuation or a currency.
HEADERS = {
    "product": "productname producttitle itemname product item name title article service "
    "produkt artikel produit producto description",
    "price": "price sellingprice retailprice priceincvat priceinclvat unitprice priceeach "
    "regularprice normalprice standardprice fullprice originalprice listprice productprice "
    "itemprice variantprice retail rrp msrp preis prix precio",
    "former_price": "compareatprice wasprice was oldprice regularprice originalprice",
    "sale": "saleprice offerprice discountedprice discountprice specialprice promoprice "
    "promotionalprice reducedprice angebotspreis sale",
    "on_sale": "onsale saleon saleactive onoffer sale",
    "sale_starts": _of_a_sale("starts start startdate from fromdate begins")
    + " starts start startdate validfrom from",
    "sale_ends": _of_a_sale("ends end enddate until to todate expires expiry")
    + " ends end enddate validuntil validto until to",
    "sale_period": _of_a_sale("dates period effectivedate"),
    "published": "published active visible enabled live",
    "hidden": "hidden discontinued archived draft",
    "status": "status",
    "availability": "availability visibility visibilityincatalog",
    "stock": "stock instock stockstatus stocklevel stockqty qtyinstock onhand inventory",
    "unit": "unit per priceper priceunit soldby soldper unitofmeasure uom",
    "currency": "currency currencycode währung devise moneda",
    "weight": "weight netweight",
    "maker": "brand vendor maker manufacturer marke",
    "kind": "producttype type category categories productcategory kategorie",
    "link": "link url producturl productlink permalink",
}
VARIANTS = (
    "variant variantname varianttitle variation variante option options option1 option2 option3 "
    "option1value option2value option3value optionvalue1 optionvalue2 optionvalue3 "
    "size colour color shade flavour flavor scent material style finish weight netweight volume "
    "pack packsize größe taille talla"
)
SHOP_COLUMNS = {"imagelink", "itemgroupid", "optionname1", "option1name", "shortdescription"}
BASIS = re.compile(r"(?:\b(?:per|ex|excl\w*|before|plus)\b|[/+])[^,;()\[\]]+|\bnet\b", re.I)
RECORD_DATES = re.compile(r"updat|modif|chang|creat|add|edit|review|check|launch|stock", re.I)


@dataclass(frozen=True)
class Columns:
    """`at` is keyed like `HEADERS`."""

    at: dict[str, int]
    variants: tuple[int, ...] = ()
    sign: str | None = None  # in the price's header
    basis: str = ""  # there too, such as "per metre" or "ex VAT"


def is_price_header(cells: list[str]) -> bool:
    found = find_columns(unsigned(cells), HEADERS)
    has_sale_price = "sale" in found and plain_name(cells[found["sale"]]) != "sale"
    return "product" in found and ("price" in found or has_sale_price)


def named_columns(sheet: Sheet) -> Columns:
    header = sheet.header
    found = find_columns(unsigned(header), HEADERS)
    names = [plain_name(cell) for cell in unsigned(header)]
    if names[found["product"]] == "description" and SHOP_COLUMNS.intersection(names):
        raise ExportError("This export has descriptions but no column `title`. Export it again.")
    price = found["price" if "price" in found else "sale"]
    for index in (price, found.get("sale", price)):
        if len(same := [header[i] for i, name in enumerate(names) if name == names[index]]) > 1:
            raise ExportError(
                f"There are several price columns: {', '.join(same)}. "
                "Keep the one for this account."
            )
    if "sale" in found and found["sale"] == found.get("on_sale"):
        switches = (flag(row[found["sale"]]) for row in sheet.rows.values())
        del found["sale" if set(switches) <= {*TRUE, *FALSE, *BLANK} else "on_sale"]
    if "sale" in found:
        _check_dates_are_known(sheet, found)
    variants = tuple(
        index
        for index, name in enumerate(names)
        if name in VARIANTS.split() and not re.search("ship|gross|parcel", header[index], re.I)
    )
    basis = ", ".join(each.replace("/", "per ").strip() for each in BASIS.findall(header[price]))
    return Columns(found, variants, header_sign(header[price]), basis)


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
        return Columns({"product": product, "price": price}, tuple(variants))
    return None


def header_sign(cell: str) -> str | None:
    return sign[0] if (sign := SIGN.search(cell)) else None


def unsigned(header: list[str]) -> list[str]:
    return [SIGN.sub("", cell).strip().removesuffix(" in") for cell in header]


def holds_dates(sheet: Sheet, index: int) -> bool:
    cells = [row[index] for row in sheet.rows.values() if row[index].lower() not in BLANK]
    return 2 * sum(bool(re.match(LOOKS_LIKE_A_DATE, cell[:60])) for cell in cells) > len(cells)


def _check_dates_are_known(sheet: Sheet, found: dict[str, int]) -> None:
    """Dates under another name may be the sale's, which would else never end."""
    for index, name in enumerate(sheet.header):
        is_known = index in found.values() or RECORD_DATES.search(name)
        if not is_known and holds_dates(sheet, index):
            raise ExportError(
                f"The column {name!r} has dates that may be the sale's. Name it `sale starts`, "
                "`sale ends` or `updated`, or remove it."
            )
