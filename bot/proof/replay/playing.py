"""Taking the history's customer messages through the assistant, in date order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.desk.turns.bursts import Burst
from bot.desk.turns.context import MEMORY
from bot.dialogue.routing.orders import ASKER, REPLAY
from bot.dialogue.turn import Assistant, Decision, DialogueState, Turn
from bot.home.errors import UserError
from bot.proof.replay.comparing import Outcome, compare
from knowledge.history.derivation import Track
from knowledge.history.past import PastQuestion
from knowledge.statements.records import Statement


@dataclass(frozen=True)
class Played:
    """Only an answer has an `outcome`."""

    question: PastQuestion
    turn: Turn
    outcome: Outcome | None = None
    agent_said: Statement | None = None


def play(
    assistant: Assistant,
    questions: Sequence[PastQuestion],
    track: Track,
    today: datetime | None = None,
) -> Iterator[Played]:
    """Each look-up has the clock at `today`, or else at the customer's message."""
    in_order = sorted(questions, key=lambda each: each.asked_at)
    states: dict[tuple[str, str], tuple[datetime, DialogueState]] = {}
    for index in track(range(len(in_order)), "Replaying"):
        question = in_order[index]
        account, now = question.account, question.asked_at
        last, state = states.get((account, question.thread), (now, {}))
        text = Burst(question.texts, ()).text
        state = {**(state if now - last <= MEMORY else {}), ASKER: REPLAY}
        turn = assistant.take_turn(account, text, state, today or now)
        if turn.reason == "unavailable":
            raise UserError("Rasa or the reader failed during the replay. Run it again.")
        states[account, question.thread] = now, turn.state
        if turn.decision is Decision.ANSWER:
            compared = compare(assistant.knowledge, account, turn.claims, question.passage)
            yield Played(question, turn, *compared)
        elif question.was_answered or not (turn.is_remark or turn.decision is Decision.CHAT):
            yield Played(question, turn)
