"""From an empty home to a right answer, with nothing but the start command."""

from datetime import timedelta

import pytest
from dotenv import dotenv_values
from playwright.sync_api import expect

from tests.bot.console.driving import (
    INBOX,
    PHONE,
    ask,
    logged_in,
    open_product,
    press,
    reply_to,
    serving,
    shows,
    upload,
)
from tests.fakes.loopback import eventually
from tests.fakes.meta import ACCESS_TOKEN, APP_ID, APP_SECRET, fake_meta, post_webhook
from tests.fakes.shops.shopify import fake_shopify
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN, CHANNEL, fake_slack
from tests.history import FERNWOOD, NOW, write_csv
from tests.ingest.files import archived, as_zip, save, thread_file

pytestmark = pytest.mark.model

WRAPPING = "We gift wrap any order for free: just tick the box at the checkout."
HISTORY = [
    *FERNWOOD,
    (9, "how much is the wren shelf", "The Wren shelf is £20."),
    (6, "how much is the wren shelf?", "The Wren shelf is £26."),
    (5, "how much is the finch tray?", "The Finch tray is £25."),
    (5, "what is the price of the robin platter", "The Robin platter is £25."),
    (4, "do you do gift wrapping?", WRAPPING),
    (3, "can you gift wrap it", WRAPPING),
    (2, "is gift wrapping available?", WRAPPING),
]


@pytest.fixture
def empty(tmp_path, browser):
    """It is told only where the fakes are."""
    with fake_meta() as meta, fake_slack() as slack:
        addresses = {"DMDESK_META_GRAPH_URL": meta.url, "DMDESK_SLACK_API_URL": slack.url}
        with serving(tmp_path / "home", addresses) as live:
            live.meta, live.slack = meta, slack
            live.password = dotenv_values(live.home / "dmdesk.env")["DMDESK_CONSOLE_PASSWORD"]
            assert live.password not in live.served.log.read_text()
            yield live


def step(page, title):
    page.goto("/setup")
    page.get_by_role("link", name=title).click()


def test_from_a_csv_through_the_checklist_and_all_of_it_outlasts_a_restart(
    browser, empty, tmp_path
):
    with logged_in(browser, empty.url, password=empty.password) as page:
        shows(page, "0 of 7 steps")
        upload(page, write_csv(tmp_path / "dms.csv", HISTORY))
        shows(page.get_by_role("region", name="Changes"), "£52")
        press(page, "Import it")
        shows(page, "dms.csv is imported")
        assert "Heron stool is £52." in reply_to(page, "how much is the heron stool?")

        go_through_the_checklist(page, empty)
        post_webhook(empty.served.url, INBOX.webhook(INBOX.message("linnet lamp price?")))
        assert eventually(empty.meta.texts)[0].startswith("Hello from the workshop!")
        expected = curate(page)

        empty.served.process.terminate()
        empty.served.process.wait()
        empty.served.start()
        empty.served.wait_until_ready()
        for question, reply in expected.items():
            assert reply_to(page, question) == reply
        page.goto("/setup")
        shows(page, "7 of 7 steps")
        page.goto("/replay")
        shows(page, "Would be answered")
    assert ACCESS_TOKEN not in empty.served.log.read_text()


def go_through_the_checklist(page, live):
    step(page, "Confirm currency")
    expect(page.get_by_label("Currency", exact=True)).to_have_value("GBP")
    press(page, "Confirm", home="GB", timezone="Europe/London")

    step(page, "Settle the conflicts")
    page.get_by_role("link", name="Wren shelf").click()
    expect(page.locator("mark")).to_have_text(["£26", "£20"])
    press(page, "Confirm")

    step(page, "Read the replay")
    press(page, "Run the replay")
    shows(page, "Would be answered")

    step(page, "Connect Meta and Slack")
    press(page, "Save the app", app_id=APP_ID, secret=APP_SECRET)
    expect(page.locator("#progress")).to_have_count(0)
    press(page, "Save the inbox", inbox_id=INBOX.id, token="an old token")
    shows(page.locator("#checks"), "failed")
    page.get_by_text("fernwood on Instagram").click()
    press(page.locator(f"#inbox-{INBOX.id}"), "Save the inbox", token=ACCESS_TOKEN)
    press(page, "Save Slack", bot_token=BOT_TOKEN, app_token=APP_TOKEN, channel=CHANNEL)
    expect(page.locator("#progress")).to_have_count(0)
    expect(page.locator("#checks .tag.green", has_text="Slack")).to_be_visible()
    expect(page.locator("#checks .tag.red")).to_have_count(0)
    assert ACCESS_TOKEN not in page.content() and BOT_TOKEN not in page.content()

    step(page, "Set the voice and hours")
    press(page, "Save the voice", greeting="Hello from the workshop!", handoff="See {nobody}")
    shows(page.get_by_role("alert"), "nobody")
    press(page, "Save the voice", handoff="One of us will write soon.")
    press(page, "Save the hours", monday="09:00-17:00", wednesday="09:00-17:00")

    step(page, "Choose a mode")
    page.locator("[value=auto]").check()
    press(page, "Use this mode")


def curate(page):
    """Each action changes the next answer. Gives each question with its reply."""
    replies = {}

    def check(question, words):
        replies[question] = reply_to(page, question)
        assert words in replies[question]

    check("how much is the wren shelf?", "£26")
    open_product(page, "Slow Burn candle")
    press(page, "Add the name", name="ember light")
    check("how much is the ember light?", "£16")
    open_product(page, "Finch tray")
    press(page, "Merge", name="robin platter")
    press(page, "Confirm", value="27")
    check("how much is the robin platter?", "£27")
    open_product(page, "Finch tray")
    press(page, "Split off Robin platter")
    check("how much is the robin platter?", "£25")
    open_product(page, "Heron stool")
    press(page, "Start the sale", reduction="50")
    check("how much is the large heron stool?", "£35")
    page.goto("/facts/new")
    press(page, "Add it", subject="Vole desk", value="140")
    check("how much is the vole desk?", "£140")

    press(ask(page, "how much is the badger table?"), "Add and try", value="330")
    shows(page.locator("article .ours").last, "£330")
    check("how much is the badger table?", "£330")
    assert "One of us will write soon." in reply_to(page, "do you gift wrap?")
    page.goto("/answers")
    press(page, "Approve", answer="We gift wrap any order for free, by hand.")
    check("do you gift wrap?", "by hand")
    return replies


def test_from_an_archive_and_then_a_shop_on_a_phone(browser, empty, tmp_path):
    files = {}
    for number, (days, asked, told) in enumerate(FERNWOOD):
        name, at = f"Customer {number}", NOW - timedelta(days)
        said = [archived(name, at, asked), archived("Fernwood", at + timedelta(0, 60), told)]
        path = f"your_instagram_activity/messages/inbox/customer_{4000 + number}/message_1.json"
        files[path] = thread_file([name, "Fernwood"], said)
    with logged_in(browser, empty.url, password=empty.password, width=PHONE) as page:
        upload(page, save(tmp_path / "archive.zip", as_zip(files)))
        press(page, "Import it")
        shows(page, "archive.zip is imported")
        assert "Heron stool is £52." in reply_to(page, "how much is the heron stool?")

        (prices := tmp_path / "prices.csv").write_text("Product,Price\nVole desk,£140\n")
        upload(page, prices)
        press(page, "Import it")
        shows(page, "prices.csv is imported")
        assert "£140" in reply_to(page, "how much is the vole desk?")
        page.goto("/import")
        press(page, "Undo prices.csv")
        assert "£140" not in reply_to(page, "how much is the vole desk?")

        with fake_shopify() as shop:
            page.goto("/settings/connections")
            press(page, "Connect the shop", url=shop.url)
            shows(page.locator("#checks"), "shipping rates")
            assert "£180" in reply_to(page, "how much is the otter bench?")
