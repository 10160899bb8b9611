"""A whole day's kinds of question, with the real Rasa, reader and matcher."""

from itertools import count

import pytest

from tests.fakes.brands import open_home
from tests.history import FERNWOOD, NOW, messages

PRODUCTS = """\
Handle,Title,Published,Option1 Name,Option1 Value,Option2 Name,Option2 Value,\
Variant Inventory Tracker,Variant Inventory Qty,Variant Inventory Policy,Variant Price,Status
apron,Curlew Apron,TRUE,Colour,Green,Size,S,shopify,17,deny,34.00,active
apron,,,,Green,,L,shopify,0,deny,34.00,
apron,,,,Grey,,S,shopify,17,deny,34.00,
apron,,,,Grey,,L,shopify,17,deny,34.00,
shelf,Wren Shelf,TRUE,Title,Default Title,,,shopify,0,deny,60.00,active
table,Badger Table,TRUE,Title,Default Title,,,shopify,0,continue,330.00,active
rug,Marten Rug,TRUE,Title,Default Title,,,shopify,17,deny,140.00,active
chest,Stoat Chest,TRUE,Title,Default Title,,,shopify,0,deny,250.00,archived
"""
RETURNS = "You can return unused furniture within 28 days of delivery."
PAYMENT = "We take Visa, Mastercard and PayPal."
CARE = "Wipe the oak with a damp cloth, and oil it twice a year."
FAQ = f"""\
question,answer
What is your returns policy?,{RETURNS}
Which payment methods do you accept?,"{PAYMENT}"
How do I look after oak furniture?,"{CARE}"
"""
ACCOUNTS = (f"day{number}" for number in count())


@pytest.fixture(scope="package")
def home(tmp_path_factory):
    with open_home(tmp_path_factory.mktemp("day")) as opened:
        yield opened


@pytest.fixture(scope="package")
def new_brand(home):
    def make(exchanges=FERNWOOD[5:8], lists=(PRODUCTS, FAQ)):
        brand = home.with_history(next(ACCOUNTS), messages(exchanges), NOW)
        for each in lists:
            brand.import_list(each)
        return brand

    return make


@pytest.fixture(scope="package")
def brand(new_brand):
    return new_brand()
