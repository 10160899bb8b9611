from datetime import timedelta

import pytest

from bot.desk.cards.drafts import send_edited
from bot.desk.cards.life import Action
from bot.desk.delivery.outbox import send_next
from bot.desk.delivery.outcomes import Outcome
from bot.desk.kinds import SendStatus
from bot.desk.tables import ConversationRow, OutboxRow
from tests.fakes.assistant import GREETING, NOTICE, PRICE
from tests.fakes.desk import NOW, PAGE
from tests.fakes.meta import DROP

pytestmark = pytest.mark.both_databases

MINUTE = timedelta(minutes=1)


def test_the_echo_of_our_own_reply_changes_nothing(desk):
    desk.say("hello")
    desk.receive(PAGE.echo(GREETING, mid=desk.meta.sent[0].mid))
    desk.say("price?")
    assert desk.meta.texts() == [GREETING, PRICE]


def test_our_echo_is_recognised_when_it_outruns_the_send_call(desk):
    desk.meta.on_send = lambda sent: desk.receive(PAGE.echo(sent.text, mid=sent.mid))
    desk.say("hello")
    desk.say("price?")
    assert desk.meta.texts() == [GREETING, PRICE]
    assert desk.cards() == []


def test_an_echo_settles_a_send_whose_result_was_unknown(desk):
    desk.meta.script.append(DROP)
    desk.say("hello")
    assert desk.cards()[0].status == "open"
    desk.receive(PAGE.echo(GREETING, mid=desk.meta.sent[0].mid))
    [card] = desk.cards()
    assert (card.status, card.deliveries[0].status) == ("answered", "sent")
    desk.say("price?")
    assert desk.meta.texts() == [GREETING, PRICE]


def test_a_reply_from_metas_inbox_withdraws_the_draft_and_silences_the_bot(desk):
    desk.say("old price?")
    desk.cards()
    desk.receive(PAGE.echo("The price is £20 now"))
    [card] = desk.cards()
    assert (card.status, card.actions) == ("withdrawn", (Action.HAND_BACK,))
    desk.say("price?")
    assert desk.meta.texts() == [NOTICE]
    assert [card.status for card in desk.cards()] == ["withdrawn", "open"]


def test_a_person_who_replies_during_a_send_stops_the_next_one(desk):
    desk.meta.on_send = lambda _: desk.receive(PAGE.echo("I'll take this"))
    for text in ("hello", "price?"):
        desk.receive(PAGE.message(text))
        desk.work()
    assert desk.send() == [GREETING]
    assert desk.cards()[0].deliveries[0].status == "cancelled"


def test_a_person_who_replies_during_the_turn_is_not_talked_over(desk):
    desk.assistant.during_turn = lambda: desk.receive(PAGE.echo("£18", at=NOW + MINUTE))
    desk.say("price?")
    assert desk.meta.texts() == []
    assert desk.cards()[0].status == "withdrawn"


def test_a_throttled_notice_is_dropped_if_an_agent_replied_during_the_call(desk):
    def throttled(*_):
        send_edited(desk.store, desk.settings, desk.cards()[0].draft_id, "ana", "Here!")
        return Outcome(SendStatus.QUEUED)

    desk.receive(PAGE.message("anyone?"))
    desk.work()
    send_next(desk.store, desk.settings, throttled)
    assert desk.send() == ["Here!"]
    assert [row.status for row in desk.rows(OutboxRow)] == ["cancelled", "sent"]


def test_a_late_echo_does_not_withdraw_what_was_written_after_it(desk):
    desk.say("I have a rash")
    desk.receive(PAGE.echo("Enjoy!", at=NOW - MINUTE))
    assert desk.cards()[0].status == "open"


def test_messengers_echo_is_known_by_its_metadata_whatever_its_text(desk):
    desk.meta.script.append(DROP)
    desk.say("hello")
    desk.receive(PAGE.echo("other words", metadata=desk.meta.sent[0].metadata))
    assert desk.cards()[0].deliveries[0].status == "sent"


def test_metas_instant_reply_does_not_silence_the_bot(desk):
    desk.configure(instant_replies='["Hi, thanks for getting in touch. We will reply shortly."]')
    desk.receive(PAGE.echo("Hi Jo, thanks for getting in touch. We will reply shortly."))
    desk.say("price?")
    assert desk.meta.texts() == [PRICE]


AWAY = "Hi Jo, thanks for getting in touch. We are away just now, and will reply soon."


@pytest.mark.parametrize("order", [1, -1], ids=["after its message", "before it"])
def test_an_away_message_needs_no_setting(desk, order):
    for event in [PAGE.message("price?"), PAGE.echo(AWAY, at=NOW + timedelta(seconds=2))][::order]:
        desk.receive(event)
    desk.work()
    assert desk.send() == [PRICE]


@pytest.mark.parametrize(
    ("text", "seconds"), [(AWAY, 40), ("On it!", 2), (f"{AWAY} The tint is £18.", 2)]
)
def test_what_a_person_may_have_typed_is_no_away_message(desk, text, seconds):
    desk.receive(PAGE.message("price?"), PAGE.echo(text, at=NOW + timedelta(seconds=seconds)))
    desk.work()
    assert desk.send() == []


def test_a_person_who_writes_first_takes_over_once_no_message_has_come(desk):
    desk.receive(PAGE.echo(AWAY))
    desk.wait(minutes=1)
    assert desk.rows(ConversationRow)[0].taken_over


def test_the_bot_speaks_again_once_the_person_has_been_silent_long_enough(desk):
    desk.configure(hand_back_hours=2)
    desk.receive(PAGE.echo("Let me check"))
    desk.wait(hours=1)
    desk.receive(PAGE.echo("Found it"))
    desk.wait(hours=1.5)
    assert desk.rows(ConversationRow)[0].taken_over
    desk.wait(hours=1)
    desk.say("price?", at=desk.settings.now())
    assert desk.meta.texts() == [PRICE]
