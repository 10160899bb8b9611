from decimal import Decimal

import pytest

from knowledge.statements.values.money import (
    currencies_of,
    is_own,
    money_at,
    parse_money,
    write_money,
)


def read(written, before="It's ", after=", thanks"):
    return money_at(before + written + after, len(before), len(before + written))


@pytest.mark.parametrize(
    ("written", "amount", "currency"),
    [
        ("$18", "18", "USD"),
        ("£8.50", "8.50", "GBP"),
        ("$.79", "0.79", "USD"),
        ("$.89", "0.89", "USD"),
        ("12,50 €", "12.50", "EUR"),
        ("€7,5", "7.50", "EUR"),
        ("12€50", "12.50", "EUR"),
        ("1.299,00 €", "1299", "EUR"),
        ("€1 299", "1299", "EUR"),
        ("CHF 1'299", "1299", "CHF"),
        ("A$1,299", "1299", "AUD"),
        ("R$ 49,90", "49.90", "BRL"),
        ("15 quid", "15", "GBP"),
        ("48 dollars", "48", "USD"),
        ("$13.50 USD", "13.50", "USD"),
        ("R250", "250", "ZAR"),
        ("89 zł", "89", "PLN"),
        ("249 kr", "249", "SEK"),
        ("GH₵120", "120", "GHS"),
        ("KSh 2,500", "2500", "KES"),
        ("Rp 150.000", "150000", "IDR"),
        ("Rs. 999", "999", "INR"),
        ("Rs. 2,34,567", "234567", "INR"),
        ("₹2.5 lakh", "250000", "INR"),
        ("Rs 3 lakhs", "300000", "INR"),
        ("₹2.5L", "250000", "INR"),
        ("₹1.2 crore", "12000000", "INR"),
        ("₹1.2 cr", "12000000", "INR"),
        ("$1.4k", "1400", "USD"),
        ("₦25K", "25000", "NGN"),
        ("₦1,200k", "1200000", "NGN"),
        ("1,5k €", "1500", "EUR"),
        ("70p", "0.70", None),
        ("45 cents", "0.45", None),
        ("28", "28", None),
    ],
)
def test_an_amount_is_read_whole_however_it_is_written(written, amount, currency):
    money = read(written)
    assert (money.amount, money.text) == (Decimal(amount), written)
    assert currency in currencies_of(money.sign) if currency else money.sign is None


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("£9.50 100g", "9.50"),
        ("£9 250g", "9"),
        ("£12 500 ml", "12"),
        ("₹3,500/-", "3500"),
        ("£45.", "45"),
        ("£45 m'dear", "45"),
        ("£12 m or £14 l", "12"),
        ("£45 - 2 left", "45"),
        ("£9-250g", "9"),
        ("£50+", "50"),
        ("£14L", "14"),
        ("£45 grand total", "45"),
        ("£20 to £25", "20"),  # a rise or a range: the reader says which
    ],
)
def test_what_follows_an_amount_is_no_part_of_it(text, amount):
    assert money_at(text, 0, 2).amount == Decimal(amount)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("size 10 £45", "£45"),
        ("size 10-£45", "£45"),
        ("S,M,L,45", "45"),
        ("2 for 30", "30"),
        ("only€30", "€30"),
    ],
)
def test_what_comes_before_an_amount_is_no_part_of_it(text, written):
    assert money_at(text, len(text) - 1, len(text)).text == written


def test_a_span_must_touch_exactly_one_amount_and_gets_all_of_it():
    text = "£9.50 or £30 for the pair"
    assert money_at(text, 0, 2).text == "£9.50"
    assert money_at(text, 0, 12) is None
    assert money_at(text, 13, 16) is None


@pytest.mark.parametrize("text", ["$20-30", "£20–£30", "20-30€"])
def test_one_end_of_a_range_is_no_amount(text):
    assert money_at(text, 0, 2) is money_at(text, len(text) - 2, len(text)) is None


@pytest.mark.parametrize(
    ("sign", "currency", "expected"),
    [
        ("$", "CAD", True),
        ("$", "GBP", False),
        ("US$", "CAD", False),
        ("CA$", "USD", False),
        ("C$", "CAD", True),
        ("C$", "USD", False),
        ("AU$", "AUD", True),
        ("AU$", "USD", False),
        ("€", "GBP", False),
        ("£", "$", False),
        ("USD", "$", True),
        (None, "GBP", True),
        ("€", None, True),
    ],
)
def test_a_sign_is_an_accounts_own_only_if_it_can_mean_its_currency(sign, currency, expected):
    assert is_own(sign, currency) is expected


@pytest.mark.parametrize("written", ["$30 CAD", "CA$30", "C$30", "CAD $30", "AU$30", "30 euros"])
def test_a_foreign_amount_is_not_taken_for_a_bare_one(written):
    assert not is_own(read(written).sign, "USD")


def test_amounts_compare_by_figure_and_hedge():
    assert parse_money("£20") == parse_money("£20.00") == parse_money("20 quid")
    assert parse_money("from £20") != parse_money("£20")


@pytest.mark.parametrize("text", ["", "soon", "£20 or £30", "£20 for Sam", "-5"])
def test_a_typed_value_must_be_one_amount_and_nothing_else(text):
    assert parse_money(text) is None


@pytest.mark.parametrize("currency", ["GBP", "USD", "$", "EUR", "INR", "SEK", "GHS", "ZAR", None])
@pytest.mark.parametrize("amount", ["0.89", "18.50", "123456"])
def test_what_the_bot_writes_it_reads_back(amount, currency):
    money = parse_money(write_money(Decimal(amount), currency))
    assert money.amount == Decimal(amount) and is_own(money.sign, currency)
