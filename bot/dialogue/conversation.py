"""One turn: the screen, then Rasa on each thing asked, then one decision for the whole message."""

import logging
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Protocol

from bot.dialogue.routing import orders
from bot.dialogue.routing.combining import combine, held_back, turn_of
from bot.dialogue.routing.handoffs import URGENT, hand_off
from bot.dialogue.routing.router import Router, RouterError
from bot.dialogue.screen import concerns_in, is_remark, screen
from bot.dialogue.turn import Decision, DialogueState, Said, Turn
from bot.dialogue.understanding.hearing import Heard, hear, hear_all
from bot.dialogue.understanding.intents import ASKED, FOLLOW_UP, SMALL_TALK, Intents, choose_intents
from bot.dialogue.understanding.parts import ASKS, clauses_of, is_everyday, parts_of
from bot.dialogue.understanding.pointing import POINT, POST, without_its_link
from bot.dialogue.understanding.subjects import remembered
from knowledge.statements.values.money import currencies_of
from knowledge.topics.order import TOPIC as ORDER
from knowledge.topics.registry import all_topics
from knowledge.topics.saved import TOPIC as SAVED
from knowledge.topics.topic import Entry, Topic
from qa_model.reading.records import Reader

MAX_CHARACTERS, MAX_MENTIONS = 2000, 40
# A token may be one byte, so these bound a message's reading. A row of signs says no more for
# being long, and keeps its two ends.
MAX_BYTES, LONG_ROW = 3000, re.compile(r"([\W_]{12})[\W_]+([\W_]{12})")
# Below this chance of an everyday question, no saved answer is looked for.
MAY_BE_EVERYDAY = 0.25
# These concerns may be a question on the rules, as "how long do refunds take?" is, if that
# is so many times likelier. A change to an order cannot wait.
LIKELIER = {"refund": 3, "order": 8}
# And so many times likelier than a question on something else than the brand.
ON_TOPIC = 1.5

logger = logging.getLogger(__name__)


class Brand(Protocol):
    """What the dialogue must know of an account before Rasa is asked."""

    def is_own(self, account: str, pointer: str, now: datetime) -> bool:
        """Whether a post or a page is the account's own."""

    def has_saved_answers(self, account: str, now: datetime) -> bool: ...

    def coverage(self, message: str, entry: Entry) -> float: ...


@dataclass(frozen=True)
class Dialogue:
    """`with_orders` are the accounts whose shop can be asked about an order."""

    reader: Reader
    router: Router
    brand: Brand
    with_orders: frozenset[str] = frozenset()

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        beginning, state, is_cut = _opened(text, state)
        message = _Message(self, account, now, state, is_cut)
        try:
            turn = message.decide(beginning)
        except RouterError as error:
            logger.error("A message goes to an agent: %s", error)
            turn = hand_off("unavailable", state)
        kept = turn.state if turn.reason == ORDER.name else orders.without_form(turn.state)
        asker = turn.state.get(orders.ASKER) or state.get(orders.ASKER)
        kept = {**kept, orders.ASKER: asker} if asker else kept
        return replace(turn, post=state.get(POST), state=kept)

    def screen(self, messages: Sequence[Said]) -> list[bool]:
        """Whether each is urgent."""
        return [screen(each) in URGENT for each in self._hear(messages)]

    def prepare(self, messages: Sequence[Said]) -> None:
        """Put them to the reader and to Rasa together. Both remember, so their turns are quick."""
        asking = (each for each in self._hear(messages) if not concerns_in(each))
        with suppress(RouterError):
            self.router.classify([each.neutral for each in asking])

    def _hear(self, messages: Sequence[Said]) -> list[Heard]:
        opened = (_opened(*each) for each in messages)
        topics = ((text, _last_topic(state)) for text, state, _ in opened)
        return hear_all(self.reader, [(text, own.label if own else None) for text, own in topics])


def _opened(text: str, state: DialogueState) -> tuple[str, DialogueState, bool]:
    """What is read of a message, its state with any link in it, and whether it was cut."""
    short = LONG_ROW.sub(r"\1\2", " ".join(text[:MAX_CHARACTERS].split())).encode(errors="replace")
    is_cut = len(text) > MAX_CHARACTERS or len(short) > MAX_BYTES
    return *without_its_link(short[:MAX_BYTES].decode(errors="ignore"), state), is_cut


def _last_topic(state: DialogueState) -> Topic | None:
    return all_topics().get(orders.without_form(state).get("topic") or "")


@dataclass(frozen=True)
class _Message:
    dialogue: Dialogue
    account: str
    now: datetime
    before: DialogueState
    is_cut: bool

    def decide(self, text: str) -> Turn:
        state = orders.without_form(self.before)
        previous, post = _last_topic(state), state.get(POST)
        after = previous.label if previous else None
        if any(map(str.isalnum, text)) or (post and currencies_of(text.strip("?! "))):
            heard = hear(self.dialogue.reader, text, after)
            turn = self._on_an_order(heard) or self._on_words(heard, state)
            is_asked = turn.claims or turn.decision is Decision.CLARIFY or turn.reason == ORDER.name
            return replace(turn, is_remark=not is_asked and is_remark(heard))
        if not post or self.is_cut:
            return hand_off("no_text", state)
        if not self.dialogue.brand.is_own(self.account, post, self.now):
            return hand_off("others_post", state)
        # A post alone answers "which one?", or goes on with the prices that were asked.
        intent = FOLLOW_UP if previous and "product" in previous.mentions else POINT
        return self._route(Heard("", {}, (), after), (intent,), state)

    def _on_an_order(self, heard: Heard) -> Turn | None:
        """Only a plain question on its status, or the number or email that was asked for."""
        if self.account not in self.dialogue.with_orders or self.is_cut:
            return None
        details, concerns = orders.details_in(heard.text), concerns_in(heard)
        is_awaited = orders.is_in_form(self.before) and details.is_given
        if not (is_awaited and not any(map(str.isalnum, details.rest))):
            others = heard.chance(
                *(t.label for t in all_topics().values() if t.mentions and not t.telltale)
            )
            is_plain = set(concerns) <= {"order"} and others < ASKED
            is_asked = is_awaited or (concerns and not orders.is_in_form(self.before))
            if not (is_asked and is_plain and self._is_covered(heard, ORDER)):
                return None
        state = orders.filled(self.before, details)
        is_repeated = is_awaited and state.items() <= self.before.items()
        if is_repeated or not details.is_clear:
            return replace(hand_off("order", {}), reason=ORDER.name)
        asker = orders.asker_of(self.before)
        turn = self._route(Heard("", {}), (ORDER.intent,), state, asker=asker)
        return replace(turn, state={**turn.state, orders.ASKER: asker})

    def _on_words(self, heard: Heard, state: DialogueState) -> Turn:
        concerns = concerns_in(heard)
        is_long = self.is_cut or len(heard.mentions) > MAX_MENTIONS
        has_saved = not is_long and self.dialogue.brand.has_saved_answers(self.account, self.now)
        if concerns:
            may_be_general = (
                has_saved and set(concerns) <= set(LIKELIER) and _is_general(heard, ASKS)
            )
            turn = self._saved(heard, state) if may_be_general else None
            if turn and turn.decision is Decision.ANSWER:
                return turn
            return hand_off(concerns[0], remembered(heard, state))
        if is_long:
            return hand_off("too_long", state)
        turn = self._on_one(heard, state, has_saved=has_saved)
        is_saved = turn.intents == (SAVED.intent,) and turn.decision is Decision.ANSWER
        is_settled = is_saved or turn.decision is Decision.CHAT
        is_mixed = has_saved and not is_settled and _is_general(heard, MAY_BE_EVERYDAY)
        return (is_mixed and self._in_parts(heard, state)) or turn

    def _in_parts(self, heard: Heard, state: DialogueState) -> Turn | None:
        turns = []
        for part in parts_of(heard, lambda text: hear(self.dialogue.reader, text)):
            turns.append(self._on_one(_with_its_subject(part, heard), state, has_saved=True))
            state = turns[-1].state
        if any(each.decision is Decision.CHAT for each in turns) or not turns:
            return None
        intents = tuple(dict.fromkeys(name for each in turns for name in each.intents))
        return replace(combine(turns), intents=intents)

    def _on_one(self, heard: Heard, state: DialogueState, *, has_saved: bool) -> Turn:
        """From a saved answer that covers all of it, or else on the topics that it asks about."""
        intents = choose_intents(heard, self.dialogue.router.classify([heard.neutral])[0], state)
        if intents.names[0] in SMALL_TALK:
            return self._route(heard, intents.names, state)
        is_first = has_saved and _is_general(heard, MAY_BE_EVERYDAY)
        saved = self._saved(heard, state) if is_first else None
        if saved and saved.decision is Decision.ANSWER:
            return saved
        turn = self._on_topics(heard, intents, state)
        is_unknown = turn.reason == "not_understood" and not turn.questions
        if is_unknown and _is_general(heard, ASKS):
            return saved or self._saved(heard, state)
        return saved if saved and saved.suggestion and is_unknown else turn

    def _on_topics(self, heard: Heard, intents: Intents, state: DialogueState) -> Turn:
        turn = self._route(heard, intents.names, state)
        if turn.reason == "not_understood" and not turn.questions:
            return replace(turn, state=remembered(heard, turn.state))
        asked = (t for t in all_topics().values() if t.intent in intents.names and t.covers)
        doubts = (
            f"It may ask more than the bot can tell of {each.title.lower()}."
            for each in (asked if turn.decision is not Decision.HANDOFF else ())
            if not all(self._is_covered(part, each) for part in self._asking(heard, each, intents))
        )
        doubt = intents.doubt or next(doubts, None)
        return held_back(turn, doubt) if doubt else turn

    def _asking(self, heard: Heard, topic: Topic, intents: Intents) -> list[Heard]:
        """Of a message on several topics, the clauses on this one."""
        spans = clauses_of(heard) if intents.names[1:] and topic.covers else ()
        clauses = (hear(self.dialogue.reader, heard.text[slice(*each)]) for each in spans)
        return [each for each in clauses if each.chance(topic.label) >= ASKS] or [heard]

    def _saved(self, heard: Heard, state: DialogueState) -> Turn:
        turn = self._route(heard, (SAVED.intent,), state)
        return replace(turn, state=remembered(heard, turn.state))

    def _is_covered(self, heard: Heard, topic: Topic) -> bool:
        if topic.beyond and topic.beyond.search(heard.text):
            return False
        covers, brand = topic.covers, self.dialogue.brand
        return not covers or brand.coverage(heard.text, covers) >= topic.covered_from

    def _route(
        self, heard: Heard, intents: Sequence[str], state: DialogueState, **more: str
    ) -> Turn:
        about = {"account": self.account, "now": str(self.now), **more}
        metadata = {**about, "heard": heard, "alone": len(intents) == 1}
        turns = []
        for intent in intents:
            turns.append(turn_of(self.dialogue.router.route(intent, state, metadata)))
            state = turns[-1].state
        return replace(combine(turns), intents=tuple(intents))


def _is_general(heard: Heard, floor: float) -> bool:
    rivals = {**LIKELIER, "off_topic": ON_TOPIC}
    return is_everyday(heard, max(floor, *(n * heard.chance(each) for each, n in rivals.items())))


def _with_its_subject(part: Heard, whole: Heard) -> Heard:
    """The matcher must know what the "it" of "and how do I wash it?" is."""
    names = [each.text for each in whole.mentions if each.kind == "product"]
    is_about_it = names and is_everyday(part) and re.search(r"\b(?:it|they|them)\b", part.text)
    is_unnamed = is_about_it and not any(each in part.text for each in names)
    return replace(part, text=f"{part.text} ({names[0]})") if is_unnamed else part
