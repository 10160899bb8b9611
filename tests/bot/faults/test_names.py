"""One product under many names has one price, through the real Rasa and reader."""

import re
from dataclasses import replace

import pytest
from sqlalchemy import delete

from knowledge.facts.lines import Status
from knowledge.history.saved_sheets import note_change
from knowledge.store.tables import RulingRow
from tests.fakes.brands import BENCHMARKS, FAULTS, open_home, threads_of

pytestmark = pytest.mark.model

MARLINS = ["", *(f" in {c} size {size}" for c in ("black", "coral") for size in ("S", "M"))]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with open_home(tmp_path_factory.mktemp("names")) as opened:
        yield opened


@pytest.fixture(scope="module")
def brands(home):
    lumora = threads_of(BENCHMARKS / "tidy/lumora/history.csv")
    histories = {n: [m for m in lumora if m.account == n] for n in ("lumora_uk", "lumora_us")}
    histories["swimwear"] = threads_of(FAULTS / "swimwear.csv")
    return {name: home.with_history(name, history) for name, history in histories.items()}


@pytest.fixture(autouse=True)
def no_rulings_are_left(home, brands):
    """So that every test starts from the same history, which is read only once."""
    yield
    with home.store.write() as session:
        session.execute(delete(RulingRow))
        for name in brands:
            note_change(session, name)


@pytest.fixture
def uk(brands):
    return replace(brands["lumora_uk"])


@pytest.fixture
def us(brands):
    return replace(brands["lumora_us"])


@pytest.fixture
def swimwear(brands):
    brand = replace(brands["swimwear"])
    brand.import_list((FAULTS / "swimwear-products.csv").read_text("utf-8"))
    return brand


def prices(lines):
    return sorted(line.fact.value.text for line in lines)


def test_a_correction_holds_under_another_name(uk):
    uk.agent().correct(uk.line(product="base camp"), "36", None)
    for name in ("base camp", "the foundation"):
        assert uk.value(f"how much is {name}?") == "£36"


def test_retiring_holds_under_another_name(uk):
    uk.agent().retire(uk.line(product="base camp"))
    for name in ("base camp", "the foundation"):
        turn = uk.ask(f"how much is {name}?")
        assert (turn.decision, turn.suggestion) == ("handoff", None)


def test_a_listed_longer_name_is_a_new_product(us):
    us.import_prices("Bronze Age Stick,22")
    assert prices(us.sheet(about="bronze age")) == ["$22", "$30"]
    assert us.value("how much is the bronze age stick?") == "$22"
    assert [claim.value for claim in us.ask("how much is bronze age?").claims] == ["$30"]


def test_a_confirmed_product_has_one_line_and_one_price(uk):
    ruled = uk.agent().confirm(uk.line(product="matte about you"))
    assert prices(uk.sheet(about="matte about you")) == [ruled.ruling.value]
    for name in ("matte about you", "the matte about you lipstick"):
        assert uk.value(f"how much is {name}?") == ruled.ruling.value


def test_a_place_that_is_no_longer_served_has_no_free_shipping(us):
    us.agent().correct(us.line("ships_to", place="canada"), "no", None)
    assert us.value("do canadians get free shipping?") == "no"


def test_what_a_reply_counts_with_the_home_country_is_served(uk):
    assert uk.value("do you ship to the channel islands?") == "yes"


def test_a_flourish_is_no_condition(us):
    reply = us.answer("how much is the classic bullet?")
    assert "$24" in reply and "tacos" not in reply


def test_a_name_that_is_a_phrase_gets_its_own_price_or_none(us):
    assert {claim.value for claim in us.ask("how much is what's the matte?").claims} <= {"$24"}


def test_a_listed_mini_is_a_new_variant(uk):
    uk.import_prices("Lash Resort Mini,22")
    assert prices(uk.sheet(about="lash resort")) == ["£22", "£42"]
    assert uk.value("how much is the lash resort serum?") == "£42"
    assert uk.value("how much is the lash resort mini?") == "£22"


def test_a_listed_mini_does_not_revive_a_retired_product(uk):
    uk.agent().retire(uk.line(product="lash resort"))
    uk.import_prices("Lash Resort Mini,22")
    turn = uk.ask("how much is the lash resort serum?")
    assert turn.decision != "answer" and "£42" not in (turn.suggestion or "")


def test_a_list_replaces_a_correction_that_was_made_under_another_name(us):
    us.agent().correct(us.line(product="lash laugh mascara"), "26.50", None)
    us.import_prices("Lash Laugh,30")
    assert prices(us.sheet(about="^(?!.*waterproof).*lash laugh")) == ["$13", "$30"]
    for name in ("lash laugh", "the lash laugh mascara", "the full size lash laugh"):
        assert us.value(f"how much is {name}?") == "$30"
    assert us.value("how much is the lash laugh mini?") == "$13"


def test_a_listed_price_with_no_size_is_that_of_the_only_size(home):
    history = threads_of(BENCHMARKS / "tidy/kettlecrow/history.csv", "nyeri|kenya")
    brand = home.with_history("kettlecrow", history)
    brand.import_prices("Kenya Nyeri AA,17")
    assert brand.value("how much is 250g of the kenya nyeri aa?") == "£17"


@pytest.mark.parametrize("price", ["$128", "$88.50"], ids=["a correction", "a sale"])
def test_every_variant_at_the_old_price_follows_its_product(swimwear, price):
    if price == "$128":
        swimwear.agent().correct(swimwear.line(product="Marlin One-Piece"), "128", None)
    else:
        swimwear.import_list("product,price,sale price\nMarlin One-Piece,118,88.50")
    said = {swimwear.value(f"how much is the marlin one-piece{each}?") for each in MARLINS}
    assert said == set(prices(swimwear.sheet(about="marlin one-piece"))) == {price}
    assert swimwear.value("how much is the marlin long torso one-piece?") == "$124"


def test_the_sheet_has_only_real_subjects(uk, us):
    lines = [line for b in (uk, us) for t in ("ships_to", "stockist") for line in b.sheet(t)]
    subjects = {line.subject.lower() for line in lines}
    assert "canada" in subjects and subjects & {"fob", "tô", "side", "hit pan"} == set()


@pytest.mark.parametrize("topic", ["shipping_cost", "shipping_time", "free_shipping"])
def test_home_and_the_home_country_are_one_subject(uk, topic):
    at_home = re.compile(r"home|(the )?(uk|united kingdom)", re.I)
    conflicts = (line for line in uk.sheet(topic) if line.status is Status.CONFLICTING)
    assert len([line for line in conflicts if at_home.fullmatch(line.subject)]) <= 1
    assert uk.line(topic).id == uk.line(topic, place="the UK").id
