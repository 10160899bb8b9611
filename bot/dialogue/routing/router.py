"""What the dialogue needs of Rasa."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from bot.dialogue.turn import Claim, DialogueState, Source
from knowledge.topics.findings import Question


class RouterError(Exception):
    """Rasa gave no result. The message never holds a customer's words."""


@dataclass(frozen=True)
class Report:
    """The look-up action's account of one question, which Rasa passes back untouched."""

    reason: str
    explanation: str
    draft: str | None = None
    stance: str | None = None
    sources: tuple[Source, ...] = ()
    questions: tuple[Question, ...] = ()
    claims: tuple[Claim, ...] = ()
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Move:
    """Rasa's response to one intent, by its name in domain.yml, and the slots after it."""

    intent: str
    response: str | None
    text: str | None
    report: Mapping[str, Any] | None
    slots: DialogueState


class Router(Protocol):
    def classify(self, texts: Sequence[str]) -> list[Mapping[str, float]]:
        """The likeliest intents of each text, with their confidences."""

    def route(self, intent: str, state: DialogueState, metadata: Mapping[str, Any]) -> Move:
        """Run the rules on a message of one intent. Only the actions see `metadata`."""
