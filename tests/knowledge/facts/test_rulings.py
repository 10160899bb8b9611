from collections import Counter
from decimal import Decimal

import pytest

from ingest.records import ListedPrice, PriceList
from knowledge.facts import listings, verdicts
from knowledge.facts.errors import VerdictError
from knowledge.facts.lines import Status
from knowledge.facts.listings import Source
from knowledge.statements.locale import Locale
from knowledge.statements.records import Origin
from knowledge.topics.findings import Reason
from tests.fakes.reader import History, ago, confirmed, is_held, listed, quoted, retired, said

NAME = "Heron Stool"
STOOL = quoted(30, NAME, "£45")
either_ruling = pytest.mark.parametrize("rule", [confirmed, listed])


def corrected(text, condition=None):
    history = History(STOOL)
    return history.plus(
        verdicts.correct(history.lines()[NAME], text, condition, "GBP", "ana", ago(0))
    )


@either_ruling
def test_a_ruling_outranks_history_and_settles_its_conflict(rule):
    history = History(quoted(6, NAME, "£45"), quoted(4, NAME, "£52"), rule(3, NAME, "£49"))
    assert history.price(NAME) == "£49"
    assert history.price(NAME, later=-3.5) is Reason.CONFLICT


@pytest.mark.parametrize(
    ("first", "second"), [(listed, confirmed), (confirmed, listed), (retired, listed)]
)
def test_among_rulings_the_latest_wins(first, second):
    assert History(STOOL, second(2, NAME, "£52"), first(3, NAME, "£49")).price(NAME) == "£52"


@either_ruling
@pytest.mark.parametrize("text", ["{£52|price P1}", "{£52|price P1 fix}", "£52"])
def test_a_ruling_is_a_draft_while_a_later_reply_contradicts_it(rule, text):
    history = History(rule(40, NAME, "£49"), said(20, "[heron stool|P1]?", text))
    assert (history.price(NAME), history.draft(product=NAME)) == (Reason.CONTRADICTED, "£49")
    assert history.plus(rule(1, NAME, "£49")).price(NAME) == "£49"


@pytest.mark.parametrize(
    "later",
    [
        quoted(5, NAME, "49 quid"),
        quoted(5, NAME, "£30", "personal"),
        quoted(5, NAME, "£39", "offer"),
    ],
)
def test_agreement_a_deal_or_an_ended_offer_does_not_contradict_a_ruling(later):
    assert History(listed(40, NAME, "£49"), later).price(NAME) == "£49"


@pytest.mark.parametrize(
    "text", ["[Heron Stool|P1] is {no more|stock P1 no gone}", "It's all {20% off|sale -}"]
)
def test_a_ruling_is_held_back_by_a_later_end_or_sale(text):
    assert is_held(History(listed(40, NAME, "£49"), said(1, text)).price(NAME))


def test_a_ruling_grows_old_too():
    assert History(confirmed(181, NAME, "£49")).price(NAME) is Reason.STALE


def test_a_list_dated_ahead_starts_on_its_day():
    history = History(STOOL, listed(-10, NAME, "£52"))
    assert (history.price(NAME), history.price(NAME, later=11)) == ("£45", "£52")


def test_a_retired_fact_is_not_even_a_draft_until_it_is_quoted_again():
    history = History(STOOL, retired(9, NAME, "£45"))
    assert (history.price(NAME), history.draft(product=NAME)) == (Reason.RETIRED, None)
    assert history.plus(quoted(2, NAME, "£52")).price(NAME) == "£52"


@pytest.mark.parametrize(
    ("entries", "status"),
    [
        ([STOOL, quoted(29, NAME, "£45"), quoted(28, NAME, "45")], Status.CURRENT),
        ([STOOL, quoted(29, NAME, "£52")], Status.CONFLICTING),
        ([STOOL, confirmed(2, NAME, "£45")], Status.CONFIRMED),
        ([quoted(200, NAME, "£45")], Status.STALE),
        ([quoted(9, NAME, "£39", "offer")], Status.EXPIRED),
    ],
)
def test_the_sheet_shows_how_a_fact_stands(entries, status):
    assert [line.status for line in History(*entries).lines().values()] == [status]


def test_a_correction_takes_the_accounts_currency_and_keeps_the_lines_id():
    history = corrected("49.5")
    assert history.price(NAME) == "£49.50"
    assert history.lines()[NAME].id == History(STOOL).lines()[NAME].id


@pytest.mark.parametrize("text", ["soon", "", "$49", "£49 or £52", "0"])
def test_a_correction_that_is_no_price_here_is_refused(text):
    with pytest.raises(VerdictError):
        corrected(text)


def test_an_offer_cannot_be_confirmed_into_a_lasting_price():
    with pytest.raises(VerdictError, match="offer"):
        verdicts.confirm(History(quoted(1, NAME, "£39", "offer")).lines()[NAME], "ana", ago(0))


@pytest.mark.parametrize(("sign", "currency"), [("$", "GBP"), (None, None)])
def test_a_list_in_another_or_no_currency_is_refused(sign, currency):
    prices = PriceList("plain", [ListedPrice(NAME, "", Decimal(49), sign)], Counter())
    with pytest.raises(VerdictError, match=r"currency|priced in"):
        listings.listed(prices.prices, Source(Origin.LIST, "prices.csv", ago(0), Locale(currency)))
