from datetime import datetime

import pytest

from ingest.records import ExportError, Sale
from tests.ingest.files import as_csv, as_xlsx

HEADER = ["Product", "Price", "Sale price", "Sale starts", "Sale ends"]
at = datetime.fromisoformat
FIRST, LAST = at("2026-03-01"), at("2026-03-31 23:59:59.999999")


@pytest.mark.parametrize(
    ("starts", "ends", "period"),
    [
        ("", "", (None, None)),
        ("2026-03-01", "2026-03-31", (FIRST, LAST)),
        ("01/03/2026", "31/03/2026", (FIRST, LAST)),
        ("3/1/2026", "3/31/2026", (FIRST, LAST)),
        ("1 March 2026", "Mar 31, 2026", (FIRST, LAST)),
        ("-", "31.03.2026", (None, LAST)),
        ("2026-03-01 9:00:00", "", (at("2026-03-01 09:00"), None)),
        ("", "2026-03-31T18:00+02:00", (None, at("2026-03-31 16:00Z"))),
    ],
)
def test_a_sale_has_its_dates_beside_the_regular_price(read, starts, ends, period):
    (price,) = read(as_csv([HEADER, ["Lamp", "30", "25", starts, ends]])).prices
    assert (price.amount, price.sale, price.is_reduced) == (30, Sale(25, *period), False)


@pytest.mark.parametrize(
    "content",
    [
        as_xlsx([HEADER, ["Lamp", 30, 25, FIRST, LAST.date()]]),
        "Product,Price,Sale,Sale dates\nLamp,30,25,1 Mar 2026 to 31 Mar 2026",
        "Item,Original price,Offer price,Start date,Valid until\nLamp,30,25,2026-03-01,2026-03-31",
    ],
    ids=["workbook", "one column", "other names"],
)
def test_other_ways_of_giving_the_dates(read, content):
    assert read(content).prices[0].sale == Sale(25, FIRST, LAST)


@pytest.mark.parametrize(
    ("starts", "ends", "message"),
    [
        ("", "03/04/2026", "Line 2.*day or the month"),
        ("", "December 2026", "not one day"),
        ("", "1-8 July 2026", "not one day"),
        ("soon", "", "not a date"),
        ("2026-03-31", "2026-03-01", "ends before it starts"),
    ],
)
def test_a_doubtful_date_stops_the_import(read, starts, ends, message):
    with pytest.raises(ExportError, match=message):
        read(as_csv([HEADER, ["Lamp", "30", "25", starts, ends]]))


def test_the_order_of_day_and_month_may_be_stated(read):
    content = as_csv([HEADER, ["Lamp", "30", "25", "01/03/2026", ""]])
    assert read(content, day_first=True).prices[0].sale == Sale(25, FIRST)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Product,Price,Sale price,Last day\nLamp,30,25,2026-03-31", "'Last day' has dates"),
        ("Product,Price,Sale price,On sale\nLamp,30,25,maybe", "whether the sale is on"),
        ("Product,Price,Sale price\nLamp,30 USD,25 EUR", "one currency"),
    ],
)
def test_a_doubtful_sale_stops_the_import(read, content, message):
    with pytest.raises(ExportError, match=message):
        read(content)


@pytest.mark.parametrize("sale", ["25,no", "25,", "0,yes", "30,yes", "35,yes", ",yes"])
def test_a_sale_that_is_off_zero_or_no_lower_is_none(read, sale):
    (price,) = read(f"Product,Price,Sale price,On sale\nLamp,30,{sale}").prices
    assert (price.amount, price.sale, price.is_reduced) == (30, None, False)


def test_a_sale_price_alone_is_a_reduced_price_unless_it_has_dates(read):
    rows = [["Lamp", "", "25", "", ""], ["Rug", "", "40", "", "2026-03-31"]]
    price_list = read(as_csv([HEADER, *rows]))
    assert [(p.amount, p.sale, p.is_reduced) for p in price_list.prices] == [(25, None, True)]
    assert price_list.skipped == {"a dated sale with no regular price": 1}


def test_a_row_whose_sale_price_is_no_figure_is_left_out(read):
    price_list = read("Product,Price,Sale price\nLamp,30,half price\nRug,40,#REF!\nMug,9,n/a")
    assert [price.product for price in price_list.prices] == ["Mug"]
