"""One turn: the screen, then Rasa on each thing asked, then one decision for the whole message."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from bot.dialogue.handoffs import HANDOFF_TEXT, hand_off
from bot.dialogue.hearing import Heard, hear
from bot.dialogue.intents import Intents, choose_intents
from bot.dialogue.router import Move, Report, Router, RouterError
from bot.dialogue.screen import screen
from bot.dialogue.turn import Decision, DialogueState, Turn
from bot.dialogue.understanding import remembered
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

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        beginning = " ".join(text[:MAX_CHARACTERS].encode(errors="replace").decode().split())
        if not any(map(str.isalnum, beginning)):
            return hand_off("no_text", state)
        previous = all_topics().get(state.get("topic") or "")
        heard = hear(self.reader, beginning, previous.label if previous else None)
        if concern := screen(heard):
            return hand_off(concern, remembered(heard, state))
        if len(text) > MAX_CHARACTERS or len(heard.mentions) > MAX_MENTIONS:
            return hand_off("too_long", state)
        try:
            intents = choose_intents(heard, self.router.classify(heard.neutral), state)
            turn = self._route(heard, intents, state, {"account": account, "now": str(now)})
        except RouterError as error:
            logger.error("A message goes to an agent: %s", error)
            return hand_off("unavailable", state)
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
    held = replace(turn, decision=Decision.HANDOFF, text=HANDOFF_TEXT, suggestion=draft)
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
        return replace(turn, questions=questions, state=state)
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
    )
    if lead.decision is Decision.ANSWER:
        return replace(whole, text=answers)
    return replace(whole, decision=Decision.HANDOFF, text=HANDOFF_TEXT, suggestion=answers or None)
