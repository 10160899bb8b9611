"""Rasa's moves as turns, and several turns as one decision."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot.dialogue.routing.handoffs import hand_off
from bot.dialogue.routing.orders import EMAIL, NUMBER
from bot.dialogue.routing.router import Move, Report
from bot.dialogue.turn import Decision, Turn
from bot.home.sentences import ASK_ORDER, HANDOFF, RESPONSES
from knowledge.facts.answers import MAX_ANSWER_BYTES

DECISIONS = {
    "utter_answer": Decision.ANSWER,
    "utter_ask_back": Decision.CLARIFY,
    "utter_handoff": Decision.HANDOFF,
    None: Decision.HANDOFF,
}
PRECEDENCE = (Decision.HANDOFF, Decision.CLARIFY, Decision.ANSWER, Decision.CHAT)
REPORT = TypeAdapter(Report)
# Slots that hold only within a turn. The form starts afresh in each, from those that are filled.
PASSING = ("reply", "requested_slot")


def held_back(turn: Turn, doubt: str, reason: str = "not_understood") -> Turn:
    """What would have been sent becomes the draft."""
    if turn.decision is Decision.HANDOFF:
        return turn
    draft = turn.text if turn.decision is Decision.ANSWER else None
    state = {name: value for name, value in turn.state.items() if name != "outcome"}
    held = replace(
        turn, decision=Decision.HANDOFF, text=HANDOFF.usual, suggestion=draft, options=()
    )
    return replace(held, reason=reason, explanation=doubt, state=state)


def turn_of(move: Move) -> Turn:
    decision = DECISIONS.get(move.response, Decision.CHAT)
    state = {name: value for name, value in move.slots.items() if value and name not in PASSING}
    text = move.text or HANDOFF.usual
    if move.report:
        report = REPORT.validate_python(move.report)
        draft = report.draft if decision is Decision.HANDOFF else None
        turn = Turn(decision, report.reason, report.explanation, text, draft, report.stance)
        questions = () if decision is Decision.CLARIFY else report.questions
        turn = replace(turn, sources=report.sources, claims=report.claims)
        options = report.options if decision is Decision.CLARIFY else ()
        return replace(turn, questions=questions, state=state, options=options)
    sentence = own.name if (own := RESPONSES.get(move.response or "")) else None
    if move.slots.get("requested_slot"):
        sentence = sentence if state.get(NUMBER) or state.get(EMAIL) else ASK_ORDER.name
        asked = "The bot asks for the order's number and email."
        return Turn(Decision.CLARIFY, state["topic"], asked, text, state=state, sentence=sentence)
    if decision is Decision.CHAT:
        return Turn(decision, move.intent, "Small talk.", text, state=state, sentence=sentence)
    if move.response != "utter_handoff":
        # Rasa carries on after a failed action, with the slots of the turn before.
        return hand_off("unavailable", state)
    return replace(hand_off(move.intent, state), text=text)


def combine(turns: list[Turn]) -> Turn:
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
        whole = replace(whole, text=answers)
        fits = len(answers.encode()) <= MAX_ANSWER_BYTES
        return whole if fits else held_back(whole, "The answers are too long for one message.")
    return replace(whole, decision=Decision.HANDOFF, text=HANDOFF.usual, suggestion=answers or None)
