"""What credentials add, and what is particular to each platform."""

from datetime import timedelta

import pytest

from bot.shops.client import ShopError
from bot.shops.platforms import check_shop
from bot.shops.shopify import admin
from tests.fakes.shops import SECRET, Goods, Variant
from tests.fakes.shops.shopify import THROTTLED
from tests.history import ACCOUNT, NOW


def on(*shops):
    return pytest.mark.parametrize("shop", shops, indirect=True)


@on("shopify key", "woo key")
def test_zones_give_where_it_ships_at_what_cost_and_from_what_total_free(office, shop):
    office.sync()
    cost, ships = "shipping_cost", "ships_to"
    assert [office.ask(cost, place=p) for p in (None, "Leeds", "Paris")] == [
        "£4.50",
        "£4.50",
        "£12",
    ]
    assert office.ask(cost, service="express") == "£9"
    assert [office.ask("free_shipping", place=p) for p in (None, "France")] == [
        "£60",
        "never_stated",
    ]
    places = ("Germany", "USA", "Japan", "abroad")
    assert [office.ask(ships, place=each) for each in places] == [True, True, False, True]
    assert office.ask(cost, place="USA") == "never_stated"
    assert [office.ask(cost, product=p) for p in ("otter bench", "heron stool")] == [
        "product_limit",
        "£4.50",
    ]


@on("shopify key", "woo key")
def test_wrong_credentials_are_named_and_never_shown(office, shop, monkeypatch):
    monkeypatch.setenv("SHOP_SECRET", "wrong-secret")
    with pytest.raises(ShopError, match="Check the credentials") as raised:
        office.sync()
    assert "wrong-secret" not in str(raised.value)
    monkeypatch.delenv("SHOP_SECRET")
    with pytest.raises(ShopError, match="Set SHOP_SECRET"):
        office.sync()
    assert not any(SECRET in call.path for call in shop.calls)


@on("shopify key")
def test_a_token_that_expires_between_two_pages_is_replaced(office, shop):
    expired = []

    def expire(call, page):
        if page == 3 and not expired:
            expired.extend(shop.tokens)
            shop.tokens.clear()

    shop.trouble = expire
    assert office.sync().prices == 5
    assert sum("oauth" in call.path for call in shop.calls) == 2


@on("shopify key")
def test_a_lasting_token_is_used_as_it_is(office, shop):
    office.configure(shop.toml(ACCOUNT) + 'token_env = "SHOP_TOKEN"')
    assert [each.title for each in office.sync().policies] == ["Refunds"]
    shop.tokens.clear()
    with pytest.raises(ShopError, match="refused access"):
        office.sync()


@on("shopify key")
def test_throttling_a_costly_query_and_the_end_of_one_list_lose_nothing(office, shop, monkeypatch):
    monkeypatch.setattr(admin, "IN_ONE_LIST", 4)
    shop.largest_page = 60
    left = shop.fail(2, THROTTLED, times=2)
    synced = office.sync()
    assert (synced.prices, sum(synced.skipped.values()), left) == (5, 3, [])


@on("shopify key")
def test_an_account_in_another_country_gets_its_markets_prices(office, shop):
    shop.named("Heron Stool").variants[0].abroad = "61.00"
    office.configure(shop.toml(ACCOUNT, credentials=True) + f'[locale.{ACCOUNT}]\nhome = "US"')
    office.sync()
    assert office.cost() == "$61"
    assert (
        office.ask("ships_to", place="France"),
        office.ask("shipping_cost", place="France"),
    ) == (
        True,
        "never_stated",
    )


@on("shopify key")
def test_it_reads_what_its_scopes_allow_and_says_which_it_lacks(office, shop):
    assert "every scope" in check_shop(office.settings.brand.shop[ACCOUNT])
    shop.scopes = ["read_products"]
    for _ in range(2):
        assert (office.sync().prices, office.ask("shipping_cost")) == (5, "never_stated")
    assert "shipping zones (read_shipping)" in check_shop(office.settings.brand.shop[ACCOUNT])
    shop.scopes = []
    with pytest.raises(ShopError, match="read_products"):
        check_shop(office.settings.brand.shop[ACCOUNT])


@on("shopify")
def test_a_catalogue_that_names_no_currency_needs_the_setting(office, shop):
    shop.has_meta = False
    with pytest.raises(ShopError, match="Set `currency`"):
        office.sync()
    office.configure(shop.toml(ACCOUNT) + 'currency = "eur"')
    office.sync()
    assert office.cost() == "€45"


@on("woo key")
def test_a_scheduled_sale_starts_and_ends_between_two_reads(office, shop):
    hours = (f"{NOW + timedelta(hours=each):%Y-%m-%dT%H:%M:%S}" for each in (2, 4))
    shop.named("Heron Stool").variants[0].coming_sale = ("39", *hours)
    office.sync()
    prices = []
    for _ in range(3):
        office.wait(minutes=90)
        prices.append(office.cost())
    assert prices == ["£45", "£39", "£45"]


@on("woo key")
def test_a_price_entered_without_the_tax_that_is_shown_says_so(office, shop):
    shop.settings = {"calc_taxes": "yes", "prices_include_tax": "no", "tax_display_shop": "incl"}
    office.sync()
    assert office.draft(product="heron stool").startswith("Heron Stool is £45 plus tax.")
    assert office.ask("shipping_cost") == "never_stated"


@on("woo key")
def test_the_general_settings_narrow_the_zones(office, shop):
    shop.settings = {"allowed_countries": "specific", "specific_allowed_countries": ["GB", "FR"]}
    office.sync()
    assert [office.ask("ships_to", place=each) for each in ("France", "Germany")] == [True, False]


@on("woo", "woo key")
def test_names_are_unescaped(office, shop):
    shop.goods = [Goods("Salt & Pepper", [Variant("9.00")])]
    office.sync()
    assert office.draft(product="salt and pepper").startswith("Salt & Pepper is £9.")
