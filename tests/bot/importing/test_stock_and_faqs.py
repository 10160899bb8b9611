"""What lists say of stock, and FAQ files, with no model."""

import pytest

from bot.curation.answers.listing import ruled_lines
from bot.home.errors import UserError
from ingest.records import ExportError
from knowledge.facts.errors import VerdictError
from knowledge.statements.records import Origin
from knowledge.topics.topic import Entry
from tests.history import ACCOUNT
from tests.knowledge.history.brands import priced


def stocked(office, *rows, **options):
    rows = (f"Linen Shirt,{each},£20" for each in rows)
    office.import_("product,size,stock,price", *rows, **options)


def told(office, variant=None):
    return office.draft("stock", product="linen shirt", variant=variant)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        *((each, "is in stock") for each in ("3", "1 200", "Yes", "In Stock")),
        *((each, "sold out") for each in ("0", "-2", "no", "Out of stock")),
        ("Pre-order", "can be pre-ordered"),
    ],
)
def test_a_stock_column_has_counts_or_words(office, cell, words):
    stocked(office, f"M,{cell}")
    assert words in told(office, "medium")


@pytest.mark.parametrize("cell", ["", "due friday", "01.07.2025"])
def test_a_variant_of_unknown_stock_leaves_the_product_unknown(office, cell):
    stocked(office, "S,0", f"M,{cell}")
    assert (told(office), told(office, "M")) == (None, None)
    assert "sold out" not in office.draft(product="linen shirt")


def test_a_discontinued_product_says_so(office):
    office.import_("product,price,status", "Linen Shirt,£20,discontinued", "Cap,£9,active")
    assert told(office) == "Sorry, Linen Shirt is discontinued."


@pytest.mark.parametrize("days", [30, -0.1])
def test_a_stray_price_in_a_reply_is_no_regular_one_beside_a_lists_variants(office, days):
    office.add(priced(days, "£3", "Linen Shirt"), priced(days - 0.1, "£3", "Linen Shirt"))
    stocked(office, "S,5", "M,5")
    office.wait(hours=12)
    assert office.cost("linen shirt") == "£20"


def test_visibility_is_not_stock(office):
    office.import_("product,price,visibility", "Linen Shirt,£20,TRUE")
    assert told(office) is None


@pytest.mark.parametrize(
    ("variant", "start"), [("34 / 32", "Sorry"), ("32 / 34", "Yes"), ("32 / 32", None)]
)
def test_two_numbers_count_in_their_order(office, variant, start):
    stocked(office, "34 / 32,0", "32 / 34,5", "32 / 30,5")
    draft = told(office, variant)
    assert (draft and draft.split(",")[0]) == start


def test_a_shade_answers_for_a_colour_only_where_there_is_no_plain_one(office):
    stocked(office, "Blue / M,5", "Light Blue / S,5", "Dark Red / S,5")
    assert told(office, "blue / S") is None
    assert "(Dark Red / S) is in stock" in told(office, "red / S")


def test_a_list_for_a_coming_day_gives_no_stock_yet(office):
    stocked(office, "M,0")
    stocked(office, "M,5", as_of="2025-06-25")
    assert "sold out" in told(office, "M")


def test_a_lists_stock_gives_drafts_after_a_day(office):
    stocked(office, "M,5")
    office.wait(hours=25)
    assert office.ask("stock", product="linen shirt") == "stale"


def faq(office, *rows, header="question,answer"):
    office.import_(header, *rows, name="faq.csv")
    lines = ruled_lines(office.settings, office.knowledge, ACCOUNT)
    return {each.subject: each.fact.value.text for each in lines if each.status != "expired"}


@pytest.mark.both_databases
def test_the_next_edition_of_an_faq_replaces_it_but_keeps_agents_rulings(office):
    faq(office, "Returns?,A month.", "Wrapping?,Free.", "Hours?,Mornings.", "Cash?,No.")
    office.agent.save(ACCOUNT, Entry("Wrapping?", "Free."), Origin.RETIRED)
    assert faq(office, "Returns?,A week.", "Wrapping?,Free.") == {"Returns?": "A week."}


def test_an_faq_as_people_save_it_reads_the_same(office):
    rows = ";;", "Category; Question ;ANSWER", "", "Orders;Returns?;A month."
    assert faq(office, *rows, header="Our FAQ;;") == {"Returns?": "A month."}


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("question,answer", "Returns?," + "long " * 200, "Line 3: An answer has 1 to 800 bytes"),
        ("question,answer", "cash,Yes.", "Lines 2 and 3 give one question two answers"),
        ("question,answer,customer", "Returns?,A month.,Imogen", "not plainly an FAQ"),
    ],
)
def test_an_unfit_faq_is_refused_whole(office, header, row, message):
    with pytest.raises((UserError, ExportError, VerdictError), match=message):
        faq(office, "Cash?,No.", row, header=header)
    assert ruled_lines(office.settings, office.knowledge, ACCOUNT) == []
