"""Seeded webhook traffic for a small invented brand.

No customer asks twice for one product, and no two products cost the same. So what reaches a
customer shows by itself whether a reply came twice or out of order.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import product
from random import Random
from typing import Any

from tests.fakes.meta import Inbox
from tests.fakes.posts import FakePosts, shared, story_reply
from tests.history import ACCOUNT, NOW

INBOXES = tuple(
    Inbox(ACCOUNT, platform, id_, NOW, comments=True)
    for platform, id_ in (("messenger", "1001"), ("instagram", "17840001"))
)
NAMES = product(("Heron", "Otter", "Linnet", "Marten", "Plover"), ("stool", "bench", "lamp", "rug"))
PRICES = {" ".join(name): f"£{101 + 7 * number}" for number, name in enumerate(NAMES)}
HISTORY = [
    (days, f"how much is the {name.lower()}", f"The {name} is {price}.")
    for days, (name, price) in enumerate(PRICES.items(), 1)
]
KINDS = {
    "question": 48,
    "shared post": 6,
    "story reply": 4,
    "comment": 8,
    "praise": 3,
    "for a person": 6,
    "photo": 3,
    "edit": 3,
    "unsend": 4,
    "person's reply": 3,
    "reaction": 6,
    "read": 9,
}
# The kinds that ask for a price, and those that come as a change to a post.
ASKING = ("question", "edit", "shared post", "story reply", "comment")
PUBLIC = ("comment", "praise")
# Meta allows 750 private replies an hour, so a longer run has no more comments than one of these.
EVENTS_WITH_COMMENTS = 3000
DISTURBED_SHARE, FURTHEST_MOVE = 0.2, 60
# A conversation is spread over about this many events of the whole stream.
CONVERSATION_SPAN = 800

Shown = dict[tuple[Inbox, str], str]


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

    @property
    def channel(self) -> str:
        return "changes" if self.kind in PUBLIC else "messaging"


def publish(posts: FakePosts) -> Shown:
    """Each inbox has a post of each product."""
    at = NOW - timedelta(days=1)
    return {
        (inbox, name): posts.publish(inbox, f"Our {name}, fresh from the bench", at=at)
        for inbox, name in product(INBOXES, PRICES)
    }


def plan_traffic(events: int, customers: int, random: Random, posts: FakePosts) -> list[Planned]:
    """In the order of delivery, in which a fifth come twice or late."""
    shown = publish(posts)
    span = min(CONVERSATION_SPAN, events)
    starts = [random.uniform(0, events - span) for _ in range(customers)]
    moments = sorted(
        (starts[n % customers] + random.uniform(0, span), n % customers) for n in range(events)
    )
    numbers: list[list[int]] = [[] for _ in range(customers)]
    for number, (_, customer) in enumerate(moments):
        numbers[customer].append(number)
    public = min(1, EVENTS_WITH_COMMENTS / events)
    kinds = {kind: weight * (public if kind in PUBLIC else 1) for kind, weight in KINDS.items()}
    placed: list[tuple[float, Planned]] = []
    for customer, own in enumerate(numbers):
        inbox, name = INBOXES[customer % 2], str(7000 + customer)
        for planned in _conversation(inbox, name, own, random, kinds, (posts, shown)):
            on_time, late = planned.number, planned.number + random.uniform(1, FURTHEST_MOVE)
            disturbed = random.choice([[late], [on_time, late]])
            places = disturbed if random.random() < DISTURBED_SHARE else [on_time]
            placed += [(place, planned) for place in places]
    return [planned for _, planned in sorted(placed, key=lambda each: each[0])]


def _conversation(
    inbox: Inbox,
    customer: str,
    numbers: list[int],
    random: Random,
    kinds: dict[str, float],
    world: tuple[FakePosts, Shown],
) -> Iterator[Planned]:
    names, untouched = random.sample(list(PRICES), len(PRICES)), list[str]()
    for number in numbers:
        [kind] = random.choices(list(kinds), list(kinds.values()))
        changes = kind in ("edit", "unsend")
        kind = "read" if not names or (changes and not untouched) else kind
        mid = untouched.pop() if kind in ("edit", "unsend") else f"m_{number}"
        name = names.pop() if kind in ASKING else ""
        untouched += [mid] * (kind in ("question", "for a person"))
        at = NOW - timedelta(hours=2, milliseconds=-100 * number)
        posts, post = world[0], world[1][inbox, name or next(iter(PRICES))]
        if kind in PUBLIC:
            text = "price please" if name else "@sam love this 😍"
            event = posts.comment(replace(inbox, at=at), post, text, customer)
            mid = event["value"].get("id") or event["value"]["comment_id"]
        else:
            event = inbox.event(customer, at, **_content(kind, mid, name.lower(), post, inbox))
        if kind == "person's reply":
            event |= {"sender": event["recipient"], "recipient": event["sender"]}
        yield Planned(number, kind, inbox, customer, mid, event, PRICES.get(name))


def _content(kind: str, mid: str, name: str, post: str, inbox: Inbox) -> dict[str, Any]:
    question = {"mid": mid, "text": f"how much is the {name}?"}
    this = {"mid": mid, "text": "how much is it?"}
    contents: dict[str, dict[str, Any]] = {
        "question": {"message": question},
        "shared post": {"message": this | shared(post, inbox.platform)},
        "story reply": {"message": this | story_reply(post)},
        "edit": {"message_edit": question | {"num_edit": 1}},
        "for a person": {"message": {"mid": mid, "text": f"My parcel is damaged, label {mid}."}},
        "photo": {"message": {"mid": mid, "attachments": [{"type": "image"}]}},
        "unsend": {"message": {"mid": mid, "is_deleted": True}},
        "person's reply": {"message": {"mid": mid, "is_echo": True, "text": "I'll look into it."}},
        "reaction": {"reaction": {"mid": mid, "action": "react"}},
        "read": {"read": {"watermark": 1}},
    }
    return contents[kind]
