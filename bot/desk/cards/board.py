"""What Slack has yet to be shown, and where the cards are."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.orm import Session

from bot.desk.accounts import account_label
from bot.desk.cards.views import Card, card_of
from bot.desk.conversations import is_correction, lock_conversation
from bot.desk.kinds import DraftStatus, Hold
from bot.desk.tables import AlertRow, ConversationRow, DraftRow, RemovalRow, StrayRow, TurnRow
from bot.desk.timers import machine_now
from bot.home.opening import zone_of
from bot.home.settings import Settings
from knowledge.store.database import Store, add_if_new

# Whoever posts, updates or erases cards holds this lock.
BOARD_LOCK = "board"
HAS_CHANGES = select(
    select(DraftRow.id).where(DraftRow.unshown_changes > 0).exists()
    | select(AlertRow).exists()
    | select(RemovalRow).exists()
    | select(StrayRow)
    .where(StrayRow.due_at <= bindparam("now", type_=StrayRow.due_at.type))
    .exists()
)
# A post that timed out may still appear this much later.
LATE_POST = timedelta(minutes=2)


@dataclass(frozen=True)
class Place:
    """Where a card was posted."""

    channel: str
    ts: str


@dataclass(frozen=True)
class Waiting:
    draft_id: int
    account_id: str
    is_posted: bool


@dataclass(frozen=True)
class ChangedCard:
    """`thread` is the conversation's first card. With `posting_at`, a post may have arrived.

    A card `is_news` if it needs an agent and no earlier open card has said so.
    """

    card: Card
    place: Place | None
    thread: Place | None
    posting_at: datetime | None
    is_news: bool
    conversation_id: int
    changes: int


@dataclass(frozen=True)
class Alert:
    id: int
    account_id: str | None
    text: str
    thread: Place | None


@dataclass(frozen=True)
class Stray:
    """Any copy of the card since then is one too many, but for the one at its `place`."""

    draft_id: int
    account_id: str
    thread: Place | None
    since: datetime
    place: Place | None


def has_changes(store: Store) -> bool:
    with store.engine.connect() as connection:
        return bool(connection.scalar(HAS_CHANGES, {"now": machine_now()}))


def waiting_cards(store: Store, *, skip: Collection[int] = ()) -> list[Waiting]:
    """The oldest changed card of each account, posted and not. Urgent ones come first."""
    kind = (TurnRow.urgent, ConversationRow.account_id, DraftRow.card_ts.is_not(None))
    query = (
        select(func.min(DraftRow.id), *kind)
        .join(DraftRow.turn)
        .join(DraftRow.conversation)
        .where(DraftRow.unshown_changes > 0, DraftRow.id.not_in(skip))
        .group_by(*kind)
    )
    with store.read() as session:
        rows = sorted(session.execute(query), key=lambda row: (not row[1], row[0]))
    return [Waiting(draft_id, account, bool(posted)) for draft_id, _, account, posted in rows]


def changed_card(store: Store, settings: Settings, draft_id: int) -> ChangedCard:
    with store.read() as session:
        draft = session.get_one(DraftRow, draft_id)
        card = card_of(session, settings, draft, zone_of(settings, store))
        is_open = draft.status == DraftStatus.OPEN
        return ChangedCard(
            card,
            _place(draft.card_channel, draft.card_ts),
            _thread(draft.conversation),
            draft.posting_at,
            is_open and (draft.turn.urgent or not _has_posted_open_card(session, draft)),
            draft.conversation_id,
            draft.unshown_changes,
        )


def mark_posting(store: Store, changed: ChangedCard, at: datetime | None) -> None:
    with store.write() as session:
        lock_conversation(session, changed.conversation_id)
        session.get_one(DraftRow, changed.card.draft_id).posting_at = at


def mark_shown(store: Store, shown: ChangedCard, place: Place | None, thread: Place | None) -> None:
    """Changes that were made since the card was read still wait."""
    with store.write() as session:
        conversation = lock_conversation(session, shown.conversation_id)
        draft = session.get_one(DraftRow, shown.card.draft_id)
        draft.unshown_changes -= shown.changes
        if draft.posting_at and shown.posting_at:
            note_stray(session, draft, LATE_POST)
        draft.posting_at = None
        draft.refresh_at = shown.card.time_left.changes_at if shown.card.time_left else None
        draft.card_channel, draft.card_ts = (place.channel, place.ts) if place else (None, None)
        if thread:
            conversation.thread_channel, conversation.thread_ts = thread.channel, thread.ts


def waiting_alerts(store: Store, settings: Settings, *, in_thread: bool) -> list[Alert]:
    """The oldest of each account."""
    kind = (
        AlertRow.conversation_id.is_not(None) if in_thread else AlertRow.conversation_id.is_(None)
    )
    oldest = select(func.min(AlertRow.id)).where(kind).group_by(AlertRow.account_id)
    with store.read() as session:
        rows = session.scalars(
            select(AlertRow).where(AlertRow.id.in_(oldest)).order_by(AlertRow.id)
        )
        return [_alert(settings, row) for row in rows]


def mark_alerted(store: Store, alert: Alert) -> None:
    with store.write() as session:
        session.execute(delete(AlertRow).filter_by(id=alert.id))


def next_removal(store: Store) -> Place | None:
    """The newest first, so that a thread's replies go before the card that they hang from."""
    with store.read() as session:
        row = session.scalar(select(RemovalRow).order_by(RemovalRow.ts.desc()).limit(1))
        return Place(row.channel, row.ts) if row else None


def note_stray(session: Session, draft: DraftRow, wait: timedelta) -> None:
    """For a card whose post was not confirmed."""
    own = {"draft_id": draft.id, "account_id": draft.conversation.account_id}
    thread = {name: getattr(draft.conversation, name) for name in ("thread_channel", "thread_ts")}
    add_if_new(
        session,
        StrayRow,
        **own,
        **thread,
        since=draft.posting_at or machine_now(),
        due_at=machine_now(),
    )
    session.get_one(StrayRow, draft.id).due_at = machine_now() + wait


def next_stray(store: Store) -> Stray | None:
    with store.read() as session:
        if not (row := session.scalar(select(StrayRow).where(StrayRow.due_at <= machine_now()))):
            return None
        draft, thread = (
            session.get(DraftRow, row.draft_id),
            _place(row.thread_channel, row.thread_ts),
        )
        place = _place(draft.card_channel, draft.card_ts) if draft else None
        return Stray(row.draft_id, row.account_id, thread, row.since, place)


def mark_copies(store: Store, stray: Stray, copies: Collection[Place]) -> None:
    with store.write() as session:
        for place in (each for each in copies if each != stray.place):
            add_if_new(session, RemovalRow, channel=place.channel, ts=place.ts)
        session.execute(delete(StrayRow).filter_by(draft_id=stray.draft_id))


def mark_for_removal(store: Store, place: Place) -> None:
    with store.write() as session:
        add_if_new(session, RemovalRow, channel=place.channel, ts=place.ts)


def mark_removed(store: Store, place: Place) -> None:
    with store.write() as session:
        session.execute(delete(RemovalRow).filter_by(channel=place.channel, ts=place.ts))


def _alert(settings: Settings, row: AlertRow) -> Alert:
    label = f"{account_label(settings, row.account_id)}: " if row.account_id else ""
    return Alert(
        row.id,
        row.account_id,
        label + row.text,
        _thread(row.conversation) if row.conversation else None,
    )


def _thread(conversation: ConversationRow) -> Place | None:
    return _place(conversation.thread_channel, conversation.thread_ts)


def _has_posted_open_card(session: Session, draft: DraftRow) -> bool:
    others = select(DraftRow.id).where(DraftRow.id != draft.id, DraftRow.card_ts.is_not(None))
    query = others.filter_by(conversation_id=draft.conversation_id, status=DraftStatus.OPEN)
    query = query.where(DraftRow.hold != Hold.CORRECTION)
    return not is_correction(draft) and session.scalar(query.limit(1)) is not None


def _place(channel: str | None, ts: str | None) -> Place | None:
    return Place(channel, ts) if channel and ts else None
