from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from benchmarks.faults.audit import VIOLATIONS, Observed, audit
from benchmarks.faults.run import run_faults
from benchmarks.faults.traffic import Planned
from tests.fakes import assistant
from tests.fakes.desk import PAGE
from tests.fakes.fixtures import desk

pytestmark = pytest.mark.model

__all__ = ["desk"]


@pytest.mark.both_databases
def test_nothing_is_lost_repeated_or_out_of_turn_in_a_small_storm(database_url):
    result = run_faults(database_url, events=200, customers=25, kills=2)
    assert result["violations"] == dict.fromkeys(VIOLATIONS, 0)
    assert result["kills"] == {"serve": 1, "rasa": 1}
    assert result["outcomes"]["answered"] and result["outcomes"]["with_an_agent"]


def test_the_audit_notices_each_violation(desk, monkeypatch):
    planned, now = [], datetime.now(UTC)
    for number, price in enumerate(["£1", "£2"]):
        monkeypatch.setitem(assistant.TURNS, "price", replace(assistant.TURNS["price"], text=price))
        desk.say("price?", mid=f"m_{number}")
        event = PAGE.message("price?")
        planned.append(
            (Planned(number, "question", PAGE, "7001", f"m_{number}", event, price), now)
        )
    sent = desk.meta.sent
    arrivals = dict.fromkeys([*(each.mid for each in sent), "again"], now + timedelta(minutes=1))
    fine = Observed(planned, sent, arrivals, [], {})
    unstored = replace(planned[0][0], number=9, mid="m_9", price=None)

    def violations(**changes):
        with desk.store.read() as session:
            found = audit(session, replace(fine, **changes))
        assert {customer for name in VIOLATIONS for customer in found[name]} <= {"7001"}
        return [name for name in VIOLATIONS if found[name]]

    assert violations() == []
    assert violations(acknowledged=[*planned, (unstored, now)]) == ["lost"]
    assert violations(sent=sent[:1]) == ["unfinished"]
    assert violations(sent=[*sent, replace(sent[1], mid="again")]) == ["twice"]
    assert violations(sent=sent[::-1]) == ["out_of_order"]
    assert violations(taken_over={"7001": now}) == ["after_takeover"]


def test_a_reply_to_praise_is_needless_unless_its_turn_asked_something(desk, monkeypatch):
    inbox, now = replace(PAGE, comments=True), datetime.now(UTC)
    desk.configure(inboxes=(inbox,))
    monkeypatch.setitem(assistant.TURNS, "price", replace(assistant.TURNS["price"], text="£1"))
    post, planned = desk.meta.posts.publish(inbox, "The tint"), []

    def leave(kind, text, price=None):
        change = desk.meta.posts.comment(inbox, post, text, "7001")
        desk.receive(change, inbox=inbox, channel="changes")
        mid = change["value"]["comment_id"]
        planned.append((Planned(len(planned), kind, inbox, "7001", mid, change, price), now))
        return mid

    leave("comment", "price?", "£1")
    beside_a_question = leave("praise", "love it")
    desk.work()
    desk.send()
    alone = leave("praise", "love it")
    desk.work()
    [sent] = desk.meta.sent

    def needless(reply):
        with desk.store.read() as session:
            return audit(session, Observed(planned, [reply], {}, [], {}))["needless"]

    assert sent.comment == beside_a_question
    assert needless(sent) == []
    assert needless(replace(sent, comment=alone)) == ["7001"]
