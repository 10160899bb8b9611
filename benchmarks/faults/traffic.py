"""Seeded webhook traffic for a small invented brand.

No customer asks twice for one product, and no two products cost the same. So what reaches a
customer shows by itself whether a reply came twice or out of order.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from random import Random
from typing import Any

from tests.fakes.meta import Inbox
from tests.history import ACCOUNT, NOW

INBOXES = (Inbox(ACCOUNT, "messenger", "1001", NOW), Inbox(ACCOUNT, "instagram", "17840001", NOW))
NAMES = product(("Heron", "Otter", "Linnet", "Marten", "Plover"), ("stool", "bench", "lamp", "rug"))
PRICES = {" ".join(name): f"£{101 + 7 * number}" for number, name in enumerate(NAMES)}
HISTORY = [
    (days, f"how much is the {name.lower()}", f"The {name} is {price}.")
    for days, (name, price) in enumerate(PRICES.items(), 1)
]
KINDS = {
    "question": 66,
    "for a person": 6,
    "photo": 3,
    "edit": 3,
    "unsend": 4,
    "person's reply": 3,
    "reaction": 6,
    "read": 9,
}
DISTURBED_SHARE, FURTHEST_MOVE = 0.2, 60
# A conversation is spread over about this many events of the whole stream.
CONVERSATION_SPAN = 800


@dataclass(frozen=True)
class Planned:
    """`number` is its place in the order of writing. `price` answers it, if it is a question."""

    number: int
    kind: str
    inbox: Inbox
    customer: str
    mid: str
    event: dict[str, Any]
    price: str | None = None


def plan_traffic(events: int, customers: int, random: Random) -> list[Planned]:
    """In the order of delivery, in which a fifth come twice or late."""
    span = min(CONVERSATION_SPAN, events)
    starts = [random.uniform(0, events - span) for _ in range(customers)]
    moments = sorted(
        (starts[n % customers] + random.uniform(0, span), n % customers) for n in range(events)
    )
    numbers: list[list[int]] = [[] for _ in range(customers)]
    for number, (_, customer) in enumerate(moments):
        numbers[customer].append(number)
    placed: list[tuple[float, Planned]] = []
    for customer, own in enumerate(numbers):
        for planned in _conversation(INBOXES[customer % 2], str(7000 + customer), own, random):
            on_time, late = planned.number, planned.number + random.uniform(1, FURTHEST_MOVE)
            disturbed = random.choice([[late], [on_time, late]])
            places = disturbed if random.random() < DISTURBED_SHARE else [on_time]
            placed += [(place, planned) for place in places]
    return [planned for _, planned in sorted(placed, key=lambda each: each[0])]


def _conversation(
    inbox: Inbox, customer: str, numbers: list[int], random: Random
) -> Iterator[Planned]:
    names, untouched = random.sample(list(PRICES), len(PRICES)), list[str]()
    for number in numbers:
        [kind] = random.choices(list(KINDS), list(KINDS.values()))
        changes = kind in ("edit", "unsend")
        kind = "read" if not names or (changes and not untouched) else kind
        mid = untouched.pop() if kind in ("edit", "unsend") else f"m_{number}"
        name = names.pop() if kind in ("question", "edit") else ""
        untouched += [mid] * (kind in ("question", "for a person"))
        at = NOW - timedelta(hours=2, milliseconds=-100 * number)
        event = inbox.event(customer, at, **_content(kind, mid, name.lower()))
        if kind == "person's reply":
            event |= {"sender": event["recipient"], "recipient": event["sender"]}
        yield Planned(number, kind, inbox, customer, mid, event, PRICES.get(name))


def _content(kind: str, mid: str, name: str) -> dict[str, Any]:
    question = {"mid": mid, "text": f"how much is the {name}?"}
    contents: dict[str, dict[str, Any]] = {
        "question": {"message": question},
        "edit": {"message_edit": question | {"num_edit": 1}},
        "for a person": {"message": {"mid": mid, "text": f"My parcel is damaged, label {mid}."}},
        "photo": {"message": {"mid": mid, "attachments": [{"type": "image"}]}},
        "unsend": {"message": {"mid": mid, "is_deleted": True}},
        "person's reply": {"message": {"mid": mid, "is_echo": True, "text": "I'll look into it."}},
        "reaction": {"reaction": {"mid": mid, "action": "react"}},
        "read": {"read": {"watermark": 1}},
    }
    return contents[kind]
