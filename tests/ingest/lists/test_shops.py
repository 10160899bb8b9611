from datetime import datetime
from decimal import Decimal

import pytest

from ingest.records import Sale

at = datetime.fromisoformat
WOO = (
    "ID;Type;SKU;Name;Published;Visibility in catalog;Date sale price ends;Sale price;"
    """Regular price;Categories;Brands;Parent;Attribute 1 value(s);Attribute 2 value(s)
2;variation;;Tee;1;visible;2026-01-05 9:00:00;15;19,5;;;id:1;S;Red
1;variable;;Tee;1;visible;;;;Sale, Clothes > Shirts;Fern;;S, M;Red
3;variation, virtual;;Tee;1;visible;;;21;;;id:1;M;
4;variation;;Tee;0;visible;;;5;;;id:1;L;Red
5;simple;;'+One Mug;1;search;;;9;Uncategorized;;;Blue, Green;
6;simple;;Secret;1;hidden;;;9;;;;;
7;simple;;Soon;2;visible;;;9;;;;;
8;external;;Book;1;visible;;;9;;;;;
9;grouped;;Set;1;visible;;;9;;;;;
10;variable-subscription;club;Club;1;visible;;;;;;;;
11;variation;;Club - Monthly;1;visible;;;9;;;club;Monthly;
12;variation;;Cap - S;1;visible;;;9;;;gone;S;
"""
)
FEED = """\
# Required | A unique id,# Optional
id,item_group_id,title,availability,price,size,color,brand,product_type,link
1,tee,Tee - Red / S,in stock,20.00 GBP,S,Red,Fern,Men > Shirts,https://shop.example/t
2,tee,Tee - Blue / M,out_of_stock,22.00 GBP,M,Blue,Fern,Men > Shirts,
3,tee,Tee - Blue / L,discontinued,5.00 GBP,L,Blue,Fern,,
4,,Cap,archived,9.00 GBP,,,,,
5,,Mug,preorder,8.00 GBP,,White,,,
"""


def named(price_list):
    return [(price.product, price.variant, price.amount) for price in price_list.prices]


def test_woocommerces_drafts_and_private_products_are_withdrawn(read, fault):
    price_list = read(fault("woo-drafts"))
    assert (price_list.layout, named(price_list)) == ("woocommerce", [("Harbor Lamp", "", 64)])
    assert price_list.withdrawn == {"Aurora Lantern", "Trade Crate"}
    assert price_list.skipped == {"draft product": 1, "private product": 3}


def test_woocommerces_variations_go_under_their_parents_name(read):
    price_list = read(WOO)
    assert named(price_list) == [
        ("Tee", "S / Red", Decimal("19.5")),
        ("Tee", "M", 21),
        ("+One Mug", "", 9),
    ]
    assert [price.terms for price in price_list.prices] == ["Fern Shirts", "Fern Shirts", ""]
    assert price_list.prices[0].sale == Sale(15, None, at("2026-01-05 09:00"))
    assert price_list.withdrawn == {"Secret", "Soon"}
    assert price_list.skipped.total() == 8


def test_squarespaces_switches_for_sales_and_visibility(read, fault):
    price_list = read(fault("squarespace"))
    assert named(price_list) == [
        ("Heron Vase", "", 68),
        ("Plover Bowl", "", 30),
        ("Curlew Jug", "", 44),
    ]
    assert [price.sale for price in price_list.prices] == [None, Sale(24), None]
    assert (price_list.layout, price_list.withdrawn) == ("squarespace", {"Dunlin Teapot"})


def test_squarespaces_untitled_variants_belong_to_the_product_above(read, fault):
    assert named(read(fault("squarespace-variants"))) == [
        ("Avocet Planter", "Small", 22),
        ("Avocet Planter", "Large", 48),
        ("Teal Coaster", "", 8),
    ]


def test_a_variant_that_a_sort_has_moved_is_not_another_products(read, fault):
    header, small, large, coaster = fault("squarespace-variants").splitlines()
    price_list = read(b"\n".join([header, small, coaster, large]))
    assert price_list.skipped == {"a variant without its product": 1}


def test_a_feeds_sales_keep_their_dates(read, fault):
    lamp, throw, mug = read(fault("feed-sale-dates")).prices
    assert (lamp.amount, throw.amount, mug.sale) == (64, 89, None)
    assert lamp.sale == Sale(39, at("2026-07-01 00:00Z"), at("2026-07-08 23:59Z"))
    assert (lamp.sign, lamp.terms, lamp.link) == ("USD", "Shop", "https://shop.example/0")


@pytest.mark.parametrize(
    ("period", "starts", "ends"),
    [
        ("2026-07-01T0:00-08:00/2026-07-08T23:59-0800", "2026-07-01 08:00Z", "2026-07-09 07:59Z"),
        ("2026-07-01T09:00/2026-07-08", "2026-07-01 09:00Z", "2026-07-08 23:59:59.999999Z"),
    ],
)
def test_a_feeds_times_are_utc_unless_they_have_an_offset(read, period, starts, ends):
    content = f"id,title,price,sale_price,sale_price_effective_date\n1,Lamp,64,39,{period}"
    assert read(content).prices[0].sale == Sale(39, at(starts), at(ends))


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_feeds_group_is_one_product(read, separator):
    price_list = read(FEED.replace(",", separator))
    assert named(price_list) == [("Tee", "S / Red", 20), ("Tee", "M / Blue", 22), ("Mug", "", 8)]
    assert (price_list.layout, price_list.withdrawn) == ("product feed", {"Cap"})
    assert price_list.prices[0].terms == "Fern Shirts"
    assert [price.stock for price in price_list.prices[:2]] == ["in stock", "sold out"]


def test_shopifys_vendor_and_type_are_on_every_variant(read):
    header = "Handle,Title,Vendor,Type,Option1 Value,Variant Price\n"
    prices = read(header + "tee,Tee,Fern,Shirts,S,20\ntee,,,,M,22\n").prices
    assert [price.terms for price in prices] == ["Fern Shirts"] * 2
