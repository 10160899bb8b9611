"""`dmdesk serve` as a process, with the real Rasa and reader, between the fake Meta and Slack."""

import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bot.desk.tables import ConversationRow, TurnRow
from bot.home.database import open_sqlite
from bot.home.sentences import DISCLOSURE
from bot.proof.status import desk_status
from knowledge.store.database import in_parts
from tests.commands import run
from tests.fakes.loopback import eventually
from tests.fakes.meta import Inbox, fake_meta, post_webhook
from tests.fakes.served import Served, has_ended
from tests.fakes.slack import fake_slack
from tests.history import ACCOUNT, FERNWOOD, NOW, write_csv

pytestmark = pytest.mark.model

INSTAGRAM = Inbox(ACCOUNT, "instagram", "17840001", NOW)
MESSENGER = Inbox(ACCOUNT, "messenger", "1001", NOW)
STALE = (250, "how much is the badger table", "The Badger table is £330.")


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    home, log = folder / "home", folder / "log"
    run(home, "import", write_csv(folder / "dms.csv", [*FERNWOOD, STALE]))
    settings = f'mode = "auto"\nburst_seconds = 0\n{INSTAGRAM.toml()}\n{MESSENGER.toml()}'
    (home / "dmdesk.toml").write_text(settings)
    with (
        fake_meta() as meta,
        fake_slack() as slack,
        closing(Served(home, log, meta.env | slack.env)) as served,
    ):
        served.wait_until_ready()
        yield SimpleNamespace(
            home=home, url=served.url, meta=meta, slack=slack, log=log, served=served
        )
        children = served.children()
    assert served.process.returncode == 0
    assert all(map(has_ended, children))


def write(live, inbox, customer, text):
    response = post_webhook(live.url, inbox.webhook(inbox.message(text, customer=customer)))
    assert response.status_code == 200


def replies(live, customer, count):
    eventually(lambda: len(live.meta.texts(customer) or []) >= count)
    return live.meta.texts(customer)


@pytest.mark.parametrize(("inbox", "customer"), [(INSTAGRAM, "8001"), (MESSENGER, "7001")])
def test_a_signed_webhook_is_answered_through_the_send_api(live, inbox, customer):
    write(live, inbox, customer, "how much is the heron stool?")
    assert replies(live, customer, 1) == [f"Heron stool is £52.\n\n{DISCLOSURE.usual}"]
    write(live, inbox, customer, "and the large?")
    assert replies(live, customer, 2)[1] == "Heron stool (large) is £70."


def test_a_draft_reaches_the_customer_when_an_agent_clicks_send(live):
    write(live, INSTAGRAM, "8002", "how much is the badger table")
    card = live.slack.card("badger table", button="Send")
    assert "too old" in card.text
    assert "£330" not in replies(live, "8002", 1)[0]
    live.slack.click(card, "Send")
    assert replies(live, "8002", 2)[1] == "Badger table is £330."


def test_a_correction_reaches_the_waiting_card_and_the_next_customer(live):
    write(live, INSTAGRAM, "8003", "what does the otter bench cost")
    live.slack.card("otter bench cost", button="Send")
    sheet = json.loads(run(live.home, "facts", "--status", "stale", "--json").stdout)
    [bench] = [line["id"] for line in sheet if line["subject"] == "Otter bench"]
    assert "waiting updated" in run(live.home, "facts", "correct", bench, "225").stdout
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


def test_an_agents_answer_is_learned_and_goes_when_its_customer_is_forgotten(live):
    for customer in ("7003", "7004"):
        write(live, MESSENGER, customer, "how much is the zyzzyva shelf")
    card = live.slack.card("customer 7003", "will reply was sent", button="Edit")
    live.slack.edit(card, "The Zyzzyva shelf is £64.")
    live.slack.card("customer 7004", "£64", button="Send")
    write(live, INSTAGRAM, "8005", "zyzzyva shelf price?")
    assert "£64" in replies(live, "8005", 1)[0]
    for customer in ("7004", "8005", "7003"):
        assert run(live.home, "forget", customer, **live.slack.env).returncode == 0
    files = b"".join(path.read_bytes() for path in live.home.rglob("*") if path.is_file())
    assert b"zyzzyva" not in (files + str(live.slack.messages).encode()).lower()


def test_commands_of_rasa_are_ordinary_text_and_a_takeover_stays(live):
    post_webhook(live.url, MESSENGER.webhook(MESSENGER.echo("Let me check.", "7005")))
    for text in ("/restart", " /session_start", "how much is the heron stool?"):
        write(live, MESSENGER, "7005", text)
        live.slack.card(f"Customer:\n{text.strip()}", "customer 7005", button="Hand back")
    assert live.meta.texts("7005") == []


def test_a_message_waits_while_rasa_is_started_again(live):
    [rasa] = live.served.children()
    rasa.kill()
    write(live, MESSENGER, "7006", "how much is the heron stool?")
    assert "£52" in replies(live, "7006", 1)[0]


def test_the_log_is_json_with_ids_for_fields(live):
    write(live, MESSENGER, "7007", "hello")
    replies(live, "7007", 1)
    lines = [json.loads(line) for line in live.log.read_text().splitlines()]
    assert any({"time", "level", "message", "conversation"} <= line.keys() for line in lines)


def test_after_a_flood_that_began_with_harm_each_turn_is_judged_by_its_own_words(live):
    texts = ["my child is choking on a part of your stool", *["thank you"] * 2999]
    for part in in_parts(texts):
        post_webhook(live.url, MESSENGER.webhook(*(MESSENGER.message(t, "7950") for t in part)))
    with closing(open_sqlite(live.home)) as store:
        eventually(lambda: not desk_status(store).undecided)
        own = select(TurnRow.reason).join(TurnRow.event).join(ConversationRow)
        with store.read() as session:
            query = own.filter_by(customer_id="7950").order_by(TurnRow.id)
            first, *later = session.scalars(query)
    assert first == "safety" and len(later) >= 5 and "safety" not in later
