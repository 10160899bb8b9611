"""One turn: the screen, then each clause through Rasa, then one decision for the whole message."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pydantic import TypeAdapter

from bot.dialogue.clauses import Clause, adds_a_subject, is_asking, join_clauses, split_clauses
from bot.dialogue.handoffs import HANDOFF_TEXT, hand_off
from bot.dialogue.leftovers import is_qualifier, words_beside
from bot.dialogue.router import Move, Report, Router, RouterError
from bot.dialogue.turn import Decision, DialogueState, Turn
from knowledge.words import words

MAX_CHARACTERS = 2000
MAX_CLAUSES = 20
MAX_SMALL_TALK_WORDS, PLEASANTRY_WORDS = 20, 5
# What a clause that asks nothing may be taken for, and still be only the story around a question.
ASIDES = {"background", "greet", "thanks", "goodbye", "inform", "yes_or_no", "nlu_fallback"}
SURE_OF_A_REQUEST = 0.9
BOT_OR_NOT = re.compile(r"bot|human|real|person|auto|machine|computer|\bai\b|\bwho\b", re.I)
DECISIONS = {
    "utter_answer": Decision.ANSWER,
    "utter_ask_back": Decision.CLARIFY,
    "utter_handoff": Decision.HANDOFF,
    None: Decision.HANDOFF,
}
PRECEDENCE = (Decision.HANDOFF, Decision.CLARIFY, Decision.ANSWER, Decision.CHAT)
REPORT = TypeAdapter(Report)

logger = logging.getLogger(__name__)

# Takes a message's clauses, and names what in them needs a person, if anything does.
Screen = Callable[[Sequence[str]], str | None]


@dataclass(frozen=True)
class Dialogue:
    screen: Screen
    router: Router
    find_names: Callable[[str, str, datetime], list[str]]

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        beginning = text[:MAX_CHARACTERS].encode(errors="replace").decode()
        names = self.find_names(account, beginning, now)
        clauses = split_clauses(beginning, names)
        if not clauses:
            return hand_off("no_text", state)
        if concern := self.screen([clause.neutral for clause in clauses]):
            return hand_off(concern, _moved_on(state, beginning, names))
        if len(text) > MAX_CHARACTERS or len(clauses) > MAX_CLAUSES:
            return hand_off("too_long", state)
        try:
            metadata = {"account": account, "now": str(now), "names": names}
            turn = _combine(self._route(clauses, state, metadata))
            if turn.decision is Decision.CHAT and self._is_more_than_chat(turn, clauses):
                turn = hand_off("not_understood", state)
        except RouterError as error:
            logger.error("A message goes to an agent: %s", error)
            return hand_off("unavailable", state)
        if turn.reason == "not_understood" and not turn.questions:
            return replace(turn, state=_moved_on(turn.state, beginning, names))
        return turn

    def _is_more_than_chat(self, turn: Turn, clauses: list[Clause]) -> bool:
        """Small talk reaches no agent, so a longer clause must surely be that."""
        if turn.reason == "bot_challenge" and not BOT_OR_NOT.search(join_clauses(clauses).text):
            return True
        lengths = {clause.neutral: len(clause.text.split()) for clause in clauses}
        longer = (clause for clause, length in lengths.items() if length > PLEASANTRY_WORDS)
        return sum(lengths.values()) > MAX_SMALL_TALK_WORDS or any(
            self.router.classify(clause)[1] < SURE_OF_A_REQUEST for clause in longer
        )

    def _route(
        self, clauses: list[Clause], state: DialogueState, metadata: dict[str, Any]
    ) -> list[Turn]:
        asides = [c for c in clauses if len(clauses) > 1 and self._is_aside(c.neutral)]
        if len(asides) == len(clauses):
            clauses, asides = [join_clauses(clauses)], []
        turns = []
        for clause in dict.fromkeys(c for c in clauses if c not in asides):
            context = join_clauses([c for c in clauses if c == clause or c in asides])
            wording = {"clause": clause.text, "context": context.text}
            move = self.router.route(clause.neutral, state, metadata | wording)
            turns.append(replace(_turn(move), intents=(move.intent,)))
            state = turns[-1].state
        return turns

    def _is_aside(self, clause: str) -> bool:
        intent, confidence = self.router.classify(clause)
        if intent == "inform" and adds_a_subject(clause):
            return False
        if is_asking(clause):
            return intent in ("background", "greet", "thanks") and confidence >= SURE_OF_A_REQUEST
        return intent in ASIDES or confidence < SURE_OF_A_REQUEST


def _moved_on(state: DialogueState, text: str, names: list[str]) -> DialogueState:
    """After a message that names a product and asks no price, "it" is that product."""
    if not names:
        return state
    rest = {name: value for name, value in state.items() if name not in ("product", "variant")}
    # Before "the" there is a verb, and no part of the name.
    near = re.split(rf"\b(?:the|your|ur|an?) (?={re.escape(names[0])})", text)[-1]
    is_longer = words_beside(near, names[0]) or any(map(is_qualifier, words(text)))
    return rest | {"product": names[0]} if len(names) == 1 and not is_longer else rest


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
    lead = replace(lead, intents=tuple(intent for turn in turns for intent in turn.intents))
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
