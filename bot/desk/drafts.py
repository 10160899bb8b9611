"""What an agent can do with a draft. Each action is one transaction, so two clicks act once."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.autonomy.edits import is_upheld, states
from bot.autonomy.standings import judge
from bot.desk.accounts import accounts_by_id
from bot.desk.comments import open_comment
from bot.desk.conversations import (
    is_correction,
    newest_open_draft,
    open_drafts,
    pending_events,
    refresh_cards,
    release,
    set_status,
    take_over,
)
from bot.desk.deliveries import is_notice
from bot.desk.limits import text_problem, window_problem
from bot.desk.posts import can_be_named, name_products
from bot.desk.turns import claims_of
from bot.dialogue.turn import Decision
from bot.settings import Settings
from knowledge.facts.posts import MOST_SHOWN
from knowledge.store.database import Store
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftRow,
    DraftStatus,
    EventKind,
    OutboxRow,
    SendStatus,
)
from knowledge.store.digests import text_digest

LONGEST_NAME = 120
GONE = "This card is not in the database."
CLOSED = "This card has already been dealt with."
STALE = "The customer has written again. Use the newer card."
REVISED = "A fact has changed, and this draft with it. Read it again in a moment."


class Refused(Exception):
    """The action changed nothing. The message tells the agent why."""


def send_draft(
    store: Store, settings: Settings, draft_id: int, agent: str, seen: str | None = None
) -> None:
    """Queue the draft as it stands. Where it settles a hand-off, the agent takes over.

    `seen` is the `version_of` the text that the agent read. A card from an older release has none.
    """
    with _locked(store, draft_id) as (session, draft):
        _require_current(session, draft, agent)
        if not (text := sendable_text(draft)):
            raise Refused("This card has no draft to send. Use Edit.")
        if seen != version_of(text) if seen else draft.revised_at:
            raise Refused(REVISED)
        waiting = _stands_for(session, draft)
        _queue_reply(session, settings, draft, text, agent)
        is_handoff = any(other.turn.decision == Decision.HANDOFF for other in waiting)
        if is_handoff or draft.conversation.taken_over:
            take_over(session, draft.conversation, settings.now())


def send_edited(
    store: Store, settings: Settings, draft_id: int, agent: str, text: str, seen: str | None = None
) -> None:
    """Queue the agent's own words in the draft's place. The agent takes over."""
    with _locked(store, draft_id) as (session, draft):
        _require_current(session, draft, agent)
        current = sendable_text(draft) or ""
        has_values = all(states(claim, text, current) for claim in claims_of(draft.turn))
        if seen and seen != version_of(current) and not (current and has_values):
            raise Refused(
                f"A fact has changed since you began. {current or 'Open the card again.'}"
            )
        _queue_reply(session, settings, draft, text.replace("\0", "").strip(), agent)
        take_over(session, draft.conversation, settings.now())


def dismiss(store: Store, settings: Settings, draft_id: int, agent: str) -> None:
    """Close the draft, and the older ones that it stands for, without a reply."""
    with _locked(store, draft_id) as (session, draft):
        _require_current(session, draft, agent)
        if is_correction(draft):
            set_status([draft], DraftStatus.DISMISSED, agent)
            return
        judge(session, settings, draft, is_right=False)
        _close_all(session, draft.conversation, agent)


def claim(store: Store, settings: Settings, draft_id: int, agent: str) -> None:
    """Keep the bot and other agents out. Another agent can claim it in turn."""
    with _locked(store, draft_id) as (session, draft):
        if draft.status != DraftStatus.OPEN:
            raise Refused(CLOSED)
        draft.conversation.claimed_by = agent
        take_over(session, draft.conversation, settings.now())


def hand_back(store: Store, draft_id: int, agent: str) -> None:
    """Let the bot speak again in the draft's conversation, and close what is open there."""
    with _locked(store, draft_id) as (session, draft):
        if not draft.conversation.taken_over:
            raise Refused("The bot already has this conversation.")
        if _has_newer_draft(session, draft):
            raise Refused(STALE)
        if open_drafts(session, draft.conversation) and (problem := _claimed(draft, agent)):
            raise Refused(problem)
        _close_all(session, draft.conversation, agent)
        release(session, draft.conversation)


def name_post(store: Store, settings: Settings, draft_id: int, agent: str, text: str) -> None:
    """Say which products the card's post shows, one a line. Every waiting draft follows."""
    names = list(dict.fromkeys(filter(None, map(str.strip, text.replace("\0", "").splitlines()))))
    if len(names) > MOST_SHOWN or any(len(name) > LONGEST_NAME for name in names):
        raise Refused(f"Name at most {MOST_SHOWN} products, each on a short line of its own.")
    with _locked(store, draft_id) as (session, draft):
        account = accounts_by_id(settings).get(draft.conversation.account_id)
        if not (account and draft.turn.post and can_be_named(draft.turn.post)):
            raise Refused("This card is about no post.")
        name_products(session, account.name, draft.turn.post, names, agent)
        draft.unshown_changes += 1
        draft.conversation.unlearned_changes += 1  # after which the drafts are revised


def version_of(text: str) -> str:
    return text_digest(text)[:12]


def is_stale(session: Session, draft: DraftRow) -> bool:
    """Whether a newer message waits, for an agent or still for the worker."""
    pending = pending_events(session, draft.conversation, EventKind.MESSAGE)
    is_unread = any(not event.is_comment for event in pending)
    return not is_correction(draft) and (is_unread or _has_newer_draft(session, draft))


def sendable_text(draft: DraftRow) -> str | None:
    """The draft, until a reply has been tried: one that may have arrived is not offered again."""
    return None if was_tried(draft) else draft.text


def was_tried(draft: DraftRow) -> bool:
    return any(not is_notice(message) for message in draft.turn.outgoing)


def refusal(session: Session, draft: DraftRow, agent: str) -> str | None:
    """Why the agent cannot answer or dismiss this card."""
    if draft.status != DraftStatus.OPEN:
        return CLOSED
    if is_stale(session, draft):
        return STALE
    return _claimed(draft, agent)


def _claimed(draft: DraftRow, agent: str) -> str | None:
    if (owner := draft.conversation.claimed_by) not in (None, agent):
        return f"{owner} has claimed this conversation. Click Claim to take it from them."
    return None


@contextmanager
def _locked(store: Store, draft_id: int) -> Iterator[tuple[Session, DraftRow]]:
    with store.write() as session:
        owner = select(DraftRow.conversation_id).filter_by(id=draft_id).scalar_subquery()
        conversation = session.scalar(select(ConversationRow).filter_by(id=owner).with_for_update())
        if not (draft := conversation and session.get(DraftRow, draft_id)):
            raise Refused(GONE)
        yield session, draft


def _stands_for(session: Session, draft: DraftRow) -> list[DraftRow]:
    return [draft] if is_correction(draft) else open_drafts(session, draft.conversation)


def _has_newer_draft(session: Session, draft: DraftRow) -> bool:
    newest = newest_open_draft(session, draft.conversation)
    return bool(newest and newest.turn_id > draft.turn_id)


def _require_current(session: Session, draft: DraftRow, agent: str) -> None:
    if problem := refusal(session, draft, agent):
        raise Refused(problem)


def _queue_reply(
    session: Session, settings: Settings, draft: DraftRow, text: str, agent: str
) -> None:
    conversation, now = draft.conversation, settings.now()
    account = accounts_by_id(settings).get(conversation.account_id)
    closed = window_problem(account, conversation.customer_wrote_at, now, by_person=True)
    closed = None if open_comment(draft.turn, now) else closed
    if problem := closed or text_problem(conversation.platform, text):
        raise Refused(problem)
    judge(session, settings, draft, is_upheld(claims_of(draft.turn), draft.text or "", text))
    set_status(_stands_for(session, draft), DraftStatus.ANSWERED, agent)
    if not is_correction(draft):
        conversation.told_at = None
        _cancel_queued(session, conversation, "A person replied first.")
    session.add(
        OutboxRow(
            conversation=conversation, turn=draft.turn, text=text, agent=agent, created_at=now
        )
    )


def _close_all(session: Session, conversation: ConversationRow, agent: str) -> None:
    """The dialogue state goes too: it may expect the answer to a question that was never sent."""
    _cancel_queued(session, conversation, "Its card was dismissed.")
    set_status(open_drafts(session, conversation), DraftStatus.DISMISSED, agent)
    conversation.state = {}
    refresh_cards(session, conversation)


def _cancel_queued(session: Session, conversation: ConversationRow, why: str) -> None:
    """The bot's queued messages that have a card, which the agent has now dealt with."""
    query = select(OutboxRow).filter_by(
        conversation_id=conversation.id, status=SendStatus.QUEUED, agent=None
    )
    for message in session.scalars(query).all():
        if message.turn.draft:
            message.status, message.problem = SendStatus.CANCELLED, why
            message.turn.draft.unshown_changes += 1
            conversation.told_at = None if is_notice(message) else conversation.told_at
