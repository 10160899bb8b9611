"""Each way of pointing at something, through `serve` with the real Rasa and reader."""

from contextlib import closing
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import count

import pytest

from tests.commands import run
from tests.fakes.loopback import eventually
from tests.fakes.meta import FakeMeta, Inbox, fake_meta, post_webhook
from tests.fakes.posts import advert, shared, story_reply
from tests.fakes.served import Served
from tests.fakes.shops import ENV, Goods, Variant
from tests.fakes.shops.shopify import fake_shopify
from tests.fakes.slack import FakeSlack, fake_slack
from tests.history import ACCOUNT, NOW, write_csv

pytestmark = pytest.mark.model

INSTAGRAM = Inbox(ACCOUNT, "instagram", "17840001", NOW, comments=True)
PAGE = Inbox(ACCOUNT, "messenger", "1001", NOW, comments=True)
GOODS = {"Dune Throw": "89.00", "Tidal Mug": "22.00", "Marten Rug": "140.00"}
GOODS |= {"Plover Reading Armchair": "610.00"}
STOOL, THIS = "Slow Sundays with the Heron stool ☕ #handmade", "how much is this?"
CUSTOMERS = map(str, count(8001))


@dataclass
class Live:
    url: str
    mode: str
    meta: FakeMeta
    slack: FakeSlack
    shop_url: str
    expired_story: str

    def deliver(self, event, inbox=INSTAGRAM, channel="messaging"):
        assert post_webhook(self.url, inbox.webhook(event, channel=channel)).status_code == 200

    def ask(self, text=THIS, customer=None, inbox=INSTAGRAM, **fields):
        customer = customer or next(CUSTOMERS)
        self.deliver(inbox.message(text, customer, **fields), inbox)
        return customer

    def told(self, customer, words):
        """The reply with these words. In `suggest` mode an agent must send it."""
        if self.mode == "suggest":
            card = self.slack.card(f"customer {customer},", "Draft:", words, button="Send")
            assert not any(words in text for text in self.meta.texts(customer))
            self.slack.click(card, "Send")
        own = eventually(lambda: [t for t in self.meta.texts(customer) if words in t])
        return next(s for s in self.meta.sent if (s.customer, s.text) == (customer, own[0]))

    def card(self, customer, *words):
        """One with no draft."""
        settled = ["will reply was sent"] * (self.mode == "auto" and "public comment" not in words)
        card = self.slack.card(f"customer {customer},", *words, *settled, button="Edit")
        assert "Send" not in card.buttons
        return card


@pytest.fixture(scope="module", params=["auto", "suggest"])
def live(tmp_path_factory, request):
    folder = tmp_path_factory.mktemp("posts")
    home, goods = folder / "home", [Goods(name, [Variant(p)]) for name, p in GOODS.items()]
    run(home, "import", write_csv(folder / "dms.csv"), "--no-facts")
    with (
        fake_meta() as meta,
        fake_slack() as slack,
        fake_shopify(goods=goods, currency="GBP", country="GB") as shop,
    ):
        rates = "slack = { posts_per_minute = 6000, updates_per_minute = 6000 }"
        settings = f'mode = "{request.param}"', "burst_seconds = 0", rates, shop.toml(ACCOUNT)
        (home / "dmdesk.toml").write_text("\n".join([*settings, INSTAGRAM.toml(), PAGE.toml()]))
        run(home, "sync")
        story = meta.posts.publish(INSTAGRAM, "Last few of the Tidal Mug!", "STORY")
        with closing(Served(home, folder / "log", meta.env | slack.env | ENV)) as served:
            served.wait_until_ready()
            eventually(lambda: any("/stories" in call.path for call in meta.calls))
            meta.posts.remove(story)
            yield Live(served.url, request.param, meta, slack, shop.url, story)
    assert '"ERROR"' not in (folder / "log").read_text()


@pytest.mark.parametrize(
    ("inbox", "kind"), [(INSTAGRAM, "post"), (INSTAGRAM, "reel"), (PAGE, "post")]
)
def test_a_shared_post_is_answered_by_its_caption_and_a_follow_up_too(live, inbox, kind):
    post = live.meta.posts.publish(inbox, STOOL)
    customer = live.ask(inbox=inbox, **shared(post, inbox.platform, kind))
    live.told(customer, "£52")
    live.told(live.ask("and the large?", customer, inbox), "£70")


def test_tags_outrank_the_caption(live):
    post = live.meta.posts.publish(INSTAGRAM, STOOL, tags=("Marten Rug",))
    assert "£52" not in live.told(live.ask("price?", **shared(post)), "£140").text


def test_a_story_is_known_by_its_saved_caption_or_its_link_sticker(live):
    live.told(live.ask(**story_reply(live.expired_story)), "£22")
    sticker = {"link_sticker_url": f"{live.shop_url}/products/dune-throw?utm_source=ig"}
    live.told(live.ask(**story_reply("404", **sticker)), "£89")


def test_an_advert_is_known_by_its_post_or_its_creative(live):
    posts, customer = live.meta.posts, next(CUSTOMERS)
    referral = advert("501", post_id=posts.publish(PAGE, STOOL))
    live.told(live.ask(inbox=PAGE, referral=referral), "£52")
    creative = {"effective_instagram_media_id": posts.publish(INSTAGRAM, "The Dune Throw", "AD")}
    live.deliver(INSTAGRAM.event(customer, referral=advert(posts.add(creative=creative))))
    live.told(live.ask("how much?", customer), "£89")


def test_a_product_page_a_shared_product_and_a_link_are_answered(live):
    referral = {"product": {"id": live.meta.posts.add(name="Tidal Mug")}}
    live.told(live.ask(inbox=PAGE, referral=referral), "£22")
    product = {"product": {"elements": [{"id": "77", "title": "Marten Rug", "subtitle": "£1"}]}}
    attachments = [{"type": "template", "payload": product}]
    live.told(live.ask(inbox=PAGE, attachments=attachments), "£140")
    live.told(live.ask(f"{live.shop_url}/collections/all/products/dune-throw how much?"), "£89")


def test_the_share_and_the_question_may_come_apart_in_either_order(live):
    post = live.meta.posts.publish(INSTAGRAM, STOOL)
    first = live.ask(None, **shared(post))
    live.told(first, "What would you like to know")
    live.told(live.ask(THIS, first), "£52")
    second = live.ask()
    live.told(second, "Which product")
    live.told(live.ask(None, second, **shared(post)), "£52")


def test_a_few_products_get_all_their_prices_and_more_get_quick_replies(live):
    few = live.meta.posts.publish(INSTAGRAM, "The Dune Throw and the Tidal Mug 🍂")
    assert "£22" in live.told(live.ask(**shared(few)), "£89").text
    customer = live.ask(**shared(live.meta.posts.publish(INSTAGRAM, "", tags=tuple(GOODS))))
    option = live.told(customer, "Which one").quick_replies[-1]
    live.ask(option["title"], customer, quick_reply={"payload": option["payload"]})
    live.told(customer, "£610")


def test_another_accounts_post_or_page_goes_to_an_agent(live):
    theirs = live.meta.posts.publish(replace(INSTAGRAM, id="999"), STOOL)
    for fields in (shared(theirs), shared("405"), {"text": f"{THIS} https://other.example/mug"}):
        customer = live.ask(**fields)
        live.card(customer, "not known to be")
        assert "£" not in "".join(live.meta.texts(customer))


def test_a_price_in_an_old_caption_gives_way_to_a_later_reply(live):
    post = live.meta.posts.publish(INSTAGRAM, "The Heron stool, £40", at=NOW - timedelta(days=150))
    live.told(live.ask(**shared(post)), "£52")


@pytest.mark.parametrize(
    ("reply", "price"), [("That's the Slow Burn candle, it's £16", "£16"), ("It's £35", "£35")]
)
def test_a_post_with_no_caption_is_known_once_an_agent_has_answered(live, reply, price):
    post = live.meta.posts.publish(INSTAGRAM, "")
    first, waiting = (live.ask(**shared(post)) for _ in range(2))
    live.card(waiting)
    live.slack.edit(live.card(first), reply)
    live.slack.card(f"customer {waiting},", "Draft:", price, button="Send")
    live.told(live.ask(**shared(post)), price)


def test_a_card_links_to_its_post_and_lets_an_agent_name_its_products(live):
    post = live.meta.posts.publish(INSTAGRAM, "Rainy days <!channel>")
    card = live.card(customer := live.ask(**shared(post)), "your post: “Rainy days")
    assert card.buttons["Open the post"]["url"] == live.meta.posts.permalink(post)
    view = live.slack.open_editor(card, "Name its products")
    assert live.slack.submit(view, "marten rug\ntidal mug") is None
    live.slack.card(f"customer {customer},", "£140", "£22", "says ana", button="Send")
    live.told(live.ask(f"{THIS} {live.meta.posts.permalink(post)}?igsh=1"), "£140")


@pytest.mark.parametrize("inbox", [INSTAGRAM, PAGE])
def test_comments_get_one_private_reply_or_nothing_or_a_card(live, inbox):
    post = live.meta.posts.publish(inbox, STOOL)
    texts = ["@kim we need this", "Beautiful work!", "mine arrived cracked", "price please"]
    authors = [next(CUSTOMERS) for _ in texts]
    for text, author in zip(texts, authors, strict=True):
        for change in [live.meta.posts.comment(inbox, post, text, author)] * 2:
            live.deliver(change, inbox, "changes")
    assert live.told(authors[3], "£52").comment
    live.card(authors[2], "public comment")
    live.told(live.ask("and the large?", authors[3], inbox), "£70")
    assert [len(live.meta.texts(each)) for each in authors] == [0, 0, 0, 2]
    assert not any(f"customer {a}," in card.text for a in authors[:2] for card in live.slack.cards)


@pytest.mark.parametrize(
    "opener",
    [
        {"postback": {"title": "Get Started", "payload": "GO"}},
        {"postback": {"title": "What services do you offer?", "payload": "ICE_1"}},
        {"message": {"mid": "m_1", "attachments": [{"type": "story_mention"}]}},
    ],
)
def test_the_question_after_an_opener_is_answered(live, opener):
    live.deliver(PAGE.event(customer := next(CUSTOMERS), **opener), PAGE)
    if "postback" in opener:
        seen = f"customer {customer},"
        eventually(
            lambda: live.meta.texts(customer) or [c for c in live.slack.cards if seen in c.text]
        )
    live.told(live.ask("how much is the heron stool?", customer, PAGE), "£52")
