"""Holding what customers and agents saw against what was acknowledged."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, pairwise

from sqlalchemy import select
from sqlalchemy.orm import Session

from benchmarks.faults.traffic import ASKING, Planned
from bot.desk.kinds import SendStatus
from bot.desk.tables import EventRow, OutboxRow, TurnRow
from bot.slack.blocks import block_id
from tests.fakes.meta import Sent
from tests.fakes.slack import PostedCard

# Each of these must be zero.
VIOLATIONS = (
    "lost",
    "unfinished",
    "twice",
    "out_of_order",
    "after_takeover",
    "unsent_in_slack",
    "needless",
    "wrong_price",
)
WRITTEN = ("question", "for a person", "photo", *ASKING[1:])
PRICE = re.compile(r"£\d+")
# An ending or a violation, and the customer that it happened to.
Finding = tuple[str, str]


@dataclass(frozen=True)
class Observed:
    """What the outside saw. `arrivals` are by message id and `taken_over` by customer."""

    acknowledged: Sequence[tuple[Planned, datetime]]
    sent: Sequence[Sent]
    arrivals: dict[str, datetime]
    cards: Sequence[PostedCard]
    taken_over: dict[str, datetime]


def audit(session: Session, seen: Observed) -> dict[str, list[str]]:
    """How each message ended, and the violations. Each has its customer, once for each time."""
    found: defaultdict[str, list[str]] = defaultdict(list, {name: [] for name in VIOLATIONS})
    planned = {each.number: each for each, _ in seen.acknowledged}.values()
    rows = _outbox_rows(session, seen.sent)
    for name, customer in chain(
        _endings(session, planned, seen),
        _after_takeovers(seen, rows),
        _faulty_replies(planned, seen, rows),
        _replies_to_praise(session, planned, seen.sent),
    ):
        found[name].append(customer)
    return found


def _faulty_replies(
    planned: Collection[Planned], seen: Observed, rows: dict[str, OutboxRow]
) -> Iterator[Finding]:
    own: defaultdict[str, list[Sent]] = defaultdict(list)
    for sent in seen.sent:
        own[sent.customer].append(sent)
    # An edit stands where its message did.
    first = {each.mid: each.number for each in sorted(planned, key=lambda each: -each.number)}
    asked_at = {(each.customer, each.price): first[each.mid] for each in planned if each.price}
    for customer, replies in own.items():
        ids = [rows[sent.mid].id for sent in replies if sent.mid in rows]
        prices = [set(PRICE.findall(sent.text)) for sent in replies]
        # A comment waits behind its author's DMs.
        pairs = zip(replies, prices, strict=True)
        automatic = [p for s, p in pairs if p and _is_automatic(s, rows) and not s.comment]
        right = [each for each in automatic if all((customer, p) in asked_at for p in each)]
        asked = [sorted(asked_at[customer, price] for price in each) for each in right]
        repeats = sum(map(len, prices)) - len(set().union(*prices))
        found = Counter(
            wrong_price=len(automatic) - len(right),
            twice=max(len(replies) - len(ids), repeats),
            out_of_order=sum(a > b for a, b in pairwise(ids))
            + sum(a[-1] > b[0] for a, b in pairwise(asked)),
        )
        yield from ((name, customer) for name in found.elements())


def _replies_to_praise(
    session: Session, planned: Collection[Planned], delivered: Sequence[Sent]
) -> Iterator[Finding]:
    """A question and then praise under one post can be one turn, whose reply goes to the last."""
    comments = session.scalars(select(EventRow).where(EventRow.is_comment))
    turns = {row.mid: row.turn_id for row in comments}
    asking = {turns.get(each.mid) for each in planned if each.kind == "comment"} - {None}
    praise = (each.mid for each in planned if each.kind == "praise")
    alone = {mid for mid in praise if turns.get(mid) not in asking}
    yield from (("needless", sent.customer) for sent in delivered if sent.comment in alone)


def _outbox_rows(session: Session, delivered: Sequence[Sent]) -> dict[str, OutboxRow]:
    """The row behind each delivered message. One that has none was sent once too often."""
    rows = session.scalars(select(OutboxRow).order_by(OutboxRow.id)).all()
    matched = {row.mid: row for row in rows if row.mid}
    unknown = [row for row in rows if row.status == SendStatus.UNKNOWN]
    for sent in (sent for sent in delivered if sent.mid not in matched):
        own = [row for row in unknown if row.conversation.customer_id == sent.customer]
        fitting = [row for row in own if row.text in (sent.text, "")]  # an unsend empties it
        if row := min(fitting, key=lambda row: not row.text, default=None):
            unknown.remove(row)
            matched[sent.mid] = row
    return matched


def _is_automatic(sent: Sent, rows: dict[str, OutboxRow]) -> bool:
    return sent.mid not in rows or rows[sent.mid].agent is None


def _endings(session: Session, planned: Collection[Planned], seen: Observed) -> Iterator[Finding]:
    events = {(row.mid, row.kind, bool(row.edit)): row for row in session.scalars(select(EventRow))}
    changed = {(each.mid, each.kind) for each in planned}
    cards = {card.body["blocks"][0]["block_id"]: card.text for card in seen.cards}
    in_slack = "\n".join(card.text for card in seen.cards)
    told = {(sent.customer, price) for sent in seen.sent for price in PRICE.findall(sent.text)}
    edits = {each.mid: each for each in planned if each.kind == "edit"}
    yield from [("extra_cards", "")] * (len(seen.cards) - len(cards))
    for each in (each for each in planned if each.kind in WRITTEN):
        event = events.get((each.mid, "message", each.kind == "edit"))
        turn = event and event.turn_id and session.get(TurnRow, event.turn_id)
        card = cards.get(block_id(turn.draft.id), "") if turn and turn.draft else ""
        versions = (each, edits.get(each.mid, each))
        if event is None:
            ending = "lost"
        elif (each.mid, "unsend") in changed:
            ending = "unsent_in_slack" if f"label {each.mid}." in in_slack else "unsent"
        elif any((version.customer, version.price) in told for version in versions):
            ending = "answered"
        elif card and any(_words(version) in card for version in versions):
            ending = "unknown_on_a_card" if "delivery is unknown" in card else "with_an_agent"
        else:
            ending = "unfinished"
        yield ending, each.customer


def _words(planned: Planned) -> str:
    event = planned.event
    content = event.get("message") or event.get("value") or event["message_edit"]
    return str(content.get("text") or content.get("message", "attachment: image"))


def _after_takeovers(seen: Observed, rows: dict[str, OutboxRow]) -> Iterator[Finding]:
    """A send that had begun before dmdesk was told cannot be called back, and is counted apart."""
    since = dict(seen.taken_over)
    for planned, at in seen.acknowledged:
        if planned.kind == "person's reply":
            since[planned.customer] = min(at, since.get(planned.customer, at))
    for sent in seen.sent:
        told = since.get(sent.customer)
        if told and seen.arrivals[sent.mid] > told and _is_automatic(sent, rows):
            began = rows[sent.mid].tried_at if sent.mid in rows else None
            is_in_flight = began and began < told
            yield "in_flight_at_takeover" if is_in_flight else "after_takeover", sent.customer
