"""The states and kinds that the desk stores, by the words under which it stores them."""

from enum import StrEnum


class EventKind(StrEnum):
    MESSAGE = "message"
    ECHO = "echo"
    UNSEND = "unsend"
    STANDBY = "standby"
    REFERRAL = "referral"
    REACTION = "reaction"
    POLICY = "policy"
    SLACK = "slack"
    CORRECTION = "correction"
    OTHER = "other"


class Hold(StrEnum):
    """Why a turn went to an agent."""

    HANDOFF = "handoff"
    OPENER = "opener"
    SUGGEST_MODE = "suggest_mode"
    EARLIER_WAITS = "earlier_waits"
    TAKEN_OVER = "taken_over"
    UNDELIVERED = "undelivered"
    PAUSED = "paused"
    UNPROVEN = "unproven"
    AUDIT = "audit"
    CORRECTION = "correction"


class DraftStatus(StrEnum):
    OPEN = "open"
    ANSWERED = "answered"
    DISMISSED = "dismissed"
    WITHDRAWN = "withdrawn"
    UNSENT = "unsent"
    CALLED_OFF = "called_off"


class Scope(StrEnum):
    """For whom an agent's change to a draft's value holds."""

    ASKED = "asked"
    EVERYONE = "everyone"
    CUSTOMER = "customer"
    # The value has been ruled on, so the reply itself need not become history.
    RULED = "ruled"


class SendStatus(StrEnum):
    QUEUED = "queued"
    SENDING = "sending"
    SENT = "sent"
    FAILED = "failed"
    UNKNOWN = "unknown"
    CANCELLED = "cancelled"
