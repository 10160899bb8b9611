"""What the assistant makes of one customer message."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from knowledge.topics.findings import Finding, Question

if TYPE_CHECKING:
    from bot.home.settings import Settings
    from knowledge.history.lookup import Knowledge

# Rasa's slots, kept by the caller between turns. Empty at the start of a conversation.
DialogueState = Mapping[str, str | None]
# A customer's words, and the state that they meet.
Said = tuple[str, DialogueState]
# From an account, a question and the time, to what the history says.
LookUp = Callable[[str, Question, datetime], Finding]


class Decision(StrEnum):
    ANSWER = "answer"
    CLARIFY = "clarify"
    HANDOFF = "handoff"
    CHAT = "chat"


@dataclass(frozen=True)
class Source:
    """The past exchange behind a value, and the words of its reply that the reader picked."""

    thread: str
    said_at: datetime | None
    asked: str
    reply: str
    span: str


@dataclass(frozen=True)
class Claim:
    """A value that a reply or a draft states, as it is written there, in answer to `question`.

    `rivals` are the latest other values that were given for it.
    """

    question: Question
    topic: str
    subject: str
    value: str
    condition: str | None = None
    rivals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turn:
    """`text` is what the customer reads in auto mode; on a hand-off, that a person will reply.

    `reason` is a stable code and `explanation` the same for an agent, in words that may quote the
    customer. `suggestion` is the draft that comes with a hand-off, where there is one.
    `disclosure` is the end of `text` in which the bot says what it is, and is left out of a draft.
    `reader` is the version of the reader that took the turn. `post` is what the message was about,
    and `options` are the quick replies to a question back. A remark asks and reports nothing.
    `sentence` names the one that Rasa has worded, which the brand may put otherwise.
    """

    decision: Decision
    reason: str
    explanation: str
    text: str
    suggestion: str | None = None
    stance: str | None = None
    sources: tuple[Source, ...] = ()
    urgent: bool = False
    state: DialogueState = field(default_factory=dict)
    questions: tuple[Question, ...] = ()
    disclosure: str = ""
    claims: tuple[Claim, ...] = ()
    intents: tuple[str, ...] = ()
    reader: str = ""
    post: str | None = None
    options: tuple[str, ...] = ()
    is_remark: bool = False
    sentence: str | None = None


class Assistant(Protocol):
    @property
    def ready(self) -> bool:
        """Whether it can answer: the models are loaded and Rasa is running."""

    @property
    def knowledge(self) -> "Knowledge":
        """What it answers from, once it is ready."""

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        """Decide on a message. Empty text, an unknown account or a failed part is a hand-off."""

    def screen(self, messages: Sequence[Said]) -> list[bool]:
        """Whether each is urgent. Its turn need not read it again."""

    def prepare(self, messages: Sequence[Said]) -> None:
        """Do for all of them at once what their turns would each begin with."""

    def look_up(self, account: str, question: Question, now: datetime) -> Finding:
        """What the account's history says now, for a draft that has been waiting."""

    def read_ahead(self) -> bool:
        """Prepare a little for questions that may come, and say whether there is more to do."""

    def follow(self, settings: "Settings") -> None:
        """Go by these from now on. Another reader needs a new start."""

    def recover(self) -> None:
        """Start again whatever has died. It may take a while, and is called again and again."""
