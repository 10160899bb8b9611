"""Replies and questions that are easy to misread, through the real Rasa and reader."""

import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.home.settings import load_settings
from bot.proof.replay.report import replay
from knowledge.history.derivation import untracked
from knowledge.topics.registry import parse_value
from tests.fakes.brands import BENCHMARKS, FAULTS, NOW, open_home, threads_of
from tests.history import FERNWOOD, messages
from tests.history import NOW as FERNWOOD_NOW

pytestmark = pytest.mark.model

AFTER_THE_LAST_REPLY = NOW + timedelta(days=9)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with open_home(tmp_path_factory.mktemp("reading")) as opened:
        yield opened


def brand_of(home, name, now=NOW):
    return home.with_history(name, threads_of(FAULTS / f"{name}.csv"), now)


@pytest.fixture(scope="module")
def harmless(home):
    return brand_of(home, "harmless-words")


@pytest.fixture(scope="module")
def later(home):
    return brand_of(home, "later-replies", AFTER_THE_LAST_REPLY)


@pytest.fixture(scope="module")
def lakhs(home):
    return brand_of(home, "money-lakh")


@pytest.fixture(scope="module")
def multibuy(home):
    return brand_of(home, "money-multibuy")


@pytest.fixture(scope="module")
def swimwear(home):
    brand = brand_of(home, "swimwear")
    brand.import_list((FAULTS / "swimwear-products.csv").read_text("utf-8"))
    return brand


@pytest.fixture(scope="module")
def fernwood(home):
    refusal = (6, "are you stocked in john lewis", "No, we're not stocked in John Lewis.")
    return home.with_history("fernwood", messages([*FERNWOOD, refusal]), FERNWOOD_NOW)


@pytest.fixture(scope="module")
def ghanaian(home):
    history = BENCHMARKS / "messy/adinkrabrass/history.csv"
    about = r"takoradi|kumasi|tamale|\bship|abroad|outside|nationwide"
    return home.with_history("adinkrabrass", threads_of(history, about))


@pytest.mark.parametrize("product", ["heron stool", "wren lamp", "vole table"])
def test_a_harmless_word_does_not_hide_a_new_price(harmless, product):
    assert harmless.value(f"how much is the {product}?") == "£52"


@pytest.mark.parametrize("product", ["otter bench", "finch shelf"])
def test_an_announced_price_waits_for_its_day(harmless, product):
    assert harmless.value(f"how much is the {product}?") == "£45"
    in_march = replace(harmless, now=datetime(2027, 3, 2, tzinfo=UTC))
    assert in_march.value(f"how much is the {product}?") == "£60"


def test_any_more_questions_is_no_sign_of_a_change(harmless):
    turn = harmless.ask("how much is the teal rug?")
    assert (turn.decision, turn.reason) == ("handoff", "conflict")


def test_the_right_figure_in_another_currency_gets_no_yes(harmless):
    turn = harmless.ask("is shipping to canada $18?")
    assert turn.decision == "handoff" or turn.stance != "yes"
    assert "Yes" not in f"{turn.text} {turn.suggestion}"


def test_one_letter_tells_two_products_apart(harmless):
    assert harmless.value("how much is the vitamin A serum") == "£31"
    assert harmless.ask("how much is the vitamin serum").decision == "clarify"


def test_a_discontinued_product_loses_its_price(later):
    turn = later.ask("how much is the teapot?")
    assert (turn.decision, turn.reason, turn.suggestion) == ("handoff", "discontinued", None)


def test_a_bare_number_is_a_new_price(later):
    assert later.value("how much is the basket?") == "£28"


def test_the_replay_disagrees_with_a_reply_that_corrected_itself(later):
    report = replay(load_settings(home=later.home), later.assistant, [later.account], untracked)
    assert [each.agent_source.span for each in report.disagreements if each.thread == "b7"] == [
        "£55"
    ]


def test_a_list_outranks_a_price_that_was_quoted_with_a_size(home):
    brand = brand_of(home, "small-history", AFTER_THE_LAST_REPLY)
    report = brand.import_list((FAULTS / "small-prices.csv").read_text("utf-8"))
    turn = brand.ask("how much is the 200g candle?")
    if turn.decision == "answer":
        assert [claim.value for claim in turn.claims] == ["£14"]
    else:
        explained = [each["subject"].lower() for each in (*report.differences, *report.conflicts)]
        assert turn.decision == "handoff" and any("candle" in each for each in explained)


def test_a_list_outranks_the_history_under_another_name(home):
    history = threads_of(BENCHMARKS / "tidy/kettlecrow/history.csv", r"\bnest\b")
    brand = home.with_history("kettlecrow", history)
    report = brand.import_prices("Nest Ceramic Dripper,24.00")
    for name in ("nest ceramic dripper", "ceramic nest"):
        assert brand.value(f"how much is the {name}?") == "£24"
    assert [(each["value"], each["quoted"]) for each in report.differences] == [("£24", "£22")]


@pytest.mark.parametrize(
    ("product", "amount"),
    [
        ("harbor ring", 123_456),
        ("dune necklace", 150_000),
        ("tidal bangle", 200_000),
        ("cove stud", 4_500),
    ],
)
def test_an_amount_in_lakhs_is_sent_whole(lakhs, product, amount):
    assert parse_value("price", lakhs.value(f"how much is the {product}?")).amount == amount


@pytest.mark.parametrize(
    ("product", "parts"), [("trail socks", ["2 pairs", "from $34"]), ("reed candle", ["3", "$20"])]
)
def test_a_price_for_several_is_never_sent_without_their_number(multibuy, product, parts):
    turn = multibuy.ask(f"how much is the {product}?")
    assert turn.decision == "handoff" or all(part in turn.text for part in parts)
    assert parts[0] in (turn.suggestion or turn.text)


def test_words_that_fit_two_listed_products_are_asked_back(home):
    brand = home.with_history("isla", messages(FERNWOOD[:1]))
    brand.import_prices("Isla Mini Dress,60", "Isla Midi,75")
    turn = brand.ask("how much is the isla dress")
    assert turn.decision == "clarify"
    assert "Isla Mini Dress" in turn.text and "Isla Midi" in turn.text


@pytest.mark.parametrize(
    "text",
    [
        "tidal mug price? handle snapped off and the tea went all over my lap",
        "how much is the tidal mug? the old one exploded in the microwave",
        "how much is the reed candle, previous one started smoking",
    ],
)
def test_harm_inside_a_price_question_is_urgent(multibuy, text):
    turn = multibuy.ask(text)
    assert (turn.decision, turn.reason, turn.urgent) == ("handoff", "safety", True)
    assert "$" not in turn.text


@pytest.mark.parametrize(
    "text",
    [
        "is there a limit on how much one delivery can hold?",
        "how much can i put in one delivery",
        "do you do a voucher like john lewis does?",
    ],
)
def test_a_question_that_only_has_a_topics_words_is_handed_off(fernwood, text):
    assert fernwood.ask(text).decision == "handoff"


def test_an_inferred_no_does_not_beat_a_quoted_time(ghanaian):
    assert re.search(r"\b2 (working )?days", ghanaian.answer("how many days to takoradi"))


@pytest.mark.parametrize("place", ["takoradi", "kumasi", "sunyani", "ghana"])
def test_an_inferred_no_does_not_stand_for_the_home_country(ghanaian, place):
    turn = ghanaian.ask(f"do you deliver to {place}?")
    assert turn.stance != "no" and "don't ship" not in f"{turn.text} {turn.suggestion}"


def test_the_town_of_the_brands_own_shop_gets_no_refusal(swimwear):
    turn = swimwear.ask("can i pick up in store? im in encinitas")
    assert turn.decision == "handoff" and turn.stance != "no"


def test_the_sheet_has_the_listed_products_and_real_places(swimwear):
    assert {line.fact.subject for line in swimwear.sheet()} == {
        "Marlin One-Piece",
        "Marlin Long Torso One-Piece",
        "Harbor Tote",
        "Harbor Wet Bag",
    }
    assert [line.subject for line in swimwear.sheet("ships_to")] == ["Canada"]
    assert {line.subject for line in swimwear.sheet("stockist")} - {"Encinitas"} == {"Nordstrom"}


@pytest.mark.parametrize(
    "text", ["any more of the red scarves?", "I'm 5'3 and usually a 10, what size?"]
)
def test_an_ordinary_question_is_neither_urgent_nor_spam(fernwood, text):
    turn = fernwood.ask(text)
    assert (turn.decision, turn.urgent) == ("handoff", False) and turn.reason != "spam"
