import pytest

from knowledge.topics.findings import Reason
from tests.fakes.reader import History, confirmed, is_held, said

IN_LEEDS = said(
    30,
    "{Yes|stockist R:Quennell+L:Leeds yes}, [Quennell Home|R:Quennell] in [Leeds|L:Leeds]",
)


def stocked(history, subject):
    return history.ask("stockist", stockist=subject)


@pytest.mark.parametrize("subject", ["Quennell Home", "quennells", "leeds"])
def test_a_stockist_is_known_by_its_shop_and_by_its_town(subject):
    assert stocked(History(IN_LEEDS), subject) is True


def test_a_town_is_answered_with_its_shop():
    assert "Quennell Home" in History(IN_LEEDS).find("stockist", stockist="Leeds").condition


@pytest.mark.parametrize("subject", ["York", "Yarwood Home", "Quennell Garden Centre"])
def test_a_shop_or_town_never_spoken_of_gets_neither_yes_nor_no(subject):
    assert stocked(History(IN_LEEDS), subject) is Reason.NEVER_STATED


def test_a_yes_for_a_town_with_no_shop_to_name_is_a_draft():
    history = History(said(9, "[Leeds|L:Leeds]? {Yes|stockist L:Leeds yes}"))
    assert history.draft("stockist", stockist="Leeds") is True


def test_a_shop_that_is_named_in_reply_to_one_town_is_there():
    reply = "[Quennell Home|R:Quennell] {has us|stockist R:Quennell yes}"
    assert stocked(History(said(9, "anywhere in [Leeds|L:Leeds]?", reply)), "Leeds") is True
    elsewhere = said(9, "anywhere in [Leeds|L:Leeds]?", f"In [York|L:York], {reply}")
    assert is_held(stocked(History(elsewhere), "Leeds"))


@pytest.mark.parametrize("stance", ["yes", "no"])
def test_stockists_are_not_inherited(stance):
    shop = ", at [Quennell|R:Quennell]" * (stance == "yes")
    history = History(said(9, f"[France|L:France]? {{{stance}|stockist L:France {stance}}}{shop}"))
    assert stocked(history, "France") is (stance == "yes")
    assert is_held(stocked(history, "Lyon"))


def test_online_only_is_no_refusal_of_a_shop_by_name():
    assert is_held(stocked(History(said(9, "We're {online only|stockist - no}")), "Yarwood"))


@pytest.mark.parametrize(
    "dropped",
    [
        said(2, "We've {left|stockist R:Quennell no} [Quennell Home|R:Quennell]"),
        confirmed(2, "Quennell Home", "no", "stockist"),
    ],
)
def test_a_shop_that_was_dropped_is_no_longer_given_for_its_town(dropped):
    history = History(IN_LEEDS, dropped)
    assert stocked(history, "Quennell Home") is False
    assert stocked(history, "Leeds") is not True


def test_not_in_one_branch_is_no_refusal_of_the_chain():
    branch = "{Not|stockist R:Quennell+L:York no} at [Quennell Home|R:Quennell] [York|L:York]"
    assert stocked(History(IN_LEEDS, said(2, branch)), "Quennell Home") is not False


def test_leaving_all_shops_holds_every_earlier_yes_back():
    history = History(IN_LEEDS, said(2, "We're {online only|stockist - no fix} now"))
    assert is_held(stocked(history, "Leeds")) and is_held(stocked(history, "Quennell Home"))


def test_shipping_to_a_town_is_not_being_stocked_there():
    assert is_held(stocked(History(said(9, "[York|L:York] is {£4|ship_cost L:York}")), "York"))
