"""A card's life, which is the same in Slack and in the console.

    open --reply--> answered --not delivered--> open
    open --dismiss--> dismissed
    open --a reply in Meta's inbox--> withdrawn
    open --the value that was told is right after all--> called off (a correction only)
    any --unsend--> unsent

Claiming and handing back change who has the conversation, and never a card's status.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.desk.kinds import DraftStatus

CLOSED = "This card has already been dealt with."
STALE = "The customer has written again. Use the newer card."


class Refused(Exception):
    """The action changed nothing. The message tells the agent why."""


class Step(Enum):
    REPLY = auto()
    NOT_DELIVERED = auto()
    DISMISS = auto()
    REPLY_ELSEWHERE = auto()
    CALL_OFF = auto()
    UNSEND = auto()


STEPS = {
    (DraftStatus.OPEN, Step.REPLY): DraftStatus.ANSWERED,
    (DraftStatus.OPEN, Step.DISMISS): DraftStatus.DISMISSED,
    (DraftStatus.OPEN, Step.REPLY_ELSEWHERE): DraftStatus.WITHDRAWN,
    (DraftStatus.OPEN, Step.CALL_OFF): DraftStatus.CALLED_OFF,
    (DraftStatus.ANSWERED, Step.NOT_DELIVERED): DraftStatus.OPEN,
    **{(status, Step.UNSEND): DraftStatus.UNSENT for status in DraftStatus},
}


class Action(StrEnum):
    SEND = "send"
    EDIT = "edit"
    DISMISS = "dismiss"
    CLAIM = "claim"
    NAME_POST = "name_post"
    FOR_EVERYONE = "for_everyone"
    FOR_CUSTOMER = "for_customer"
    HAND_BACK = "hand_back"


REPLYING = (Action.SEND, Action.EDIT, Action.DISMISS)


@dataclass(frozen=True)
class Situation:
    """All that decides what can be done with a card.

    It `is_stale` while a newer message waits. The one that `leads` is the conversation's newest
    open card, or else its newest of all. It `asks_scope` once a reply has changed its value.
    """

    status: DraftStatus
    is_correction: bool = False
    is_stale: bool = False
    leads: bool = True
    has_draft: bool = False
    has_post: bool = False
    asks_scope: bool = False
    taken_over: bool = False
    claimed_by: str | None = None

    @property
    def is_current(self) -> bool:
        return self.status is DraftStatus.OPEN and not self.is_stale


def after(status: DraftStatus, step: Step) -> DraftStatus:
    """A step that does not apply changes nothing."""
    return STEPS.get((status, step), status)


def offered(card: Situation) -> tuple[Action, ...]:
    return tuple(action for action in Action if not _obstacle(card, action))


def refusal(card: Situation, action: Action, agent: str) -> str | None:
    """A claim keeps others from the customer's questions. A correction is anyone's to send."""
    is_guarded = action in (*REPLYING, Action.HAND_BACK) and card.is_current
    if is_guarded and not card.is_correction and card.claimed_by not in (None, agent):
        return f"{card.claimed_by} has claimed this conversation. Click Claim to take it from them."
    return _obstacle(card, action)


def _obstacle(card: Situation, action: Action) -> str | None:
    if action in (Action.FOR_EVERYONE, Action.FOR_CUSTOMER):
        return None if card.asks_scope else "Someone has said already for whom this holds."
    if action is Action.HAND_BACK:
        own = "The bot already has this conversation." if not card.taken_over else None
        return own or (None if card.leads else STALE)
    if not card.is_current:
        return STALE if card.status is DraftStatus.OPEN else CLOSED
    lacking = {
        Action.SEND: not card.has_draft and "This card has no draft to send. Use Edit.",
        Action.CLAIM: card.is_correction and "A correction needs no claim.",
        Action.NAME_POST: not card.has_post and "This card is about no post.",
    }
    return lacking.get(action) or None
