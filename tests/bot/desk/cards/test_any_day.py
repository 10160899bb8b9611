import re
from collections import Counter as Tally
from contextlib import suppress
from random import Random

import pytest

from bot.desk.cards.drafts import version_of
from bot.desk.cards.life import Action, Refused
from bot.desk.delivery.replies import find_replies
from bot.desk.tables import DraftRow, OutboxRow
from tests.fakes.counter import INBOX, PRICES
from tests.fakes.meta import DROP, graph_error

STEPS = 70
TOLD = re.compile(r"(Heron stool|Wren shelf|Vole hook) is (£\d+)")


class Day:
    """What customers and agents know, kept apart from the desk's own rows."""

    def __init__(self, counter, seed):
        self.counter, self.desk, self.random = counter, counter.desk, Random(seed)
        self.prices = dict(PRICES)
        # Every version of a card that was shown, since an agent may click on an old one.
        self.seen, self.dismissed, self.deals, self.accepted = [], set(), set(), Tally()
        self.known_wrong = set()
        self.slips = iter(range(60, 97))

    def step(self):
        steps = {self.write: 6, self.click: 12, self.correct: 2, self.deliver: 4}
        self.desk.wait(seconds=5)
        self.random.choices(list(steps), list(steps.values()))[0]()
        self.seen = self.seen[-3:] + [card for card in self.desk.cards() if card.actions]

    def write(self):
        text = self.random.choice([*map(str.lower, PRICES), "my parcel was late"])
        at = self.desk.settings.now()
        self.desk.receive(INBOX.message(text, self.random.choice("1234"), at))
        self.desk.work()

    def click(self):
        if not (cards := [card for card in self.seen if card.actions]):
            return
        card, agent = self.random.choice(cards), self.random.choice(["ana", "ben"])
        action = self.random.choice(
            [a for a in card.actions for _ in range(1 + 2 * (a in "send edit"))]
        )
        text = self.random.choice(
            [
                f"Sorry about that, ref {len(self.accepted)}",
                f"{card.draft or 'Hi.'} Thanks!",
                self._slip(card),
            ]
        )
        waiting = {c.draft_id for c in self.desk.cards() if c.customer_id == card.customer_id}
        for _ in range(self.random.choice([1, 2])):
            with suppress(Refused):
                seen = version_of(card.draft or "")
                self.desk.press(action, card.draft_id, agent, seen=seen, text=text)
                self._note(action, card, text, waiting)

    def correct(self):
        name = self.random.choice(list(PRICES))
        value = self.random.choice([PRICES[name], "£31", "£44"])
        self.counter.correct(name, value)
        self._rule(name, value)

    def deliver(self):
        self.desk.meta.script.extend(self.random.choice([[], [], [], [DROP], [graph_error(551)]]))
        self.counter.settle()
        self.desk.meta.script.clear()

    def told(self):
        for sent in self.desk.meta.sent:
            yield from ((sent.customer, *found) for found in TOLD.findall(sent.text))

    def _slip(self, card):
        found = TOLD.search(card.draft or "")
        return f"{found[1]} is £{next(self.slips, 99)}." if found else "One moment."

    def _note(self, action, card, text, waiting):
        if action in (Action.SEND, Action.EDIT):
            self.accepted[card.customer_id, card.draft if action is Action.SEND else text] += 1
        elif action is Action.DISMISS:
            self.dismissed |= waiting
        elif action is Action.FOR_CUSTOMER:
            self.deals.add((card.customer_id, card.change.value))
        elif action is Action.FOR_EVERYONE:
            self._rule(card.change.claims[0].subject, card.change.value)

    def _rule(self, name, value):
        self.prices[name] = value
        self.known_wrong |= {each for each in self.told() if each[1] == name}
        self.known_wrong -= {each for each in self.known_wrong if each[1:] == (name, value)}


@pytest.mark.parametrize("seed", range(8))
def test_whatever_two_agents_do_nothing_is_lost_repeated_or_left_wrong(counter, seed):
    day, desk = Day(counter, seed), counter.desk
    for _ in range(STEPS):
        day.step()
        listed = find_replies(desk.store, desk.settings, corrected=True)
        recalled = {(r.customer, *found) for r in listed for found in TOLD.findall(r.text)}
        wrong = {each for each in day.known_wrong if (each[0], each[2]) not in day.deals}
        assert wrong <= recalled <= day.known_wrong
    counter.settle()
    sent = Tally((each.customer, each.text) for each in desk.meta.sent)
    assert sent and not sent - day.accepted
    drafts = {row.id: row for row in desk.rows(DraftRow)}
    messages = {row.id: row for row in desk.rows(OutboxRow)}
    assert max(Tally(m.turn_id for m in messages.values() if m.status == "sent").values()) == 1
    for card in (each for each in desk.cards() if each.status not in ("open", "called_off")):
        if card.status == "dismissed":
            assert card.draft_id in day.dismissed
            continue
        reply = messages[drafts[card.draft_id].answered_by]
        assert (card.customer_id, reply.text) in sent
        is_its_own = reply.turn_id == drafts[card.draft_id].turn_id
        about = {name.lower() for name, _ in TOLD.findall(reply.text)}
        assert is_its_own or about <= {card.message.text}
    waiting = {card.customer_id for card in desk.cards() if card.status == "open"}
    assert {card.customer_id for card in counter.queue() if Action.EDIT in card.actions} == waiting
