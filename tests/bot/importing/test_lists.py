"""How one price list follows another, a correction and time."""

import pytest

from bot.curation.importing.report import report_rows
from bot.curation.sheet import line_value
from tests.knowledge.history.brands import priced

pytestmark = pytest.mark.both_databases

FULL = ("Heron Stool,£45", "Otter Bench,£210", "Wren Shelf,£60")


def test_a_sale_with_no_end_lasts_three_days(office):
    office.import_("product,price,sale price", "Heron Stool,£45,£39")
    assert office.draft(product="heron stool") == "Heron Stool is £39, on offer at the moment."
    office.wait(days=4)
    assert office.cost() == "£45"


def test_a_dated_sale_runs_for_the_accounts_own_days(office):
    header = "product,price,sale price,sale starts,sale ends"
    office.import_(header, "Heron Stool,£45,£39,2025-06-20,2025-06-30")
    prices = []
    for moment in ((19, 22), (19, 23), (30, 22), (30, 23)):  # London is an hour ahead
        office.now = office.now.replace(day=moment[0], hour=moment[1])
        prices.append(office.cost())
    assert prices == ["£45", "£39", "£39", "£45"]


def test_a_newer_list_ends_a_sale_that_is_on_or_yet_to_come(office):
    header = "product,price,sale price,sale starts,sale ends"
    office.import_(
        header, "Heron Stool,£45,£39,,2025-09-30", "Wren Shelf,£60,£9,2025-07-01,2025-09-30"
    )
    office.list_("Heron Stool,£52", "Wren Shelf,£60")
    office.wait(days=30)
    assert (office.cost(), office.cost("wren shelf")) == ("£52", "£60")


def test_a_price_beside_a_higher_compare_at_price_is_a_draft_after_three_days(office):
    header = "Handle,Title,Variant Price,Variant Compare At Price"
    office.import_(header, "heron,Heron Stool,39,45", currency="GBP")
    assert office.cost() == "£39"
    office.wait(days=4)
    assert office.cost() == "sale_may_be_over"


def test_a_product_left_out_of_the_next_edition_loses_its_price(office):
    office.add(priced(30, "£40"))
    office.list_(*FULL)
    assert office.list_("Otter Bench,£220").dropped == []
    assert office.cost() == "£45"
    assert office.list_(*FULL[1:], name="autumn.csv").dropped == ["Heron Stool"]
    assert office.cost() == "unlisted"
    assert office.list_(*FULL).added == 1
    assert office.cost() == "£45"


def test_an_agents_later_word_outlasts_being_left_out(office):
    office.list_(*FULL)
    office.agent.correct(office.line("Heron Stool", office.now), "47", None)
    assert (office.list_(*FULL[1:]).dropped, office.cost()) == ([], "£47")


def test_a_product_that_a_partial_export_has_unpublished_loses_its_price(office):
    office.list_(*FULL)
    office.import_("product,price,published", "Heron Stool,£45,no", "Dune Throw,£89,yes")
    assert (office.cost(), office.cost("wren shelf")) == ("unlisted", "£60")


def test_the_same_list_again_names_the_correction_that_it_replaces(office):
    office.list_(*FULL)
    office.agent.correct(office.line("Heron Stool", office.now), "47", None)
    rows = dict(report_rows(office.list_(*FULL)))
    assert rows["Replaces"].startswith(
        "Heron Stool: £45 takes the place of an agent's correction to £47"
    )
    assert len(office.line("Wren Shelf", office.now).fact.timeline) == 1
    assert office.list_(*FULL).replaced == []


def test_a_list_dated_next_month_shows_as_coming(office):
    office.list_(FULL[0])
    report = office.list_("Heron Stool,£52", "Dune Throw,£89", as_of="2025-07-01")
    assert report.facts == {"confirmed": 1, "coming": 1}
    shown = [line_value(each) for each in office.sheet(office.now)]
    assert shown == ["£89 (from 2025-07-01)", "£45 (£52 from 2025-07-01)"]
    assert (office.cost(), office.cost("dune throw")) == ("£45", "coming")
    office.wait(days=13)
    assert (office.cost(), office.cost("dune throw")) == ("£52", "£89")
