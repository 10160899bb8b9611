"""An incoming event, before it is stored."""

from dataclasses import dataclass
from datetime import datetime

from bot.desk.intake.posts import Sighting
from bot.desk.kinds import EventKind

# What a message refers to that was fetched after an outage. Meta does not say where it came from.
FETCHED = "fetched"

# A conversation's platform, account id and customer id.
Address = tuple[str, str, str]


@dataclass(frozen=True)
class Event:
    """`key` is the same for every delivery of one event. `EventRow` explains the other fields."""

    key: str
    kind: EventKind
    platform: str
    account_id: str
    occurred_at: datetime
    customer_id: str | None = None
    mid: str | None = None
    text: str = ""
    note: str | None = None
    edit: int = 0
    refers_to: str | None = None
    author: str | None = None
    post: Sighting | None = None
    is_comment: bool = False
    handle: str | None = None

    @property
    def address(self) -> Address:
        return self.platform, self.account_id, self.customer_id or ""
