"""`dmdesk serve` as a process, with the real Rasa and reader, between the fake Meta and Slack."""

import json
import subprocess
from contextlib import suppress
from types import SimpleNamespace

import httpx
import pytest

from bot.settings import DISCLOSURE
from tests.commands import BIN, environment, run
from tests.fakes.loopback import eventually, free_port
from tests.fakes.meta import Inbox, fake_meta, post_webhook
from tests.fakes.slack import fake_slack
from tests.history import ACCOUNT, NOW, write_csv

INSTAGRAM = Inbox(ACCOUNT, "instagram", "17840001", NOW)
MESSENGER = Inbox(ACCOUNT, "messenger", "1001", NOW)


def is_ready(url, process, log):
    assert process.poll() is None, log.read_text()
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/readyz", trust_env=False).status_code == 200


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("serve"), free_port()
    home, log, url = folder / "home", folder / "log", f"http://127.0.0.1:{port}"
    run(home, "import", write_csv(folder / "dms.csv"))
    (home / "dmdesk.toml").write_text(f'mode = "auto"\n{INSTAGRAM.toml()}\n{MESSENGER.toml()}')
    with fake_meta() as meta, fake_slack() as slack, log.open("w") as output:
        variables = environment(home, **meta.env, **slack.env)
        variables = {k: v for k, v in variables.items() if not k.lower().endswith("_proxy")}
        command = [BIN / "dmdesk", "serve", "--port", str(port)]
        with subprocess.Popen(command, env=variables, stdout=output, stderr=output) as process:
            try:
                eventually(lambda: is_ready(url, process, log), seconds=900)
                yield SimpleNamespace(home=home, url=url, meta=meta, slack=slack, log=log)
            finally:
                process.terminate()
    assert process.returncode == 0


def write(live, inbox, customer, text):
    response = post_webhook(live.url, inbox.webhook(inbox.message(text, customer=customer)))
    assert response.status_code == 200


def replies(live, customer, count):
    eventually(lambda: len(live.meta.texts(customer) or []) >= count)
    return live.meta.texts(customer)


@pytest.mark.parametrize(("inbox", "customer"), [(INSTAGRAM, "8001"), (MESSENGER, "7001")])
def test_a_signed_webhook_is_answered_through_the_send_api(live, inbox, customer):
    write(live, inbox, customer, "how much is the heron stool?")
    assert replies(live, customer, 1) == [f"Heron stool is £52.\n\n{DISCLOSURE}"]
    write(live, inbox, customer, "and the large?")
    assert replies(live, customer, 2)[1] == "Heron stool (large) is £70."


def test_a_draft_reaches_the_customer_when_an_agent_clicks_send(live):
    write(live, INSTAGRAM, "8002", "how much is the otter bench")
    card = live.slack.card("otter bench", button="Send")
    assert "too old" in card.text
    assert "£210" not in replies(live, "8002", 1)[0]
    live.slack.click(card, "Send")
    assert replies(live, "8002", 2)[1] == "Otter bench is £210."


def test_a_correction_reaches_the_waiting_card_and_the_next_customer(live):
    write(live, INSTAGRAM, "8003", "what does the otter bench cost")
    live.slack.card("otter bench cost", button="Send")
    sheet = json.loads(run(live.home, "facts", "--status", "stale", "--json").stdout)
    assert "waiting updated" in run(live.home, "facts", "correct", sheet[0]["id"], "225").stdout
    live.slack.click(live.slack.card("£225", button="Send"), "Send")
    assert replies(live, "8003", 2)[1] == "Otter bench is £225."
    write(live, INSTAGRAM, "8004", "otter bench price?")
    assert replies(live, "8004", 1)[0].startswith("Otter bench is £225.")


def test_a_safety_case_is_urgent_and_an_agents_own_words_reach_the_customer(live):
    write(live, MESSENGER, "7002", "the varnish gave me a rash on my wrists")
    card = live.slack.card("varnish", button="Edit")
    assert "URGENT" in card.text
    replies(live, "7002", 1)
    live.slack.edit(card, "Please stop using it. We'll call you.")
    assert replies(live, "7002", 2)[1] == "Please stop using it. We'll call you."
    assert "varnish" not in live.log.read_text()
