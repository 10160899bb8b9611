"""What an agent can do with a draft. Each action is one transaction, so two clicks act once."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.conversations import (
    lock_conversation,
    open_drafts,
    pending_events,
    refresh_cards,
    set_status,
    take_over,
)
from bot.desk.deliveries import is_notice
from bot.desk.limits import text_problem
from bot.dialogue.turn import Decision
from bot.settings import Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import DraftRow, DraftStatus, EventKind, OutboxRow

GONE = "This card is not in the database."
CLOSED = "This card has already been dealt with."
STALE = "The customer has written again. Use the newer card."
REVISED = "A fact has changed, and this draft with it. Read it again in a moment."


class Refused(Exception):
    """The action changed nothing. The message tells the agent why."""


def send_draft(store: Store, settings: Settings, draft_id: int, agent: str) -> None:
    """Queue the draft as it stands. Where it settles a hand-off, the agent takes over."""
    with _locked(store, draft_id) as (session, draft):
        _require_current(session, draft)
        if not (text := sendable_text(draft)):
            raise Refused("This card has no draft to send. Use Edit.")
        if draft.revised_at and draft.unshown_changes:
            raise Refused(REVISED)
        waiting = open_drafts(session, draft.conversation)
        _queue_reply(session, settings, draft, text, agent)
        if any(other.turn.decision == Decision.HANDOFF for other in waiting):
            take_over(session, draft.conversation)


def send_edited(store: Store, settings: Settings, draft_id: int, agent: str, text: str) -> None:
    """Queue the agent's own words in the draft's place. The agent takes over."""
    with _locked(store, draft_id) as (session, draft):
        _require_current(session, draft)
        _queue_reply(session, settings, draft, text.strip(), agent)
        take_over(session, draft.conversation)


def dismiss(store: Store, draft_id: int, agent: str) -> None:
    """Close the draft, and the older ones that it stands for, without a reply."""
    with _locked(store, draft_id) as (session, draft):
        _require_current(session, draft)
        _start_afresh(session, draft, agent)


def hand_back(store: Store, draft_id: int, agent: str) -> None:
    """Let the bot speak again in the draft's conversation, and close what is open there."""
    with _locked(store, draft_id) as (session, draft):
        if not draft.conversation.taken_over:
            raise Refused("The bot already has this conversation.")
        if _has_newer_draft(session, draft):
            raise Refused(STALE)
        draft.conversation.taken_over = False
        _start_afresh(session, draft, agent)


def is_stale(session: Session, draft: DraftRow) -> bool:
    """Whether a newer message waits, for an agent or still for the worker."""
    unread = pending_events(session, draft.conversation, EventKind.MESSAGE)
    return bool(unread) or _has_newer_draft(session, draft)


def sendable_text(draft: DraftRow) -> str | None:
    """The draft, until a reply has been tried: one that may have arrived is not offered again."""
    tried = any(not is_notice(message) for message in draft.turn.outgoing)
    return None if tried else draft.text


@contextmanager
def _locked(store: Store, draft_id: int) -> Iterator[tuple[Session, DraftRow]]:
    with store.write() as session:
        conversation_id = session.scalar(select(DraftRow.conversation_id).filter_by(id=draft_id))
        if conversation_id is None:
            raise Refused(GONE)
        lock_conversation(session, conversation_id)
        yield session, session.get_one(DraftRow, draft_id)


def _has_newer_draft(session: Session, draft: DraftRow) -> bool:
    return any(other.turn_id > draft.turn_id for other in open_drafts(session, draft.conversation))


def _require_current(session: Session, draft: DraftRow) -> None:
    if draft.status != DraftStatus.OPEN:
        raise Refused(CLOSED)
    if is_stale(session, draft):
        raise Refused(STALE)


def _queue_reply(
    session: Session, settings: Settings, draft: DraftRow, text: str, agent: str
) -> None:
    conversation = draft.conversation
    if problem := text_problem(conversation.platform, text):
        raise Refused(problem)
    set_status(open_drafts(session, conversation), DraftStatus.ANSWERED, agent)
    reply = OutboxRow(
        conversation=conversation,
        turn=draft.turn,
        text=text,
        agent=agent,
        created_at=settings.now(),
    )
    session.add(reply)


def _start_afresh(session: Session, draft: DraftRow, agent: str) -> None:
    """The dialogue state goes too: it may expect the answer to a question that was never sent."""
    set_status(open_drafts(session, draft.conversation), DraftStatus.DISMISSED, agent)
    draft.conversation.state = {}
    refresh_cards(session, draft.conversation)
