"""An assistant that decides by keyword."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from bot.dialogue.routing.orders import ASKER
from bot.dialogue.turn import Claim, Decision, DialogueState, Source, Turn
from knowledge.topics.findings import NoFact, Question, Reason

PRICE = "The tint is £18."
GREETING = "Hello!"
NOTICE = "A person will reply soon."
SUGGESTION = "It was £15 last year."
SOURCE = Source("t1", datetime(2026, 3, 2, tzinfo=UTC), "how much is it?", "It's £18", "£18")
CLAIM = Claim(Question("price", "tint"), "price", "Tint", "£18")

TURNS = {
    "rash": Turn(Decision.HANDOFF, "safety", "", NOTICE, urgent=True),
    "old": Turn(Decision.HANDOFF, "stale", "", NOTICE, suggestion=SUGGESTION, sources=(SOURCE,)),
    "price": Turn(Decision.ANSWER, "fact", "", PRICE, sources=(SOURCE,), claims=(CLAIM,)),
    "love": Turn(Decision.HANDOFF, "not_understood", "", NOTICE, is_remark=True),
    "broke": Turn(Decision.HANDOFF, "complaint", "", NOTICE),
    "hello": Turn(Decision.CHAT, "greeting", "", GREETING),
}
OTHERWISE = Turn(Decision.HANDOFF, "unknown", "", NOTICE)


class ScriptedAssistant:
    """Its explanation and its state quote the customer, as the real one's may."""

    def __init__(self) -> None:
        self.ready = True
        self.reader = ""
        self.heard: list[tuple[str, str, DialogueState]] = []
        self.during_turn: Callable[[], object] = lambda: None

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        self.heard.append((account, text, {k: v for k, v in state.items() if k != ASKER}))
        self.during_turn()
        if "crash" in text:
            raise RuntimeError(f"cannot read {text}")
        turn = next((turn for word, turn in TURNS.items() if word in text.lower()), OTHERWISE)
        turn = replace(turn, explanation=f"Understood “{text}”.", state={"last": text})
        return replace(turn, reader=self.reader, post=state.get("post"))

    def screen(self, messages) -> list[bool]:
        return ["rash" in text.lower() for text, _ in messages]

    def prepare(self, messages) -> None:
        """It has nothing to batch."""

    def look_up(self, account, question, now):
        return NoFact(Reason.NO_HISTORY)

    def read_ahead(self) -> bool:
        return False

    def follow(self, settings) -> None:
        """It has no use for them."""

    def recover(self) -> None:
        """A test sets `ready` itself."""
