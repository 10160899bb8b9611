"""`dmdesk serve` with its console, in a real Chromium."""

import os
import re
import shutil
from contextlib import closing
from types import SimpleNamespace

import httpx
import pytest
from fastapi import APIRouter
from playwright.sync_api import expect, sync_playwright

from bot.console.app import SECTIONS
from bot.console.guard import MAX_FORM_BYTES
from bot.console.visits import FAILURES_A_MINUTE
from tests.commands import run
from tests.fakes.loopback import HOST, eventually, free_port
from tests.fakes.meta import Inbox, fake_meta, post_webhook
from tests.fakes.served import Served
from tests.fakes.slack import fake_slack
from tests.history import ACCOUNT, FERNWOOD, NOW, write_csv

INBOX = Inbox(ACCOUNT, "instagram", "17840001", NOW)
PASSWORD = "a fake password"
HOSTILE = """"'></textarea><img src=x onerror=alert(1)><script>alert(1)</script>{{7*7}}"""
HISTORY = [
    *FERNWOOD,
    (9, "how much is the wren shelf", "The Wren shelf is £20."),
    (6, f"how much is the wren shelf? {HOSTILE}", "The Wren shelf is £26."),
    (40, "how much is the moth rug", f"The Moth rug is £30. {HOSTILE}"),
    (5, "how much is the moth rug", "The Moth rug is £33."),
]
NO_BROWSER = (
    "Chromium is not installed. Get it with `apt install chromium`, and have it on the PATH."
)
PAGES = ("/", "/facts", "/queue", "/replies", "/try", "/import", "/replay")
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("console"), free_port()
    run(home := folder / "home", "import", write_csv(folder / "dms.csv", HISTORY), "--no-facts")
    (home / "dmdesk.toml").write_text(f"burst_seconds = 0\n{INBOX.toml()}")
    with fake_meta() as meta, fake_slack() as slack:
        variables = (
            meta.env
            | slack.env
            | {"DMDESK_CONSOLE_PASSWORD": PASSWORD, "DMDESK_METRICS_TOKEN": "fake-token"}
        )
        with closing(Served(home, folder / "log", variables, f"--console-port={port}")) as served:
            served.wait_until_ready()
            yield SimpleNamespace(
                url=f"http://{HOST}:{port}", served=served, meta=meta, slack=slack
            )


@pytest.fixture
def page(browser, live):
    """Logged in by keyboard. The browser must report no breach of the page's policy."""
    with browser.new_context(base_url=live.url) as context:
        context.set_default_timeout(120_000)
        page, complaints = context.new_page(), []
        page.on("console", lambda line: "Security Policy" in line.text and complaints.append(line))
        page.goto("/facts")
        expect(page.get_by_label("Your name")).to_be_focused()
        for text, key in (("ana", "Tab"), (PASSWORD, "Enter")):
            page.keyboard.type(text)
            page.keyboard.press(key)
        expect(page.get_by_role("heading", name="Overview")).to_be_visible()
        yield page
    assert complaints == []


@pytest.fixture
def http(live):
    with httpx.Client(base_url=live.url, trust_env=False, timeout=60) as client:
        yield client


def write(live, customer, text):
    post_webhook(live.served.url, INBOX.webhook(INBOX.message(text, customer))).raise_for_status()
    return live.slack.card(f"customer {customer}", button="Edit")


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def ask(page, text):
    page.goto("/try")
    page.get_by_label("Your message").fill(text)
    press(page, "Ask")
    return page.locator("article").last


def card_of(page, customer):
    page.goto("/queue")
    return page.get_by_role("article", name=f"Customer {customer}")


def open_fact(page, subject):
    page.goto(f"/facts?q={subject}")
    page.get_by_role("link", name=subject, exact=True).click()


def test_a_draft_is_sent_then_its_price_corrected_and_the_customer_recalled(page, live):
    write(live, "8001", "how much is the heron stool?")
    press(card_of(page, "8001"), "Send")
    assert eventually(lambda: live.meta.texts("8001")) == ["Heron stool is £52."]
    live.slack.card("customer 8001", "Answered by ana")
    answer = ask(page, "how much is the heron stool?")
    expect(answer).to_contain_text("Intent: ask_price")
    expect(answer.locator("mark")).to_have_text("£52")
    open_fact(page, "Heron stool")
    page.get_by_label("The right value").fill("soon")
    press(page, "Correct")
    expect(page.get_by_role("alert")).to_contain_text("is no value")
    page.get_by_label("The right value").fill("55")
    press(page, "Correct")
    expect(page.locator("article")).to_contain_text("Since corrected to £55")
    expect(ask(page, "how much is the heron stool?")).to_contain_text("Heron stool is £55.")
    live.slack.click(live.slack.card("Correction", "£55", button="Send"), "Send")
    assert "£55" in eventually(lambda: live.meta.texts("8001")[1:])[0]
    expect(card_of(page, "8001")).to_have_count(0)
    page.goto("/")
    expect(page.locator(".tiles")).to_contain_text("Draft sent unchanged1")


def test_conflicts_come_first_and_a_confirmation_settles_one(page):
    page.goto("/facts")
    expect(page.locator("tbody tr").first).to_contain_text(
        re.compile("Wren shelf.*conflicting", re.S)
    )
    open_fact(page, "Wren shelf")
    expect(page.locator("mark")).to_have_text(["£26", "£20"])
    for button, status in (("Confirm", "confirmed"), ("Retire", "expired")):
        press(page, button)
        expect(page.locator(".lead .tag")).to_have_text(status)


def test_a_card_that_slack_has_closed_refuses_a_reply_and_gives_the_words_back(page, live):
    in_slack = write(live, "8002", "is the oak from scotland?")
    (card := card_of(page, "8002")).get_by_label("Your reply").fill("It is, from Fife.")
    live.slack.click(in_slack, "Dismiss")
    live.slack.card("customer 8002", "Dismissed")
    press(card, "Send my reply")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("dealt with.*from Fife", re.S))
    assert live.meta.texts("8002") == []


def test_an_upload_is_reported_and_answers_the_next_question(page, tmp_path):
    (tmp_path / "empty.csv").touch()
    write_csv(tmp_path / "new.csv", [(2, "how much is the vole desk", "The Vole desk is £140.")])
    for name, shown in (("empty.csv", "empty.csv"), ("new.csv", "2 new of 2 messages")):
        page.goto("/import")
        page.get_by_label("File", exact=True).set_input_files(tmp_path / name)
        press(page, "Import")
        expect(page.locator("main")).to_contain_text(shown)
    expect(ask(page, "vole desk price?")).to_contain_text("£140")


def test_hostile_text_stays_text_and_every_page_fits_a_phone(page, live):
    def check(shown=HOSTILE):
        expect(page.locator("main")).to_contain_text(shown)
        assert page.locator("script, img").count() == 0
        assert page.locator("html").evaluate("page => page.scrollWidth") <= 360

    page.set_viewport_size({"width": 360, "height": 700})
    write(live, "8003", HOSTILE + "w" * 200)
    (card := card_of(page, "8003")).get_by_label("Your reply").fill(HOSTILE)
    check()
    press(card, "Send my reply")
    assert eventually(lambda: live.meta.texts("8003")) == [HOSTILE]
    page.goto("/replies")
    check()
    ask(page, HOSTILE)
    check()
    open_fact(page, "Moth rug")
    page.get_by_label("The right value").fill("33")
    page.get_by_label("Condition").fill(HOSTILE)
    press(page, "Correct")
    check()
    page.goto("/facts?" + str(httpx.QueryParams(q=HOSTILE)))
    check()
    page.goto("/replay")
    press(page, "Run the replay")
    check(HOSTILE.partition("onerror=alert(1)>")[2])  # a passage has lost its images
    page.goto("/import")
    rows = "thread_id,timestamp,sender_id,text\n1,2025-06-01,jo,hi\n1,2025-06-01,<img src=x>,hello"
    page.get_by_label("File", exact=True).set_input_files(
        {"name": "<img>.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    )
    page.get_by_text("Options").click()
    page.get_by_label("Account").fill("<img src=x>")
    press(page, "Import")
    check("<img src=x>: 1 threads")
    page.goto("/")
    check("Earned autonomy")


def test_no_route_answers_without_a_login_nor_takes_a_form_without_its_token(http, live):
    router = APIRouter()
    for section in SECTIONS:
        section(None, None, None).add_to(router)
    routes = [(*route.methods, re.sub("{.*?}", "1", route.path)) for route in router.routes]
    assert {path for _, path in routes} >= set(PAGES)
    for method, path in [*routes, ("GET", "/docs"), ("GET", "/metrics")]:
        assert http.request(method, path).headers["location"].startswith("/login")
        if path != "/metrics":
            assert httpx.request(method, live.served.url + path, trust_env=False).status_code == 404
    assert "HttpOnly" in http.post("/login", data={"password": PASSWORD}).headers["set-cookie"]
    for path in (path for method, path in routes if method == "POST"):
        assert http.post(path, data={"csrf": "guess"}).status_code == 403
    shown = http.get("/")
    assert "default-src 'none'" in shown.headers["content-security-policy"]
    form, cookies = {"csrf": re.search('"csrf" value="(.*?)"', shown.text)[1]}, dict(http.cookies)
    assert (
        http.post("/logout", data=form, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    )
    assert http.post("/logout", data=form | {"more": "x" * MAX_FORM_BYTES}).status_code == 413
    assert http.post("/logout", data=form).status_code == 303
    assert dict(http.cookies) == cookies and http.get("/").status_code == 303


def test_metrics_need_a_token_from_behind_a_proxy(live):
    url, forwarded = f"{live.served.url}/metrics", {"X-Forwarded-For": "192.0.2.1"}
    assert httpx.get(url, trust_env=False).status_code == 200
    assert httpx.get(url, headers=forwarded, trust_env=False).status_code == 401
    with_token = forwarded | {"Authorization": "Bearer fake-token"}
    assert httpx.get(url, headers=with_token, trust_env=False).status_code == 200


def test_guessing_the_password_is_stopped(http):
    http.headers["X-Forwarded-For"] = "192.0.2.2"
    for _ in range(FAILURES_A_MINUTE):
        assert http.post("/login", data={"password": "wrong"}).status_code == 401
    assert http.post("/login", data={"password": PASSWORD}).status_code == 429
