"""Every page, with hostile text wherever text can be put."""

import os
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.bot.console.driving import (
    HOSTILE,
    PASSWORD,
    PHONE,
    WIDE,
    ask,
    card_of,
    logged_in,
    open_product,
    press,
    shows,
    upload,
    write,
)
from tests.commands import ROOT
from tests.fakes.loopback import eventually

pytestmark = pytest.mark.model

AXE = ROOT / "node_modules/axe-core/axe.min.js"
NO_AXE = "axe-core is not installed. Get it with `npm install --no-save axe-core`."
# The pages that show it, and the others.
QUOTING = (
    "/queue",
    "/facts",
    "/answers",
    "/try",
    "/replies",
    "/customers?q=8101",
    "/settings/voice",
    "/settings/people",
)
OTHERS = (
    *("/", "/report", "/facts/new", "/customers", "/import", "/replay", "/setup", "/settings"),
    *("/settings/locale", "/settings/connections", "/password", "/login", "/facts/00000000"),
)
MARK = "<img src=x onerror=alert(1)>"
FOR_THE_TERMINAL = re.compile(
    r"`|dmdesk (?:facts|sync|import|doctor|init)|\s--[a-z]|DMDESK_|no_text"
)


@pytest.fixture(scope="module")
def pages(browser, live):
    with logged_in(browser, live.url) as page:
        for customer in ("8101", "8102"):
            write(live, customer, HOSTILE + "w" * 200)
        page.goto("/queue")
        press(card_of(page, "8101"), "Send", text=HOSTILE)
        assert eventually(lambda: live.meta.texts("8101")) == [HOSTILE]
        page.goto("/answers")
        page.get_by_text("Write a new answer").click()
        press(page.locator("#new"), "Save", question=f"What is {HOSTILE}?", answer=HOSTILE)
        page.goto("/settings/people")
        press(page, "Add", name=MARK, password=PASSWORD)
        shows(page.locator("#notices"), MARK)
        page.goto("/settings/voice")
        press(page, "Save the voice", handoff=f"One of us will write. {MARK}")
        upload(page, {"name": f"{MARK}.csv", "mimeType": "text/csv", "buffer": HOSTILE.encode()})
        shows(page, MARK)
        page.goto("/replay")
        press(page, "Run the replay")
        shows(page, "Would be answered")
        ask(page, HOSTILE)
        open_product(page, "Moth rug")
        press(page, "Confirm", condition=HOSTILE)
        product = page.url
        page.goto("/customers?q=8101")
        erasing = page.get_by_role("link", name="Erase").get_attribute("href")
    return [*QUOTING, product, erasing], OTHERS


@pytest.mark.parametrize(("width", "scheme"), [(WIDE, "light"), (PHONE, "dark")])
def test_text_stays_text_and_each_page_fits_and_can_be_used_by_all(
    browser, live, pages, width, scheme
):
    if not AXE.exists():
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(NO_AXE)
    (quoting, others), faults = pages, []
    with logged_in(browser, live.url, width=width) as page:
        page.emulate_media(color_scheme=scheme)
        for path in (*quoting, *others):
            page.goto(path)
            expect(page.locator("#updating")).to_have_count(0)
            page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
            typed = page.locator("input, textarea").evaluate_all(
                "all => all.map(each => each.value)"
            )
            text = page.locator("main").inner_text()
            page.evaluate(AXE.read_text("utf-8"))
            found = page.evaluate("axe.run()")["violations"]
            own = {
                "the text is not shown": path in quoting and MARK not in text + str(typed),
                "markup": page.locator("body script, img:not([src^=data])").count(),
                "too wide": page.locator("html").evaluate("page => page.scrollWidth") > width,
                "words for the terminal": FOR_THE_TERMINAL.findall(text),
                "axe": [
                    (each["id"], each["nodes"][0]["html"][:100])
                    for each in found
                    if each["impact"] in ("serious", "critical")
                ],
            }
            faults += [(path, name, fault) for name, fault in own.items() if fault]
    assert faults == []


@pytest.mark.parametrize("path", ["/replay/report.html", "/report/file"])
def test_a_report_to_pass_on_holds_no_markup_of_a_customers(page, pages, path):
    response = page.request.get(path)
    assert response.ok and "<script" not in response.text() and MARK not in response.text()


def test_the_overviews_figures_add_up(page, pages):
    page.goto("/")
    every, *parts = map(int, page.locator(".tiles dd").all_inner_texts()[:5])
    assert every == sum(parts) >= 2
    assert page.locator(".chart img").first.get_attribute("alt").endswith(f": {every}")


def test_the_webhooks_port_has_no_console_and_its_metrics_need_a_token_behind_a_proxy(live):
    with httpx.Client(base_url=live.served.url, trust_env=False) as http:
        assert {http.get(path).status_code for path in ("/", "/login", "/queue")} == {404}
        assert http.get("/metrics").status_code == 200
        http.headers["X-Forwarded-For"] = "192.0.2.1"
        assert http.get("/metrics").status_code == 401
        assert (
            http.get("/metrics", headers={"Authorization": "Bearer fake-token"}).status_code == 200
        )
