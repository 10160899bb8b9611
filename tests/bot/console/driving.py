"""`dmdesk serve` with its console, and what a person does there in a real Chromium."""

import re
from contextlib import closing, contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.fakes.loopback import HOST, free_port
from tests.fakes.meta import Inbox, post_webhook
from tests.fakes.served import Served
from tests.history import ACCOUNT, NOW

INBOX = Inbox(ACCOUNT, "instagram", "17840001", NOW)
PASSWORD = "a fake password"
HOSTILE = """"'></textarea><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"""
WIDE, PHONE = 1280, 390
PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def serving(home, variables):
    port = free_port()
    with closing(Served(home, home.parent / "log", variables, f"--console-port={port}")) as served:
        served.wait_until_ready()
        yield SimpleNamespace(url=f"http://{HOST}:{port}", served=served, home=home)


@contextmanager
def logged_in(browser, url, name="", password=PASSWORD, width=WIDE):
    """By keyboard. The page must raise no error, open no dialog and breach no policy."""
    with browser.new_context(base_url=url, viewport={"width": width, "height": 800}) as context:
        context.set_default_timeout(PATIENCE_MS)
        page, complaints = context.new_page(), []
        page.on("console", lambda line: "Security Policy" in line.text and complaints.append(line))
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("dialog", lambda dialog: complaints.append(dialog.message))
        page.goto("/")
        expect(page.get_by_label("Your name")).to_be_focused()
        for text, key in ((name, "Tab"), (password, "Enter")):
            page.keyboard.type(text)
            page.keyboard.press(key)
        expect(page.get_by_role("button", name="Log out")).to_be_visible()
        yield page
    assert complaints == []


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def press(place, name, /, **typed):
    """Type into the fields of these names, press, and wait until the form has been answered."""
    page = getattr(place, "page", place)
    form = button(place, name).locator("xpath=ancestor::form")
    for field, text in typed.items():
        if (found := form.locator(f"[name={field}]")).evaluate("f => f.tagName") == "SELECT":
            found.select_option(text)
        else:
            found.fill(text)
    button(place, name).hover(position={"x": 3, "y": 3})
    with page.expect_response(lambda response: response.request.method == "POST"):
        button(place, name).click()
    expect(page.locator("[aria-busy]")).to_have_count(0)


def shows(place, text):
    expect(place.locator("body") if hasattr(place, "goto") else place).to_contain_text(text)


def ask(page, text):
    """In a new conversation. Gives the turn."""
    page.goto("/try")
    if button(page, "Start again").count():
        press(page, "Start again")
    press(page, "Ask", text=text)
    return page.locator("article").last


def reply_to(page, text):
    return ask(page, text).locator(".ours .bubble").first.inner_text()


def upload(page, path):
    page.goto("/import")
    page.get_by_label("File", exact=True).set_input_files(path)
    press(page, "See what would change")
    expect(page.locator("#progress")).to_have_count(0)


def open_product(page, name):
    page.goto(f"/facts?q={name}")
    page.get_by_role("link", name=re.compile(f"^{name}$", re.I)).click()
    expect(page.locator("h1")).to_have_text(name, ignore_case=True)


def write(live, customer, text):
    post_webhook(live.served.url, INBOX.webhook(INBOX.message(text, customer))).raise_for_status()
    return live.slack.card(f"customer {customer}", button="Edit")


def card_of(page, customer):
    return page.get_by_role("article", name=f"Customer {customer}")
