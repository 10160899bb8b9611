from dataclasses import dataclass, replace

import pytest

from knowledge.facts.posts import Post, look_up_about
from knowledge.topics.findings import Fact, Question, Reason
from tests.fakes.reader import History, confirmed, listed, quoted, said

POST = "media:1"
SHOP = History(
    quoted(20, "Heron stool", "£52"),
    quoted(20, "Otter stool", "£80"),
    quoted(19, "Linnet lamp", "£30", variant="small"),
    quoted(18, "Linnet lamp", "£48", variant="large"),
    quoted(17, "Slow Burn candle", "£16"),
    listed(9, "Dune throw", "£89", link="https://www.shop.example/products/dune"),
)


@dataclass
class Shown:
    history: History
    post: Post

    def find(self, topic="price", later=0, **subject):
        question = Question(topic, post=POST, **subject)
        return look_up_about(question, self.post, self.history.book(later))

    def price(self, product=None, **subject):
        found = self.find(product=product, **subject)
        return found.value.text if isinstance(found, Fact) else found.reason


def post(*written, history=SHOP, **fields):
    about = [replace(each, about=POST) for each in written]
    whole = Post(frozenset({POST}), is_own=True, passages=tuple(each.read() for each in about))
    return Shown(history.plus(*about), replace(whole, **fields))


def test_a_caption_with_one_product_gives_its_price_and_variant():
    assert (
        post(said(1, "Sunday with the [Heron|P1] ☕ this [stool|P1] is a keeper")).price() == "£52"
    )
    lamp = post(said(1, "The [large|P1.a] [Linnet lamp|P1] is back"))
    assert (lamp.price(), lamp.price(variant="small")) == ("£48", "£30")


def test_several_products_are_named_and_the_customers_word_picks_one():
    shown = post(said(1, "[Heron stool|P1] + [Slow Burn candle|P2]"))
    assert shown.find().options == ("Heron stool", "Slow Burn candle")
    assert (shown.price("stool"), shown.price("otter stool")) == ("£52", "£80")


def test_a_word_that_fits_nothing_in_the_post_is_no_answer():
    shown = post(said(1, "Meet the [Heron stool|P1]"))
    assert shown.price("candle") == shown.price("vase") == Reason.UNKNOWN_POST


@pytest.mark.parametrize(
    ("caption", "reason"),
    [
        ("New [candles|P1] on Friday", Reason.UNKNOWN_POST),
        ("The new [Wren shelf|P1] beside our [Heron stool|P2]", Reason.SEVERAL_SHOWN),
        ("Closed on Monday", Reason.UNKNOWN_POST),
    ],
)
def test_a_caption_that_may_show_something_else_gives_no_price(caption, reason):
    assert post(said(1, caption)).price() == reason


def test_a_price_in_a_caption_is_as_old_as_its_post():
    caption = "The [Heron stool|P1], yours for {£45|price P1}"
    assert (post(said(90, caption)).price(), post(said(1, caption)).price()) == ("£52", "£45")


def test_an_agent_outranks_a_link_which_outranks_tags_and_hashtags():
    page = frozenset({POST, "link:shop.example/products/dune"})
    fields = {"names": ("otter stool",), "pointers": page, "tags": ("Slow Burn Candle",)}
    prices = [
        post(caption="#HeronStool #home", **dict([*fields.items()][first:])).price()
        for first in range(4)
    ]
    assert prices == ["£80", "£89", "£16", "£52"]


def test_only_the_brands_own_post_or_page_counts():
    assert post(said(1, "The [Heron stool|P1]"), is_own=False).price() == Reason.OTHERS_POST
    for site, found in (("shop.example", "£89"), ("other.example", Reason.OTHERS_POST)):
        page = frozenset({f"link:{site}/products/dune"})
        assert post(is_own=False, pointers=page).price() == found


def test_an_answer_about_a_post_names_its_product_which_then_follows_its_fact():
    answer = said(5, "how much is this", "That's the [Heron stool|P1], {£52|price P1}")
    assert post(answer, history=SHOP.plus(confirmed(1, "Heron stool", "£55"))).price() == "£55"


def test_a_bare_price_holds_for_the_post_alone_and_not_for_long():
    shown = post(said(1, "how much is this", "{£140|price -}"))
    assert (shown.price(), shown.price(later=31)) == ("£140", Reason.STALE)
    assert shown.price(variant="large") == Reason.UNKNOWN_VARIANT
    sale = said(0.5, "any offers?", "{20% off|sale - offer} everything")
    assert replace(shown, history=shown.history.plus(sale)).price() == Reason.ON_SALE


@pytest.mark.parametrize(
    "turns",
    [
        ("how much is the one on the left", "{£140|price -}"),
        ("how much is the [stool|P1]", "The [Heron stool|P1] is {£52|price P1}"),
        ("how much is this", "{Sold out|stock - no}, but the [Otter stool|P1] is {£80|price P1}"),
        ("how much is this", "For you, {£99|price - personal}"),
    ],
)
def test_an_answer_about_part_of_a_post_or_something_else_teaches_nothing_of_it(turns):
    assert post(said(1, *turns)).price() == Reason.UNKNOWN_POST


def test_a_shipping_question_follows_the_limits_of_what_the_post_shows():
    history = SHOP.plus(
        said(9, "We {do|ships_to L:Canada yes} ship to [Canada|L:Canada]"),
        said(8, "[Slow Burn candle|P1] {can't|ships_to P1+L:Canada no} go to [Canada|L:Canada]"),
    )
    found = [
        post(history=history, tags=tags).find("ships_to", place="Canada").value
        for tags in ((), ("Heron stool",), ("Slow Burn candle",))
    ]
    assert found == [True, True, False]


def test_a_product_that_is_only_mentioned_beside_a_bare_price_is_not_the_posts():
    reply = "It's {£35|price -}, and goes well with the [Heron stool|P1]"
    assert post(said(1, "how much is this", reply)).price() == "£35"


def test_an_agents_other_price_for_the_post_holds_its_captions_product_back():
    caption = said(9, "The [Heron stool|P1]")
    prices = [
        post(caption, said(1, "how much?", f"{{{p}|price -}}")).price() for p in ("£52", "£70")
    ]
    assert prices == ["£52", Reason.UNKNOWN_POST]


def test_a_captions_bare_figure_is_no_price():
    shown = post(said(1, "The [Heron stool|P1] stands {45|price P1} high"))
    assert shown.price() != "£45"


def test_part_of_a_name_counts_though_the_reader_passed_it_over():
    shown = post(said(1, "Slow start. Team Heron or team Otter?"))
    assert shown.find().options == ("Heron stool", "Otter stool")
