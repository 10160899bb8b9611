import pytest

from ingest.lists.price_list import is_price_list
from ingest.records import ExportError
from tests.ingest.files import as_xlsx, save

SHOPIFY_ORDERS = (
    "Name,Email,Financial Status,Paid at,Currency,Subtotal,Total,Lineitem quantity,Lineitem name,"
    "Lineitem price,Notes,Vendor\n#1001,a@b.example,paid,2026-12-01,GBP,54,54,3,Fly Cup,18,,Fern"
)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("supplier-invoice", "'cost'.*costs"), ("bank-statement", "'Amount'.*payments")],
)
def test_an_invoice_and_a_statement_are_refused(read, fault, name, cause):
    with pytest.raises(ExportError, match=f"{cause}.*after all.*`price`"):
        read(fault(name))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Order,Customer,Product,Quantity,Price\n1002,Bob Ray,Fly Cup,3,£54.00", "'Order'.*orders"),
        (SHOPIFY_ORDERS, "'Financial Status'.*orders"),
        ("PO Number,Item,Unit Price\n7,Tote,4.20", "'PO Number'.*purchase order"),
        ("Item,Qty,Unit price\nTote,100,4.20", "'Qty'.*`stock`"),
        ("Item,Unit price,Line total (£)\nTote,4.20,420", "'Line total"),
        ("Item,On hand,Price,Stock value\nTote,10,4.20,42", "'Stock value'.*valuation"),
        ("SKU,Item,Stock,Unit cost\nt,Tote,10,4.20", "'Unit cost'.*costs"),
        ("Item,Price (wholesale)\nTote,4.20", "wholesale.*costs"),
        ("Item,Supplier,Price\nTote,Acme,4.20", "'Supplier'.*`selling price`"),
        ("Date,Item,Price\n2026-12-01,Taxi,14.00", "'Date'.*`updated`"),
        ("Item,Price,Paid by\nTaxi,14.00,Jo", "'Paid by'.*payments"),
        ("Date,Details,Debit,Credit,Balance\n2026-12-01,Rent,950.00,,12.00", "'Debit'.*payments"),
        ("2026-12-01,Rent,950.00\n2026-12-03,Wages,1420.00", "column 1.*header row"),
        ("Tax invoice 114,\nItem,Price\nTote,4.20", "headed 'Tax invoice 114'"),
        ("Handle,Title,Price,Quantity sold\ntote,Tote,4.20,3", "'Quantity sold'"),
    ],
)
def test_a_file_that_is_not_plainly_a_list_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(ExportError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        *((name, "4") for name in ("Stock", "Quantity in stock", "Qty (in stock)", "Min order")),
        *((name, "4.20") for name in ("Cost", "Unit cost", "Wholesale price")),
        *((name, "01/02/2026") for name in ("Updated", "Date updated", "Last modified")),
    ],
)
def test_a_list_with_stock_costs_or_a_date_of_change_is_read(read, column, cell):
    (price,) = read(f"Product,{column},Price,Sale price\nTote,{cell},18,\n").prices
    assert (price.product, price.variant, price.amount) == ("Tote", "", 18)


def test_a_workbooks_sheet_of_orders_is_left_out(read):
    orders = [["Customer", "Product", "Price"], ["Bob", "Cup", 54]]
    price_list = read(as_xlsx(Sold=orders, Prices=[["Product", "Price"], ["Cup", 18]]))
    assert [price.amount for price in price_list.prices] == [18]
    assert price_list.skipped == {"on the sheet 'Sold', which is not plainly a price list": 1}


def test_messages_under_a_title_with_a_total_are_still_messages(tmp_path):
    content = "Export date,2026-12-01,Total,1\ntext,sender\nhi,c1\n"
    assert not is_price_list(save(tmp_path / "dms.csv", content))
