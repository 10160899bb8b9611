"""The saved price sheet, and stored verdicts, names and price lists."""

from datetime import timedelta

import pytest

from bot.curation.sheet import line_fields
from ingest.lists.price_list import read_price_list
from knowledge.facts import verdicts
from knowledge.facts.listings import Source, listed
from knowledge.facts.settle import Policy
from knowledge.history.imports import lists
from knowledge.history.imports.log import Entry
from knowledge.history.rulings import add_naming, add_rulings
from knowledge.history.saved_sheets import load_sheet, stamp_of
from knowledge.history.sheets import conflicts_since
from knowledge.statements.locale import Locale
from knowledge.statements.records import Origin
from knowledge.topics.findings import Reason
from tests.fakes.reader import UK, ago
from tests.history import ACCOUNT, NOW
from tests.knowledge.history.brands import priced
from tests.upgrades.inbox import MARKED

pytestmark = pytest.mark.both_databases

LATER = ago(-2)


def on_offer(days, amount, until):
    reply = f"The [Heron stool|P1] is {{{amount}|price P1 offer}} [{until}|T]."
    return days, "how much is the [heron stool|P1]", reply


@pytest.fixture
def add_list(store, tmp_path):
    def add(text):
        (tmp_path / "list.csv").write_text(text, encoding="utf-8")
        prices = read_price_list(tmp_path / "list.csv")
        source, entry = Source(Origin.LIST, "list.csv", NOW, UK), Entry("list.csv", "list", NOW)
        return lists.add_list(
            store, ACCOUNT, source, listed(prices.prices, source), (), entry
        ).added

    return add


def test_the_sheet_has_every_topic_with_its_status(brand):
    brand.add(*MARKED)
    lines = brand.sheet()
    assert {(line.fact.topic, line.subject): line.status for line in lines}.items() >= {
        ("price", "Heron stool"): "current",
        ("price", "Otter bench"): "stale",
        ("price", "Wren shelf"): "conflicting",
        ("ships_to", "Brazil"): "current",
        ("shipping_cost", "home"): "current",
        ("shipping_time", "Canada"): "current",
        ("free_shipping", "home"): "current",
        ("stockist", "Tansy Homeware"): "current",
    }.items()
    assert len({line.id for line in lines}) == len(lines)


def test_a_saved_sheet_is_the_settled_one(brand, store):
    brand.add(*MARKED)
    lines = brand.sheet()
    saved = load_sheet(store, ACCOUNT, stamp_of(brand.reader.version, Policy(), {}), NOW)
    assert saved == lines != []
    assert list(map(line_fields, saved)) == list(map(line_fields, lines))


def test_a_saved_sheet_holds_only_for_its_time_reader_policy_and_locale(brand, store):
    def saved(version="markup", locales=(), now=NOW, **policy):
        stamp = stamp_of(version, Policy(**policy), dict(locales))
        return load_sheet(store, ACCOUNT, stamp, now)

    brand.add(priced(20, "£52"))
    assert brand.sheet() == saved()
    assert saved(now=ago(15)) is saved(now=LATER) is saved("another") is None
    assert saved(max_age=timedelta(days=5)) is saved(locales={ACCOUNT: Locale("EUR")}) is None


@pytest.mark.parametrize(
    ("history", "before", "after"),
    [
        ([priced(179.9, "£45")], ("£45", "current"), ("£45", "stale")),
        ([priced(60, "£45"), priced(-0.1, "£52")], ("£45", "current"), ("£52", "current")),
        ([on_offer(0.1, "£30", "today only")], ("£30", "current"), ("£30", "expired")),
    ],
)
def test_time_alone_changes_a_saved_sheet_within_the_day(brand, history, before, after):
    brand.add(*history)
    lines = brand.line(), brand.line(now=NOW + timedelta(hours=13))
    assert [(line.fact.value.text, line.status) for line in lines] == [before, after]


def test_confirming_settles_a_conflict(brand, store):
    brand.add(priced(9, "£45"), priced(5, "£52"))
    line = brand.line()
    add_rulings(store, ACCOUNT, [verdicts.confirm(line, "ana", NOW)])
    assert (line.status, brand.line().status) == ("conflicting", "confirmed")
    assert (brand.line().id, brand.price()) == (line.id, "£52")


def test_only_a_conflict_that_is_new_is_reported(brand):
    shelves = priced(30, "£20", "Wren shelf"), priced(25, "£26", "Wren shelf")
    brand.add(*shelves, priced(9, "£45"), priced(5, "£52"))
    found = conflicts_since(brand.knowledge, ACCOUNT, ago(7), NOW)
    assert [line.subject for line in found] == ["Heron stool"]
    assert conflicts_since(brand.knowledge, ACCOUNT, ago(1), NOW) == []


def test_a_correction_outranks_history_until_a_later_reply_contradicts_it(brand, store):
    brand.add(priced(20, "£52"))
    add_rulings(store, ACCOUNT, [verdicts.correct(brand.line(), "55", None, "GBP", "ana", NOW)])
    assert brand.price() == "£55"
    brand.add(priced(-1, "£52"))
    later = brand.line(now=LATER)
    assert (later.fact.value.text, later.doubt) == ("£55", Reason.CONTRADICTED)
    assert brand.price(now=ago(1)) == "£52"


def test_a_retired_fact_gives_no_draft_until_it_is_stated_again(brand, store):
    brand.add(priced(20, "£52"))
    add_rulings(store, ACCOUNT, [verdicts.retire(brand.line(), "ana", NOW)])
    found = brand.find(product="heron stool")
    assert (found.reason, found.draft) == (Reason.RETIRED, None)
    brand.add(priced(-1, "£60"))
    assert brand.price(now=LATER) == "£60"


def test_a_corrected_no_reaches_the_places_inside_it(brand, store):
    brand.add(*MARKED)
    line = next(n for n in brand.sheet() if (n.fact.topic, n.subject) == ("ships_to", "Canada"))
    add_rulings(store, ACCOUNT, [verdicts.correct(line, "No", None, "GBP", "ana", NOW)])
    assert brand.find("shipping_cost", place="toronto").value is False


def test_a_merge_holds_from_its_moment_on_and_outlasts_an_import(brand, store):
    brand.add(priced(60, "£45"), priced(5, "£52", "Wader perch"))
    add_naming(store, ACCOUNT, verdicts.merge(*brand.sheet()), "ana", NOW)
    assert [line.subject for line in brand.sheet()] == ["Heron stool"]
    assert (brand.price(), brand.price(now=ago(1))) == ("£52", "£45")
    brand.add(priced(-30, "£58", "Wader perch"))
    assert brand.price(now=ago(-31)) == "£58"


def test_a_price_list_outranks_history_and_shows_what_agents_quoted(brand, add_list):
    brand.add(priced(20, "£52"))
    assert [add_list("product,price\nHeron stool,58\n") for _ in range(2)] == [1, 0]
    assert (brand.price(), brand.line().other_quote.value.text) == ("£58", "£52")


def test_a_price_list_answers_for_products_that_nobody_has_asked_about(brand, add_list):
    add_list("product,size,price\nStoat rug,small,40\nStoat rug,large,90\nStoat rug pad,,12\n")
    assert brand.price("stoat rug", variant="large") == "£90"
    assert sorted(brand.find(product="stoat rug").options) == ["large", "small"]
    assert brand.price("stoat rug", variant="medium") is Reason.UNKNOWN_VARIANT


def test_rows_that_differ_only_in_their_holder_keep_their_own_prices(brand, add_list):
    add_list("product,variant,price\nBeeswax,100g jar,6\nBeeswax,100g tin,9\n")
    prices = [brand.price("beeswax", variant=kind) for kind in ("100g jar", "100g tin", "100g")]
    assert prices == ["£6", "£9", Reason.AMBIGUOUS]


def test_a_size_called_full_is_not_the_regular_one_beside_a_twin(brand, add_list):
    add_list("product,variant,price\nOtter bed,Twin,300\nOtter bed,Full,400\n")
    prices = [brand.price("otter bed", variant=size) for size in ("twin", "full", None)]
    assert prices == ["£300", "£400", Reason.AMBIGUOUS]


def test_a_plus_makes_another_product_and_a_plural_a_conflict(brand, add_list):
    add_list("product,price\nWren oil,20\nWren oil+,35\nTack,1\nThe Tacks,4\n")
    prices = [brand.price(name) for name in ("wren oil", "wren oil+", "tack")]
    assert prices == ["£20", "£35", Reason.CONFLICT]


def test_a_listed_price_keeps_its_unit_and_tax_basis(brand, add_list):
    add_list("Product,Unit,Price (GBP ex VAT)\nWebbing,metre,3\nTack,each,1\n")
    conditions = [brand.find(product=name).condition for name in ("webbing", "tack")]
    assert conditions == ["per metre, ex VAT", "ex VAT"]


def test_a_list_may_name_the_dollar_that_the_history_left_open(tmp_path):
    (tmp_path / "list.csv").write_text("Product,Price (USD)\nStool,45.00")
    source = Source(Origin.LIST, "list.csv", NOW, Locale("$"))
    (ruling,) = listed(read_price_list(tmp_path / "list.csv").prices, source)
    assert ruling.value == "$45"
