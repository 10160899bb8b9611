import random
from itertools import count

import pytest

from bot.desk.cards.drafts import dismiss, send_edited
from bot.desk.tables import AlertRow
from bot.proof.autonomy.evidence import Record, still_needed
from bot.proof.autonomy.standings import count_verdicts, standings
from bot.proof.status import describe_status
from tests.fakes.assistant import GREETING, PRICE
from tests.fakes.desk import INSTAGRAM, PAGE

pytestmark = pytest.mark.both_databases

LIMIT = 0.2
NEEDED = still_needed(Record(), LIMIT)
customers = map(str, count(1))


@pytest.fixture(autouse=True)
def earned(desk, monkeypatch):
    desk.configure(mode="earned", earned__error_limit=LIMIT)
    monkeypatch.setattr(random, "random", lambda: 0.5)


def ask(desk, text="price?", inbox=PAGE):
    """What a new customer is sent, or else their card."""
    desk.receive(inbox.message(text, customer := next(customers)), inbox=inbox)
    desk.work()
    desk.send()
    return desk.meta.texts(customer) or desk.cards()[-1]


def approve(desk, times):
    for _ in range(times):
        desk.send_draft(ask(desk).draft_id, "ana")


def record(desk):
    price = standings(desk.store, desk.settings, desk.assistant.reader)[0]
    return price.verdicts, price.errors


def test_a_topic_earns_autonomy_at_its_own_account_and_loses_it_to_a_changed_value(desk):
    assert ask(desk, "hello").hold == "unproven"
    approve(desk, NEEDED)
    assert (ask(desk), ask(desk, "hello")) == ([PRICE], [GREETING])
    assert ask(desk, inbox=INSTAGRAM).hold == "unproven"
    assert "lumora_uk, price: sends by itself" in str(describe_status(desk.store, desk.settings))
    desk.configure(mode="earned", earned__error_limit=LIMIT, earned__audit_share=0.6)
    audit = ask(desk)
    assert audit.hold == "audit"
    send_edited(desk.store, desk.settings, audit.draft_id, "ana", "The tint is £19.")
    assert ask(desk).hold == "unproven"
    count_verdicts(desk.store, desk.settings)
    assert ask(desk).hold == "unproven"
    promoted, demoted = (row.text for row in desk.rows(AlertRow) if not row.conversation_id)
    assert "now sends by itself" in promoted and "back to drafts" in demoted


def test_a_new_reader_starts_again(desk):
    approve(desk, NEEDED)
    desk.assistant.reader = "another"
    assert ask(desk).hold == "unproven" and record(desk) == (0, 0)


def test_what_counts_as_a_verdict(desk):
    store, settings = desk.store, desk.settings
    send_edited(store, settings, ask(desk).draft_id, "ana", "Hey! It's just £18 :)")
    assert record(desk) == (1, 0)
    dismiss(store, settings, ask(desk).draft_id, "ana")
    assert record(desk) == (2, 1)
    for typed in ("One moment", "That's £18!", "That's £20!"):
        desk.receive(PAGE.echo(typed, ask(desk).customer_id))
    assert record(desk) == (4, 2)
    desk.send_draft(ask(desk, "old price?").draft_id)  # a hand-off's draft
    assert record(desk) == (4, 2)
