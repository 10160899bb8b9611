from decimal import Decimal

import pytest

from ingest.files import delimited
from ingest.lists.price_list import is_price_list
from ingest.records import ExportError, ListedPrice
from tests.ingest.files import as_csv, as_xlsx, save

HEADER = ["product", "variant", "price"]
ROWS = [["Café table", "Oak", "80.00"], ["Café table", "Walnut", "1299.50"], ["Stool", "", "12.50"]]
COMMAS = [[product, variant, price.replace(".", ",")] for product, variant, price in ROWS]
SAVED = {
    "csv": as_csv([HEADER, *ROWS]),
    "xlsx": as_xlsx([["Prices 2026"], [], HEADER, *([p, v, float(a)] for p, v, a in ROWS)]),
    "decimal commas": as_csv([["Artikel", "Größe", "Preis"], *COMMAS], ";").encode("cp1252"),
    "UTF-16": as_csv([HEADER, *ROWS], "\t").encode("utf-16"),
    "no header": as_csv(ROWS),
    "merged cells": as_xlsx([HEADER, ROWS[0], [None, *ROWS[1][1:]], ROWS[2]]),
    "other columns": as_csv([["Cost", "Item", "Size", "Retail price"], *([3, *r] for r in ROWS)]),
    "a repeat and a total": as_csv([HEADER, *ROWS, ROWS[0], ["Total", "", "1392.00"]]),
}


def listed(product, variant, amount, sign=None, **more):
    return ListedPrice(product, variant, Decimal(amount), sign, **more)


@pytest.mark.parametrize("how", SAVED)
def test_each_way_of_saving_gives_the_same_prices(read, how):
    assert read(SAVED[how]).prices == [listed(*row) for row in ROWS]


@pytest.mark.parametrize(
    ("cell", "amount", "sign"),
    [
        ("12,50 €", "12.50", "€"),
        ("A$1,299", "1299", "A$"),
        ("1.299,00 EUR", "1299", "EUR"),
        ("1\u00a0299 kr", "1299", "kr"),
        ("CHF 1'299.–", "1299", "CHF"),
        ("₹1,29,900", "129900", "₹"),
        ("$12 CAD", "12", "CAD"),
        ("£5", "5", "£"),
        ("￥１，２８０", "1280", "¥"),
    ],
)
def test_an_amount_is_read_with_its_currency(read, cell, amount, sign):
    assert read(as_csv([HEADER, ["lamp", "", cell]])).prices == [listed("lamp", "", amount, sign)]


@pytest.mark.parametrize(
    "content",
    [
        as_csv([["Product", "Price (GBP)"], ["Lamp", "30"]]),
        as_csv([["Product", "Price", "Currency"], ["Lamp", "30", "GBP"]]),
        as_xlsx([["Product", "Price"], ["Lamp", 29.999]], formats={"B2": "[$GBP] #,##0.00"}),
    ],
    ids=["header", "column", "number format"],
)
def test_the_currency_may_stand_beside_the_amount(read, content):
    assert read(content).prices == [listed("Lamp", "", "30", "GBP")]


@pytest.mark.parametrize(
    ("content", "variants"),
    [
        ("Product,Weight,Price\nTea,250g,8\nMug,0.4,9\nJug,0 kg,9", ["250g", "", ""]),
        ("Product,Weight (g),Price\nTea,250,8\nTea,500,14\nMug,400,9", ["250g", "500g", ""]),
        ("Product,Size,Weight (shipping),Price\nTea,S,1 kg,8", ["S"]),
    ],
)
def test_a_weight_is_a_variant_unless_it_is_the_parcels(read, content, variants):
    assert [price.variant for price in read(content).prices] == variants


def test_terms_links_and_withdrawn_products(read):
    price_list = read(
        "Product,Size,Brand,Category,URL,Status,Price\n"
        "Lamp,S,Fern,Home > Lights,https://shop.example/lamp,,30\n,L,,,,,40\n"
        "Mug,,,,/mug,Active,9\nMug,,,,,Draft,11\nRug,S,,,,Discontinued,50\n,L,,,,,70\n"
    )
    lamp = {"terms": "Fern Lights", "link": "https://shop.example/lamp"}
    assert price_list.prices == [
        listed("Lamp", "S", "30", **lamp),
        listed("Lamp", "L", "40", **lamp),
        listed("Mug", "", "9"),
    ]
    assert price_list.withdrawn == {"Rug"}


def test_namesakes_of_two_makers_are_told_apart(read):
    prices = read("Product,Brand,Price\nBoot,Fern,90\nBoot,Oak,50\n").prices
    assert [price.product for price in prices] == ["Boot (Fern)", "Boot (Oak)"]


def test_rows_without_a_usable_price_are_counted(read):
    rows = [HEADER, *ROWS, ["Sofa", "", "on request"], ["Sample", "", "0"], ["", "", "4"]]
    assert read(as_csv(rows)).skipped == {"no price": 1, "a price of zero": 1, "no product name": 1}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([HEADER, ["Lamp", "", "10-15"]], "Line 2: '10-15' is not one price"),
        ([HEADER, ["Lamp", "", "-10"]], "not one price"),
        ([HEADER, ["Lamp", "", "1.299"]], "thousands or three decimals"),
        ([HEADER, ["Lamp", "", "10"], ["lamp", "", "12"]], "Lines 2 and 3.*two prices"),
        ([["Product", "Price USD", "Price EUR"], ["Lamp", "10", "9"]], "several price columns"),
        ([HEADER], "no prices"),
        ([["description", "image_link", "price"], ["Made here.", "", "9"]], "no column `title`"),
    ],
)
def test_a_doubtful_price_stops_the_import(read, rows, message):
    with pytest.raises(ExportError, match=message):
        read(as_csv(rows))


@pytest.mark.parametrize("content", ["", "Lamp,4\nStool,12\n", b"\0\1\2", "text,sender\nhi,c1\n"])
def test_other_files_are_not_price_lists(tmp_path, content):
    assert not is_price_list(save(tmp_path / "file.csv", content))


@pytest.mark.parametrize("length", range(40, 44))
def test_a_list_is_recognised_wherever_its_preview_ends(read, monkeypatch, length):
    monkeypatch.setattr(delimited, "PREVIEW_CHARACTERS", length)
    assert read(as_csv([HEADER, ["あいうえお" * 9, "", "¥500"]])).prices[0].amount == 500


OLD_NAMES = "Handle,Title,Body (HTML),Published,Option1 Name,Option1 Value,Option2 Value,"
OLD_NAMES += "Variant Price,Variant Compare At Price,Cost per item,Status\n"
NEW_NAMES = "URL handle,Title,Description,Published on online store,Option1 name,Option1 value,"
NEW_NAMES += "Option2 value,Price,Compare-at price,Cost per item,Status\n"
PRODUCTS = """\
tee,Tee,"<p>Soft,
was $99</p>",TRUE,Size,S,Red,20.00,25.00,4.00,active
tee,,,,,M,Red,22.00,22.00,4.00,
tee,,,,,,,,,,
mug,Mug,,true,Title,Default Title,,9.50,,2.00,Active.
cap,Cap,,false,Title,Default Title,,15.00,,,active
bag,Bag,,true,Size,S,,30.00,,,draft
bag,,,,,L,,35.00,,,
"""


@pytest.mark.parametrize("header", [OLD_NAMES, NEW_NAMES], ids=["old", "new"])
def test_shopifys_export_gives_each_variant_that_is_on_sale_to_the_public(read, header):
    price_list = read(header + PRODUCTS)
    assert price_list.layout == "shopify"
    assert price_list.prices == [
        listed("Tee", "S / Red", "20", is_reduced=True),
        listed("Tee", "M / Red", "22"),
        listed("Mug", "", "9.50"),
    ]
    assert price_list.skipped == {"an image only": 1, "unpublished product": 1, "draft product": 2}
    assert price_list.withdrawn == {"Cap", "Bag"}


def test_shopify_products_with_one_title_and_two_prices_are_told_apart(read):
    rows = "boot-men,Boot,,true,Size,8,,90,,,\nboot-kids,Boot,,true,Size,8,,50,,,\n"
    assert read(OLD_NAMES + rows).prices == [
        listed("Boot (boot-men)", "8", "90"),
        listed("Boot (boot-kids)", "8", "50"),
    ]
