"""Both platforms, with and without credentials."""

import pytest
from sqlalchemy import event

from bot.home.errors import UserError
from bot.shops import gathering
from bot.shops.client import ShopError
from knowledge.history.sheets import differences
from tests.fakes.loopback import Reply
from tests.fakes.shops import Goods, Variant
from tests.history import ACCOUNT
from tests.knowledge.history.brands import priced

one_shop = pytest.mark.parametrize("shop", ["shopify"], indirect=True)


def many(count):
    return [Goods(f"Peg {number}", [Variant("3.00")]) for number in range(count)]


def test_a_shop_alone_gives_prices_of_what_is_for_sale(office, shop):
    assert office.sync().prices == 5
    assert (
        office.draft(product="heron stool")
        == f"Heron Stool is £45. {shop.url}/products/heron-stool"
    )
    assert [office.cost("linnet lamp", v) for v in ("large", None)] == ["£48", "ambiguous"]
    assert office.draft(product="otter bench").startswith("Otter Bench is £180, on offer")
    assert office.draft(product="wren shelf").startswith(
        "Wren Shelf is £60, but sold out right now."
    )
    for name in ("badger table", "trade crate", "candle club"):
        assert office.cost(name) == "never_stated"


def test_a_change_of_price_or_stock_is_in_the_next_answer(office, shop):
    office.sync()
    assert office.cost() == "£45"
    shop.named("Heron Stool").variants = [Variant("52.00", in_stock=False)]
    shop.named("Wren Shelf").variants[0].in_stock = True
    shop.named("Otter Bench").variants = [Variant("210.00")]
    changes = office.sync().changes
    assert (len(changes.changed), changes.restocked) == (2, 2)
    assert office.draft(product="heron stool").startswith("Heron Stool is £52, but sold out")
    assert office.draft(product="wren shelf").startswith("Wren Shelf is £60. ")
    assert office.draft(product="otter bench").startswith("Otter Bench is £210. ")


@pytest.mark.both_databases
def test_a_sync_with_no_change_writes_only_its_time(office, shop):
    office.sync()
    written = []

    def note(connection, cursor, statement, *_):
        if cursor.rowcount > 0 and statement.startswith(("INSERT", "UPDATE", "DELETE")):
            written.append(statement.split("=")[0])

    event.listen(office.store.engine, "after_cursor_execute", note)
    office.sync()
    assert written == ["UPDATE shops SET read_at"]


@pytest.mark.parametrize(
    "fault",
    [Reply("slow down", 429, {"Retry-After": "0.0"}), Reply("oops", 503)],
    ids=["429", "503"],
)
def test_a_passing_fault_on_page_three_loses_nothing(office, shop, fault):
    shop.page_size = 1
    left = shop.fail(3, fault, times=3)
    assert (office.sync().prices, left) == (5, [])


@pytest.mark.parametrize(
    "fault",
    [
        Reply("oops", 500),
        Reply('{"products": [{"handle": "a", "ti'),
        Reply("<html>Password</html>"),
    ],
    ids=["500", "cut off", "not JSON"],
)
def test_a_lasting_fault_on_page_three_changes_nothing(office, shop, fault):
    shop.page_size = 1
    office.sync()
    before = office.facts()
    shop.named("Heron Stool").variants = [Variant("1.00")]
    shop.fail(3, fault, times=99)
    with pytest.raises(ShopError):
        office.sync()
    assert office.facts() == before != []


def test_an_empty_shop_changes_nothing(office, shop):
    office.sync()
    shop.goods.clear()
    with pytest.raises(ShopError, match="nothing for sale"):
        office.sync(force=True)
    assert office.cost() == "£45"


@one_shop
def test_a_page_that_comes_empty_once_removes_nothing(office, shop):
    office.sync()
    shop.fail(2, Reply({"products": []}))
    assert office.sync().changes.removed == []


@one_shop
def test_most_products_go_only_with_force(office, shop):
    shop.goods, shop.page_size = [*shop.goods, *many(30)], 50
    office.sync()
    del shop.goods[-30:]
    with pytest.raises(ShopError, match="30 of its 34"):
        office.sync()
    assert len(office.sync(force=True).changes.removed) == 30


def test_a_product_that_leaves_the_shop_loses_its_price_until_it_returns(office, shop):
    office.add(priced(30, "£40"))
    office.sync()
    shop.named("Heron Stool").state = "draft"
    office.sync()
    assert (office.cost(), office.draft(product="heron stool")) == ("unlisted", None)
    shop.named("Heron Stool").state = "live"
    office.sync()
    assert office.cost() == "£45"


@one_shop
def test_after_a_day_unread_its_prices_are_drafts(office, shop):
    office.sync()
    office.wait(hours=23)
    assert office.cost() == "£45"
    office.wait(hours=2)
    assert office.cost() == "shop_unread"
    assert office.draft(product="heron stool").startswith("Heron Stool is £45")
    assert {doubt for *_, doubt, _ in office.facts()} == {"shop_unread"}
    office.sync()
    assert office.cost() == "£45"
    assert {doubt for *_, doubt, _ in office.facts()} == {None}


@one_shop
def test_the_shop_is_as_late_as_its_last_good_read(office, shop):
    office.sync()
    office.wait(hours=1)
    office.add(priced(-0.01, "£52"))
    assert office.cost() == "contradicted"
    office.sync()
    assert office.cost() == "£45"
    office.list_("Heron Stool,£47")
    assert office.cost() == "£47"
    office.sync()
    assert office.cost() == "£45"


@one_shop
def test_its_products_join_the_names_in_use_and_other_quotes_are_reported(office, shop):
    office.add((9, "how much is the [milking seat|P1]", "The [Heron stool|P1] is {£40|price P1}."))
    office.list_("The Heron Oak Stool,£42", as_of="2025-06-01")
    office.sync()
    assert [office.cost(name) for name in ("milking seat", "heron oak stool")] == ["£45"] * 2
    [line] = differences(office.knowledge, ACCOUNT, office.now)
    assert (line.fact.value.text, line.other_quote.written) == ("£45", "£40")


@one_shop
def test_a_maker_or_a_kind_may_be_added_to_a_name_but_not_anothers(office, shop):
    shop.goods.append(Goods("Dune Throw", [Variant("89.00")], vendor="Skye", kind="Blankets"))
    office.sync()
    assert office.cost("skye dune throw blanket") == office.cost("dune blanket") == "£89"
    assert office.cost("skye heron stool") == "longer_name"


@one_shop
def test_links_can_be_left_out(office, shop):
    office.configure("product_links = false\n" + shop.toml(ACCOUNT))
    office.sync()
    assert office.draft(product="heron stool") == "Heron Stool is £45."


def test_a_shop_in_another_currency_than_the_accounts_is_refused(office, shop):
    office.add(priced(3, "€40"))
    with pytest.raises(ShopError, match="in GBP, and fernwood's in EUR"):
        office.sync()
    assert office.cost() == "€40"


def test_a_shop_over_the_limit_is_refused(office, shop, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_VARIANTS", 10)
    shop.goods = many(200)
    with pytest.raises(ShopError, match="over 10 variants"):
        office.sync()
    assert len(shop.calls) < 8


def test_no_redirect_is_followed(office, shop):
    shop.trouble = lambda call, page: Reply("", 301, {"Location": f"{shop.url}/new?key=1"})
    with pytest.raises(ShopError, match=r"moved to .*/new\. "):
        office.sync()
    assert len(shop.calls) == 1


@pytest.mark.parametrize(
    "line",
    [
        'url = "http://shop.example"',
        'url = "shop.example"',
        'url = "https://me:secret@shop.example"',
        'url = "https://shop.example"\nkey_env = "SHOP_KEY"',
        'url = "https://shop.example"\ncurrency = "pounds"',
    ],
)
def test_unsafe_or_incomplete_settings_are_refused(office, line):
    with pytest.raises(UserError, match=r"shop\.fernwood"):
        office.configure(f'[shop.fernwood]\nplatform = "shopify"\n{line}')


@one_shop
def test_a_product_may_gain_variants_and_lose_them(office, shop):
    office.sync()
    shop.named("Heron Stool").variants = [Variant("50.00", "Oak"), Variant("50.00", "Walnut")]
    office.sync()
    assert office.cost() == office.cost(variant="walnut") == "£50"
    shop.named("Heron Stool").variants = [Variant("50.00")]
    office.sync()
    assert (office.cost(), office.cost(variant="walnut")) == ("£50", "unlisted")


@one_shop
def test_an_agent_who_sends_an_unread_shops_price_renews_it_for_a_day_only(office, shop):
    office.sync()
    office.add(priced(-2, "£45"))
    office.wait(days=4)
    assert office.cost() == "shop_unread"
