import pytest

from ingest.records import Passage
from knowledge.statements.notes import MAX_VALUES, Notes, read_notes
from knowledge.statements.records import Name, Role
from qa_model.reading import prompts
from qa_model.reading.records import Reading
from tests.fakes.reader import UK, US, MarkupReader, said
from tests.history import NOW


def drawn(*turns, locale=UK):
    return said(0, *turns).statements(locale)


def sure(*turns, locale=UK):
    """Each sure quote, as the words for its subject and its value."""
    return [
        (" ".join(name.text for name in (*s.products[-1:], *s.variants)), s.value.text)
        for s in drawn(*turns, locale=locale)
        if s.sure and s.is_quote
    ]


def test_a_price_has_both_sides_names_for_its_product():
    (statement,) = drawn("hm for the [stool|P1]", "The [Heron Stool|P1] is {£45|price P1}")
    assert statement.products == (Name("stool", by_brand=False), Name("Heron Stool"))


def test_a_product_may_be_named_in_an_earlier_turn():
    turns = "is the [otter bench|P1] oak?", "It is!", "how much?", "{£210|price P1}"
    assert sure(*turns) == [("otter bench", "£210")]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (
            "[Stool|P1] {£45|price P1}, [lamp|P2] {£30|price P2}",
            [("Stool", "£45"), ("lamp", "£30")],
        ),
        ("[Stool|P1] and [lamp|P2] are {£45|price P1,P2}", [("Stool", "£45"), ("lamp", "£45")]),
        (
            "[Lamp|P1]: [small|P1.a] {£30|price P1.a} [large|P1.b] {£48|price P1.b}",
            [("Lamp small", "£30"), ("Lamp large", "£48")],
        ),
        (
            "[Lamp|P1] in [red|P1.a] or [blue|P1.b] is {£30|price P1.a,P1.b}",
            [("Lamp red", "£30"), ("Lamp blue", "£30")],
        ),
        ("[Stool|P1] is {£45|price P1}, so {£90|other -} for both", [("Stool", "£45")]),
        ("[Stool|P1] was {£45|price P1 old}, now {£52|price P1 fix}", [("Stool", "£52")]),
        ("[Stool|P1] starts at {£45|price P1 from}", [("Stool", "from £45")]),
    ],
)
def test_each_value_goes_to_what_the_reader_says_it_is_for(reply, expected):
    assert sure(reply) == expected


@pytest.mark.parametrize(
    "aside", ["and not on sale", "with a refund if it wobbles", "as each is a one-off", "for you"]
)
def test_no_word_hides_a_price_that_the_reader_read(aside):
    assert sure(f"The [stool|P1] is {{£52|price P1}} {aside}") == [("stool", "£52")]


def test_no_word_makes_a_change_or_an_offer_of_a_plain_price():
    (statement,) = drawn("[Rug|P1] is now {£95|price P1}. Any more questions on our sale today?")
    assert not (statement.is_change or statement.offer_ends)


@pytest.mark.parametrize(
    ("written", "locale", "sent"),
    [("28", UK, "£28"), ("9 quid", UK, "£9"), ("28", US, "$28"), ("$1.4k", US, "$1.4k")],
)
def test_a_bare_number_is_in_the_accounts_currency(written, locale, sent):
    assert sure(f"[Stool|P1] is {{{written}|price P1}}", locale=locale) == [("Stool", sent)]


def test_a_span_that_stops_short_gets_the_whole_amount():
    assert sure("[Stool|P1] is {£9|price P1}.50") == [("Stool", "£9.50")]


@pytest.mark.parametrize(
    "value",
    [
        "{£30|price P1 personal}",
        "{£30|price P1 vague}",
        "{£30-40|price P1}",
        "{£30|other -}",
        "{$30|price P1}",
        "{£0|price P1}",
        "{free|price P1}",
        "{£30|price?0.6 P1}",
        "{£30|price P1?0.4}",
        *(
            f"{{£30|price P1 {flag}?0.4}}"
            for flag in ("personal", "old", "future", "from", "vague")
        ),
    ],
)
def test_a_deal_a_guess_a_foreign_price_or_a_wavering_mark_is_never_sure(value):
    assert sure(f"The [stool|P1] is {value}") == []


def test_a_faint_mark_is_no_doubt():
    assert sure("The [stool|P1] is {£30|price?0.9 P1 personal?0.1}") == [("stool", "£30")]


def test_a_price_that_may_be_another_products_casts_doubt_on_that_one():
    statements = drawn("[stool|P1] or [lamp|P2]?", "It's {£30|price P1?0.8,P2?0.4}")
    roles = {each.products[0].text: each.role for each in statements}
    assert roles == {"stool": Role.STATES, "lamp": Role.MAY_STATE}


def test_an_amount_that_was_not_read_is_a_doubt_on_every_product_named():
    statements = drawn("[stool|P1] or [lamp|P2]?", "Make that £52")
    assert [(s.products[0].text, s.sure, s.is_quote) for s in statements] == [
        ("stool", False, False),
        ("lamp", False, False),
    ]


@pytest.mark.parametrize(
    "turns",
    [
        ("my friend paid {£30|price P1} for the [stool|P1]", "Lucky her!"),
        ("how much is the [stool|P1]", "See https://example.com/stool"),
        ("how tall is the [stool|P1]", "It's 45 cm, with 3 legs"),
    ],
)
def test_a_customers_claim_a_link_and_a_measure_state_nothing(turns):
    assert not any(each.is_quote for each in drawn(*turns))


@pytest.mark.parametrize("condition", ["for 2 pairs", "plus VAT", "collected in Leeds"])
def test_a_condition_that_was_read_as_one_is_kept(condition):
    (statement,) = drawn(f"[Socks|P1] are {{£14|price P1 if}} [{condition}|K]")
    assert (statement.condition, statement.sure) == (condition, True)


def test_words_that_were_not_read_as_a_condition_are_not_one():
    (statement,) = drawn("[Socks|P1] are {£14|price P1} (only the best for rainy walks)")
    assert statement.condition is None


@pytest.mark.parametrize(
    "condition",
    [
        "if you ask for Priya",
        "Priya only",
        "with Mrs Okafor's order",
        "when bought with any two other things from the same shelf on the same day",
    ],
)
def test_a_condition_that_is_unsafe_to_send_holds_its_value_back(condition):
    (statement,) = drawn(f"[Socks|P1] are {{£14|price P1 if}} [{condition}|K]")
    assert (statement.condition, statement.sure) == (None, False)


def test_a_customers_words_are_neither_sent_as_a_condition_nor_dropped_from_its_value():
    statements = drawn("[stool|P1] [with my initials on|K]?", "That's {£60|price P1 if}")
    assert [(each.condition, each.sure) for each in statements] == [(None, False)]


def test_shipping_values_get_their_own_place_and_service():
    statements = drawn(
        "[Norway|L:Norway] is {£12|ship_cost L:Norway}, or {£25|ship_cost S:express+L:Norway} by "
        "[express|S:express]. Here it's {free|ship_cost -}"
    )
    assert [(s.place and s.place.key, s.service, s.value.text) for s in statements] == [
        ("NO", "standard", "£12"),
        ("NO", "express", "£25"),
        (None, "standard", "free"),
    ]


def test_a_reply_with_too_many_values_only_puts_what_it_names_in_doubt():
    items = [f"[item {n}|P{n}] is {{£{n}|price P{n}}}" for n in range(1, MAX_VALUES + 2)]
    assert len(sure(", ".join(items[:-1]))) == MAX_VALUES
    assert sure(", ".join(items)) == []


def test_a_reader_that_declines_notes_nothing():
    assert read_notes(MarkupReader(), [Passage("t", "", "stool?", "£45", NOW)]) == [Notes()]


def test_a_price_is_disputed_where_its_own_question_is_answered_with_another():
    class Contrary(MarkupReader):
        def read(self, pairs):
            return [
                each
                if prompts.takes_marks(question)
                else Reading("£30", text.index("£30"), len(text), 1, 1)
                for (question, text), each in zip(pairs, super().read(pairs), strict=True)
            ]

    reader = Contrary()
    (reply,) = reader.teach("[Stool|P1] {£45|price P1}, [lamp|P2] {£30|price P2}")
    (notes,) = read_notes(reader, [Passage("t", "", "", reply, NOW)])
    assert [value.disputed for value in notes.values] == [True, False]
