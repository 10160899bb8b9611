"""The price sheet, and what verdicts and price lists do to it."""

from datetime import timedelta
from decimal import Decimal

import pytest

from ingest.price_list import read_price_list
from knowledge import verdicts
from knowledge.history import add_messages
from knowledge.lookup import Knowledge
from knowledge.records import Policy, Question, Reason, Topic
from knowledge.rulings import add_rulings
from knowledge.sheet import price_sheet
from knowledge.store.errors import VerdictError
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

STOOL = FERNWOOD[:2]
LATER = NOW + timedelta(days=2)


def said(days, reply):
    return days, "how much is the heron stool", reply


@pytest.fixture
def knowledge(store, reader):
    return Knowledge(store, reader, Policy())


@pytest.fixture
def sheet(store, knowledge):
    def lines(*exchanges, now=NOW):
        add_messages(store, messages(exchanges))
        found = price_sheet(knowledge, ACCOUNT, now)
        return {(line.fact.topic, line.subject): line for line in found}

    return lines


@pytest.fixture
def stool(sheet):
    return lambda *exchanges, now=NOW: sheet(*exchanges, now=now)["price", "Heron stool"]


@pytest.fixture
def add_list(store, tmp_path):
    def add(text):
        (tmp_path / "list.csv").write_text(text)
        prices = read_price_list(tmp_path / "list.csv")
        return add_rulings(store, ACCOUNT, verdicts.listed(prices, "GBP", "list.csv", NOW))

    return add


def test_the_sheet_has_every_topic_with_its_status(sheet):
    lines = sheet(
        *FERNWOOD,
        (9, "how much is the wren shelf", "The Wren shelf is £20."),
        (6, "wren shelf price?", "The Wren shelf is £26."),
        (30, "how much is the vole hook", "The Vole hook is on sale at £3, today only."),
    )
    assert {key: line.status for key, line in lines.items()}.items() >= {
        ("price", "Heron stool"): "current",
        ("price", "Otter bench"): "stale",
        ("price", "Wren shelf"): "conflicting",
        ("price", "Vole hook"): "expired",
        ("ships_to", "Brazil"): "current",
        ("shipping_cost", "home"): "current",
        ("shipping_time", "Canada"): "current",
        ("stockist", "Heals"): "current",
    }.items()
    assert len({line.id for line in lines.values()}) == len(lines)


def test_confirming_settles_a_conflict(store, stool):
    line = stool(said(9, "The Heron stool is £45."), said(5, "The Heron stool is £52."))
    add_rulings(store, ACCOUNT, [verdicts.confirm(line, "ana", NOW)])
    assert (line.status, stool().status, stool().id) == ("conflicting", "confirmed", line.id)


def test_a_correction_outranks_history_until_a_later_reply_contradicts_it(store, stool):
    add_rulings(store, ACCOUNT, [verdicts.correct(stool(*STOOL), "55", None, "GBP", "ana", NOW)])
    assert (stool().fact.value.text, stool().doubt) == ("£55", None)
    later = stool(said(-1, "The Heron stool is £52."), now=LATER)
    assert (later.fact.value.text, later.doubt) == ("£55", Reason.CONTRADICTED)
    assert stool(now=NOW - timedelta(days=1)).fact.value.text == "£52"


def test_a_retired_fact_gives_no_draft_until_it_is_stated_again(store, knowledge, stool):
    add_rulings(store, ACCOUNT, [verdicts.retire(stool(*STOOL), "ana", NOW)])
    found = knowledge.look_up(ACCOUNT, Question(Topic.PRICE, "heron stool"), NOW)
    assert (found.reason, found.draft) == (Reason.RETIRED, None)
    assert stool(said(-1, "The Heron stool is £60."), now=LATER).status == "current"


def test_a_corrected_no_reaches_the_places_inside_it(store, knowledge, sheet):
    line = sheet(*FERNWOOD[5:7])["ships_to", "Canada"]
    add_rulings(store, ACCOUNT, [verdicts.correct(line, "No", None, "GBP", "ana", NOW)])
    question = Question(Topic.SHIPPING_COST, place="toronto")
    assert knowledge.look_up(ACCOUNT, question, NOW).value is False


@pytest.mark.parametrize(("value", "message"), [("soon", "an amount"), ("€50", "currency")])
def test_a_correction_of_another_type_is_refused(stool, value, message):
    with pytest.raises(VerdictError, match=message):
        verdicts.correct(stool(*STOOL), value, None, "GBP", "ana", NOW)


def test_a_price_list_outranks_history_and_shows_what_agents_quoted(stool, add_list):
    stool(*STOOL)
    assert add_list("product,price\nHeron stool,58\n") == 1
    assert add_list("product,price\nHeron stool,58\n") == 0
    assert (stool().fact.value.amount, stool().other_quote.value.text) == (Decimal(58), "£52")


def test_a_price_list_answers_for_products_that_nobody_has_asked_about(knowledge, add_list):
    add_list("product,size,price\nStoat rug,small,40\nStoat rug,large,90\nStoat rug pad,,12\n")

    def ask(**subject):
        return knowledge.look_up(ACCOUNT, Question(Topic.PRICE, **subject), NOW)

    assert ask(product="stoat rug", variant="large").value.text == "£90"
    assert ask(product="stoat rug").options == ("large", "small")
    assert ask(product="stoat rug", variant="medium").reason == Reason.UNKNOWN_VARIANT


def test_a_price_list_in_another_currency_is_refused(add_list):
    with pytest.raises(VerdictError, match="Nothing was imported"):
        add_list("product,price\nHeron stool,€58\n")


def test_rows_that_differ_in_one_small_word_keep_their_own_prices(knowledge, add_list):
    add_list(
        "product,variant,price\nBeeswax,100g jar,6\nBeeswax,100g tin,9\nWren oil,,20\n"
        "Wren oil+,,35\nOtter bed,Twin,300\nOtter bed,Full,400\nTack,,1\nThe Tacks,,4\n"
    )

    def ask(*subject):
        return knowledge.look_up(ACCOUNT, Question(Topic.PRICE, *subject), NOW)

    assert [ask("beeswax", kind).value.text for kind in ("100g jar", "tin")] == ["£6", "£9"]
    assert ask("beeswax", "100g").reason == Reason.AMBIGUOUS
    assert [ask(name).value.text for name in ("wren oil", "wren oil+")] == ["£20", "£35"]
    assert ask("otter bed").options == ("Full", "Twin")
    assert ask("otter bed", "full").value.text == "£400"
    assert ask("tack").reason == Reason.CONFLICT


def test_a_listed_price_keeps_its_unit_and_tax_basis(knowledge, add_list):
    add_list("Product,Unit,Price (GBP ex VAT)\nWebbing,metre,3\nTack,each,1\n")
    found = (knowledge.look_up(ACCOUNT, Question(Topic.PRICE, n), NOW) for n in ("webbing", "tack"))
    assert [fact.condition for fact in found] == ["per metre, ex VAT", "ex VAT"]


def test_a_list_may_name_the_dollar_that_the_history_left_open(tmp_path):
    (tmp_path / "list.csv").write_text("Product,Price (USD)\nStool,45.00")
    (ruling,) = verdicts.listed(read_price_list(tmp_path / "list.csv"), "$", "list.csv", NOW)
    assert ruling.value == "$45"
