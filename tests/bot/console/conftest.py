import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.bot.console.driving import HOSTILE, INBOX, PASSWORD, logged_in, press, serving
from tests.commands import run
from tests.fakes.meta import fake_meta
from tests.fakes.slack import fake_slack
from tests.history import FERNWOOD, write_csv

HISTORY = [
    *FERNWOOD,
    (9, "how much is the wren shelf", "The Wren shelf is £20."),
    (6, f"how much is the wren shelf? {HOSTILE}", "The Wren shelf is £26."),
    (40, "how much is the moth rug", f"The Moth rug is £30. {HOSTILE}"),
    (5, "how much is the moth rug", "The Moth rug is £33."),
    (4, "how much is the finch tray", "The Finch tray is £25."),
    (4, "how much is the stoat and sable chair?", "The Stoat & Sable chair is £120."),
]
NO_BROWSER = (
    "Chromium is not installed. Get it with `apt install chromium`, and have it on the PATH."
)


@pytest.fixture(scope="package")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("REQUIRE_ALL_TESTS") else pytest.skip)(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="package")
def live(tmp_path_factory, browser):
    """In suggest mode, with the lead Lena and the agent Ana."""
    folder = tmp_path_factory.mktemp("console")
    run(home := folder / "home", "import", write_csv(folder / "dms.csv", HISTORY), "--no-facts")
    (home / "dmdesk.toml").write_text(f"burst_seconds = 0\n{INBOX.toml()}")
    secrets = {"DMDESK_CONSOLE_PASSWORD": PASSWORD, "DMDESK_METRICS_TOKEN": "fake-token"}
    with (
        fake_meta() as meta,
        fake_slack() as slack,
        serving(home, meta.env | slack.env | secrets) as live,
    ):
        live.meta, live.slack = meta, slack
        with logged_in(browser, live.url) as page:
            page.goto("/settings/people")
            for name, role in (("Lena", "lead"), ("Ana", "agent")):
                press(page, "Add", name=name, role=role, password=f"{name}'s password")
        yield live


@pytest.fixture
def page(browser, live):
    with logged_in(browser, live.url, "lena", "Lena's password") as page:
        yield page


@pytest.fixture
def agent(browser, live):
    with logged_in(browser, live.url, "ana", "Ana's password") as page:
        yield page
