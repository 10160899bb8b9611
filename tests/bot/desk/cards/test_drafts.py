from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from bot.desk.cards.drafts import claim, dismiss, hand_back, send_draft, send_edited, version_of
from bot.desk.cards.life import Action, Refused
from tests.fakes.assistant import NOTICE, PRICE, SUGGESTION
from tests.fakes.desk import INSTAGRAM, NOW, PAGE
from tests.fakes.meta import DROP

pytestmark = pytest.mark.both_databases


def newest(desk):
    return desk.cards()[-1].draft_id


def send(desk, draft_id):
    desk.send_draft(draft_id, "ana")


def edit(desk, draft_id, text):
    send_edited(desk.store, desk.settings, draft_id, "ana", text)


def test_simultaneous_sends_of_one_draft_send_it_once(desk):
    desk.configure(mode="suggest")
    desk.say("price?")
    draft_id = newest(desk)
    with ThreadPoolExecutor(4) as pool:
        clicks = [pool.submit(send, desk, draft_id) for _ in range(4)]
    assert sum(isinstance(click.exception(), Refused) for click in clicks) == 3
    assert desk.send() == [PRICE]


def test_approving_an_ordinary_draft_is_no_takeover(desk):
    desk.configure(mode="suggest")
    desk.say("price?")
    send(desk, newest(desk))
    desk.configure(mode="auto")
    desk.say("price?")
    assert desk.meta.texts() == [PRICE, PRICE]


@pytest.mark.parametrize("reply", [send, lambda desk, draft_id: edit(desk, draft_id, SUGGESTION)])
def test_after_an_agent_replies_the_bot_is_silent_until_handed_back(desk, reply):
    desk.say("old price?")
    reply(desk, newest(desk))
    assert desk.cards()[0].actions == (Action.HAND_BACK,)
    desk.say("price?")
    desk.say("anyone?")
    assert desk.meta.texts() == [NOTICE, SUGGESTION]
    assert [Action.HAND_BACK in card.actions for card in desk.cards()] == [False, False, True]
    hand_back(desk.store, newest(desk), "ana")
    dismiss(desk.store, desk.settings, newest(desk), "ana")
    desk.say("price?")
    assert desk.meta.texts() == [NOTICE, SUGGESTION, PRICE]
    assert not any(card.actions for card in desk.cards())


def test_an_agents_reply_cancels_a_notice_that_has_not_left(desk):
    desk.receive(PAGE.message("anyone?"))
    desk.work()
    edit(desk, newest(desk), "Here!")
    assert desk.send() == ["Here!"]


def test_dismissing_a_handoff_lets_the_bot_answer_again(desk):
    desk.say("buy followers")
    dismiss(desk.store, desk.settings, newest(desk), "ana")
    desk.say("price?")
    assert desk.meta.texts() == [NOTICE, PRICE]


def test_a_draft_is_unsendable_as_soon_as_a_newer_message_is_stored(desk):
    desk.say("old price?")
    draft_id = newest(desk)
    desk.receive(PAGE.message("never mind"))
    with pytest.raises(Refused, match="written again"):
        send(desk, draft_id)
    assert desk.cards()[0].actions == ()


def test_the_newer_card_carries_the_older_message_and_its_urgency(desk):
    desk.say("I have a rash")
    desk.say("price?")
    older, newer = desk.cards()
    assert (older.urgent, older.stale, older.message.text) == (True, True, "I have a rash")
    assert (newer.urgent, newer.earlier) == (True, (older.message,))
    edit(desk, newer.draft_id, "Let me check.")
    assert [(c.status, c.urgent) for c in desk.cards()] == [("open", True), ("answered", False)]


def test_hand_back_on_an_older_card_cannot_close_a_newer_one(desk):
    desk.say("anyone?")
    older = newest(desk)
    edit(desk, older, "Here!")
    desk.say("I have a rash")
    with pytest.raises(Refused, match="written again"):
        hand_back(desk.store, older, "ana")


@pytest.mark.parametrize(
    ("inbox", "text", "problem"),
    [(PAGE, " \n", "empty"), (PAGE, "a" * 2001, "Messenger"), (INSTAGRAM, "💖" * 251, "Instagram")],
    ids=["empty", "characters", "bytes"],
)
def test_a_reply_that_the_platform_would_refuse_leaves_the_card_open(desk, inbox, text, problem):
    desk.receive(inbox.message("anyone?"), inbox=inbox)
    desk.work()
    with pytest.raises(Refused, match=problem):
        edit(desk, newest(desk), text)
    assert desk.cards()[0].status == "open"


def test_send_is_refused_without_a_draft_or_a_card(desk):
    desk.say("anyone?")
    with pytest.raises(Refused, match="no draft"):
        send(desk, newest(desk))
    with pytest.raises(Refused, match="not in the database"):
        send(desk, 99)


def test_a_claim_keeps_other_agents_and_the_bot_out_until_it_is_taken(desk):
    desk.receive(PAGE.message("old price?"))
    desk.work()
    claim(desk.store, desk.settings, newest(desk), "ben")
    with pytest.raises(Refused, match="ben has claimed"):
        send(desk, newest(desk))
    claim(desk.store, desk.settings, newest(desk), "ana")
    send(desk, newest(desk))
    assert desk.send() == [SUGGESTION]


def test_a_draft_that_changed_since_the_agent_read_it_is_not_sent(desk):
    desk.say("old price?")
    with pytest.raises(Refused, match="changed"):
        send_draft(desk.store, desk.settings, newest(desk), "ana", version_of("It was £9."))


def test_a_failed_reply_reopens_every_card_that_it_had_closed(desk):
    desk.say("rash")
    desk.say("the rash is spreading")
    desk.meta.script.append(DROP)
    edit(desk, newest(desk), "Please stop using it.")
    desk.send()
    assert [(card.status, card.urgent) for card in desk.cards()] == [("open", True)] * 2
    desk.receive(PAGE.echo("Please stop using it."))
    assert [card.status for card in desk.cards()] == ["answered"] * 2


def test_a_waiting_reply_is_cancelled_when_the_agent_answers_in_metas_inbox_instead(desk):
    desk.say("anyone?")
    edit(desk, newest(desk), "It is £9.")
    desk.receive(PAGE.echo("It's £9.", at=NOW + timedelta(minutes=1)))
    assert desk.send() == [NOTICE]
    assert desk.cards()[0].deliveries[-1].status == "cancelled"


def test_another_agent_cannot_hand_back_a_claimed_card(desk):
    desk.say("rash")
    claim(desk.store, desk.settings, newest(desk), "ana")
    with pytest.raises(Refused, match="ana has claimed"):
        hand_back(desk.store, newest(desk), "ben")


def test_a_card_that_stands_for_many_still_shows_the_urgent_one(desk):
    for text in ("rash", *"abcde"):
        desk.say(text)
    card = desk.cards()[-1]
    assert [each.text for each in card.earlier] == ["rash", "c", "d"]
    assert card.urgent and card.more_earlier == 2
