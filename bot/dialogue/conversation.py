"""One turn: the screen, then Rasa on each thing asked, then one decision for the whole message."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from bot.dialogue.handoffs import HANDOFF_TEXT, hand_off
from bot.dialogue.hearing import Heard, hear
from bot.dialogue.intents import FOLLOW_UP, Intents, choose_intents
from bot.dialogue.pointing import POINT, POST, without_its_link
from bot.dialogue.router import Move, Report, Router, RouterError
from bot.dialogue.screen import is_remark, screen
from bot.dialogue.turn import Decision, DialogueState, Turn
from bot.dialogue.understanding import remembered
from knowledge.statements.values.money import currencies_of
from knowledge.topics.registry import all_topics
from qa_model.reading.records import Reader

MAX_CHARACTERS, MAX_MENTIONS = 2000, 40
DECISIONS = {
    "utter_answer": Decision.ANSWER,
    "utter_ask_back": Decision.CLARIFY,
    "utter_handoff": Decision.HANDOFF,
    None: Decision.HANDOFF,
}
PRECEDENCE = (Decision.HANDOFF, Decision.CLARIFY, Decision.ANSWER, Decision.CHAT)
REPORT, HEARD = TypeAdapter(Report), TypeAdapter(Heard)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Dialogue:
    reader: Reader
    router: Router
    # From an account, a post or a page and the time, to whether it is the account's own.
    is_own: Callable[[str, str, datetime], bool] = lambda *_: False

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        beginning = " ".join(text[:MAX_CHARACTERS].encode(errors="replace").decode().split())
        beginning, state = without_its_link(beginning, state)
        previous, post = all_topics().get(state.get("topic") or ""), state.get(POST)
        after, about = previous.label if previous else None, {"account": account, "now": str(now)}
        try:
            if any(map(str.isalnum, beginning)) or (post and currencies_of(beginning.strip("?! "))):
                heard = hear(self.reader, beginning, after)
                turn = self._on_words(heard, state, about, is_cut=len(text) > MAX_CHARACTERS)
                is_asked = turn.claims or turn.decision is Decision.CLARIFY
                return replace(turn, post=post, is_remark=not is_asked and is_remark(heard))
            if not post or len(text) > MAX_CHARACTERS:
                return hand_off("no_text", state)
            if not self.is_own(account, post, now):
                return replace(hand_off("others_post", state), post=post)
            # A post alone answers "which one?", or goes on with the prices that were asked.
            intent = FOLLOW_UP if previous and "product" in previous.mentions else POINT
            turn = self._route(Heard("", {}, (), after), Intents((intent,)), state, about)
            return replace(turn, post=post)
        except RouterError as error:
            logger.error("A message goes to an agent: %s", error)
            return replace(hand_off("unavailable", state), post=post)

    def _on_words(
        self, heard: Heard, state: DialogueState, about: Mapping[str, str], *, is_cut: bool
    ) -> Turn:
        if concern := screen(heard):
            return hand_off(concern, remembered(heard, state))
        if is_cut or len(heard.mentions) > MAX_MENTIONS:
            return hand_off("too_long", state)
        intents = choose_intents(heard, self.router.classify(heard.neutral), state)
        turn = self._route(heard, intents, state, about)
        if turn.reason == "not_understood" and not turn.questions:
            return replace(turn, state=remembered(heard, turn.state))
        return _held_back(turn, intents.doubt) if intents.doubt else turn

    def _route(
        self, heard: Heard, intents: Intents, state: DialogueState, about: Mapping[str, str]
    ) -> Turn:
        metadata = {**about, "heard": HEARD.dump_python(heard), "alone": len(intents.names) == 1}
        turns = []
        for intent in intents.names:
            turns.append(_turn(self.router.route(intent, state, metadata)))
            state = turns[-1].state
        return replace(_combine(turns), intents=intents.names)


def _held_back(turn: Turn, doubt: str) -> Turn:
    """What would have been sent becomes the draft."""
    if turn.decision is Decision.HANDOFF:
        return turn
    draft = turn.text if turn.decision is Decision.ANSWER else None
    state = {name: value for name, value in turn.state.items() if name != "outcome"}
    held = replace(turn, decision=Decision.HANDOFF, text=HANDOFF_TEXT, suggestion=draft, options=())
    return replace(held, reason="not_understood", explanation=doubt, state=state)


def _turn(move: Move) -> Turn:
    decision = DECISIONS.get(move.response, Decision.CHAT)
    state = {name: value for name, value in move.slots.items() if value and name != "reply"}
    text = move.text or HANDOFF_TEXT
    if move.report:
        report = REPORT.validate_python(move.report)
        draft = report.draft if decision is Decision.HANDOFF else None
        turn = Turn(decision, report.reason, report.explanation, text, draft, report.stance)
        questions = () if decision is Decision.CLARIFY else report.questions
        turn = replace(turn, sources=report.sources, claims=report.claims)
        options = report.options if decision is Decision.CLARIFY else ()
        return replace(turn, questions=questions, state=state, options=options)
    if decision is Decision.CHAT:
        return Turn(decision, move.intent, "Small talk.", text, state=state)
    if move.response != "utter_handoff":
        # Rasa carries on after a failed action, with the slots of the turn before.
        return hand_off("unavailable", state)
    return replace(hand_off(move.intent, state), text=text)


def _combine(turns: list[Turn]) -> Turn:
    """Every question gets its answer, or an agent gets them all."""
    lead = min(turns, key=lambda turn: (PRECEDENCE.index(turn.decision), not turn.urgent))
    asked = [turn for turn in turns if turn.decision is not Decision.CHAT]
    if len(asked) < 2:
        return replace(lead, state=turns[-1].state)
    known = [t.text if t.decision is Decision.ANSWER else t.suggestion for t in asked]
    answers = " ".join(dict.fromkeys(filter(None, known)))
    stances = {turn.stance for turn in asked if turn.stance}
    whole = replace(
        lead,
        explanation=" ".join(dict.fromkeys(turn.explanation for turn in asked)),
        stance=stances.pop() if len(stances) == 1 else None,
        sources=tuple(dict.fromkeys(source for turn in asked for source in turn.sources)),
        questions=tuple(dict.fromkeys(each for turn in asked for each in turn.questions)),
        claims=tuple(dict.fromkeys(each for turn in asked for each in turn.claims)),
        state=turns[-1].state,
        options=(),
    )
    if lead.decision is Decision.ANSWER:
        return replace(whole, text=answers)
    return replace(whole, decision=Decision.HANDOFF, text=HANDOFF_TEXT, suggestion=answers or None)
