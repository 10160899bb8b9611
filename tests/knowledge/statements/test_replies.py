"""One reply's statements beside each other, where the reader linked or flagged too much."""

from tests.fakes.reader import History, is_held, quoted, said


def test_an_exception_is_not_its_wholes():
    reply = (
        "{We ship|ships_to L:Canada yes} to [Canada|L:Canada] "
        "{except|ships_to L:Nunavut,L:Canada no} [Nunavut|L:Nunavut]"
    )
    history = History(said(5, reply))
    assert [history.ask("ships_to", place=p) for p in ("Toronto", "Nunavut")] == [True, False]


def test_a_yes_and_a_no_that_are_equally_sure_leave_it_open():
    reply = "{Yes|ships_to L:Peru yes} to [Peru|L:Peru]. {Not|ships_to L:Peru no} really"
    assert is_held(History(said(5, reply)).ask("ships_to", place="Peru"))


def test_a_rate_that_was_linked_to_two_places_gives_way_to_ones_own():
    reply = "[Peru|L:Peru] {£9|ship_cost L:Peru}, [Chile|L:Chile] {£14|ship_cost L:Peru,L:Chile}"
    history = History(said(5, reply))
    assert [history.ask("shipping_cost", place=p) for p in ("Peru", "Chile")] == ["£9", "£14"]


def test_a_regions_rate_does_not_replace_that_of_a_country_named_beside_it():
    own = said(9, "[Ireland|L:Ireland] is {£7|ship_cost L:Ireland}")
    reply = "[Ireland|L:Ireland] has its own, the [EU|L:EU] is {£10|ship_cost L:EU,L:Ireland}"
    history = History(own, said(5, reply))
    assert [history.ask("shipping_cost", place=p) for p in ("Ireland", "Spain")] == ["£7", "£10"]


def test_the_higher_of_two_prices_on_offer_is_the_regular_one():
    reply = "[Lectern|P1] {£39|price P1 offer} [today|T], normally {£52|price P1 offer?0.6}"
    history = History(said(0, reply))
    assert [history.price("lectern", later=days) for days in (0, 5)] == ["£39", "£52"]


def test_a_cut_that_comes_with_its_price_is_no_sale():
    reply = "{We've cut|sale P1} the [lectern|P1] to {£39|price P1 fix}"
    assert History(said(1, reply)).price("lectern") == "£39"


def test_a_lower_price_that_may_be_an_offer_is_a_draft():
    before = quoted(40, "Lectern", "£52")
    assert History(before, quoted(9, "Lectern", "£39", "offer?0.1")).draft(product="lectern")
    assert History(before, quoted(9, "Lectern", "£39")).price("lectern") == "£39"


def test_a_count_that_was_not_read_keeps_the_price_a_draft_and_is_in_it():
    found = History(said(1, "The [awl|P1] is 3 for {£20|price P1}")).find(product="awl")
    assert found.draft.condition == "for 3"


def test_a_condition_is_sent_with_the_rest_of_its_clause():
    reply = "Free over {£60|free_over - if}, contiguous 48 [states|K] only."
    assert History(said(1, reply)).find("free_shipping").condition == "contiguous 48 states only"


def test_a_price_that_was_read_as_a_cost_to_a_place_is_a_doubt_on_its_product():
    misread = said(2, "[Zorvik|L:Zorvik]?", "{£70|ship_cost L:Zorvik}")
    assert is_held(History(quoted(40, "Zorvik", "£64"), misread).price("zorvik"))


def test_one_no_overturns_a_yes_only_as_news_or_when_it_is_given_again():
    def no(days, flags=""):
        return said(days, f"{{Not|ships_to L:Peru no {flags}}} to [Peru|L:Peru]")

    served = History(said(90, "[Peru|L:Peru] is {£9|ship_cost L:Peru}"))
    assert is_held(served.plus(no(9)).ask("ships_to", place="Peru"))
    assert served.plus(no(9, "fix")).ask("ships_to", place="Peru") is False
    assert served.plus(no(9), no(5)).ask("ships_to", place="Peru") is False


def test_a_count_that_was_read_as_a_price_is_not_sent():
    assert is_held(History(said(1, "[Awl|P1] {3|price P1} for {£20|price P1}")).price("awl"))
