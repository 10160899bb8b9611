"""Tracing each reply to its facts, their evidence, the reader and whoever approved it."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session, joinedload

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.replying import told_in
from bot.desk.kinds import DraftStatus, Hold, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, RecallRow, TurnRow
from bot.desk.turns.stored import SOURCES, claims_of, drafted_in
from bot.dialogue.turn import Claim, Decision, Source
from bot.home.settings import Settings
from knowledge.facts.lines import fact_id
from knowledge.store.database import Store

IN_THE_INBOX = "someone in Meta's inbox"
LEFT = (SendStatus.SENT, SendStatus.UNKNOWN, SendStatus.SENDING)


class Remedy(StrEnum):
    """What became of the correction for a customer who was told a wrong value."""

    WAITING = "waiting"
    SENT = "sent"
    DISMISSED = "dismissed"
    UNREACHABLE = "unreachable"
    PUT_RIGHT = "put_right"  # by a later reply of another kind


REMEDIES: dict[Remedy | None, str] = {
    Remedy.WAITING: "A correction waits for an agent.",
    Remedy.SENT: "The correction was sent.",
    Remedy.DISMISSED: "The correction was dismissed.",
    Remedy.UNREACHABLE: "It was too late to write to this customer.",
    Remedy.PUT_RIGHT: "A later reply gave the right value.",
}


@dataclass(frozen=True)
class Told:
    """`id` is on the price sheet, unless the place inherited its value."""

    id: str
    topic: str
    subject: str
    value: str


@dataclass(frozen=True)
class Reply:
    """`approver` is None where the bot sent it by itself."""

    sent_at: datetime
    account: str
    platform: str
    customer: str
    text: str
    facts: tuple[Told, ...] = ()
    sources: tuple[Source, ...] = ()
    reader: str | None = None
    approver: str | None = IN_THE_INBOX
    corrected_to: str | None = None
    correction: Remedy | None = None
    handle: str | None = None
    is_correction: bool = False


def find_replies(
    store: Store,
    settings: Settings,
    customer: str | None = None,
    *,
    corrected: bool = False,
    start: int = 0,
    limit: int | None = None,
) -> list[Reply]:
    """Newest first. With `corrected`, those that stated a value which has since been corrected."""
    handle = func.lower(func.ltrim(ConversationRow.handle, "@"))
    is_hers = (ConversationRow.customer_id == customer) | (
        handle == (customer or "").lstrip("@").lower()
    )
    chosen = [is_hers] if customer else []
    with store.read() as session:
        if not corrected:
            query = delivered().where(*chosen).order_by(OutboxRow.id.desc())
            messages = session.scalars(query.offset(start).limit(limit))
            return [reply_of(session, settings, message) for message in messages]
        recalls = session.scalars(select(RecallRow).join(ConversationRow).where(*chosen))
        wrong = [each for each in dict.fromkeys(recalled(session, r) for r in recalls) if each.text]
        wrong.sort(key=lambda each: (sent_at(each), each.id), reverse=True)
        return [reply_of(session, settings, each) for each in wrong[start:][:limit]]


def customer_of(reply: Reply) -> str:
    own = f"{reply.platform.title()} customer {reply.customer}"
    return f"{reply.handle}, {own}" if reply.handle else own


def delivered(*statuses: SendStatus) -> Select[OutboxRow]:
    """What has or may have reached a customer, but for notices and what has been erased."""
    is_reply = OutboxRow.agent.is_not(None) | (TurnRow.decision != Decision.HANDOFF)
    query = select(OutboxRow).join(OutboxRow.turn).join(OutboxRow.conversation)
    query = query.options(joinedload(OutboxRow.turn), joinedload(OutboxRow.conversation))
    return query.where(OutboxRow.status.in_([*LEFT, *statuses]), OutboxRow.text != "", is_reply)


def recalled(session: Session, recall: RecallRow) -> OutboxRow | EventRow:
    if recall.outbox_id:
        return session.get_one(OutboxRow, recall.outbox_id)
    return session.get_one(EventRow, recall.echo_id)


def sent_at(message: OutboxRow | EventRow) -> datetime:
    return message.created_at if isinstance(message, OutboxRow) else message.occurred_at


def claims_in(message: OutboxRow) -> list[Claim]:
    """An agent's edit may have dropped some of the draft's, or put other values in their place."""
    if not message.agent:
        return list(claims_of(message.turn))
    return told_in(drafted_in(message.turn), message.text)


def reply_of(session: Session, settings: Settings, message: OutboxRow | EventRow) -> Reply:
    conversation = session.get_one(ConversationRow, message.conversation_id)
    account = accounts_by_id(settings).get(conversation.account_id)
    name = account.name if account else conversation.account_id
    link = RecallRow.outbox_id if isinstance(message, OutboxRow) else RecallRow.echo_id
    recalls = select(RecallRow).filter_by(conversation_id=conversation.id).where(link == message.id)
    recall = session.scalar(recalls.order_by(RecallRow.id.desc()).limit(1))
    reply = Reply(
        sent_at(message),
        name,
        conversation.platform,
        conversation.customer_id,
        message.text,
        corrected_to=recall.corrected_to if recall else None,
        correction=_remedy(session, recall) if recall else None,
        handle=conversation.handle,
    )
    return _traced(reply, message) if isinstance(message, OutboxRow) else reply


def _traced(reply: Reply, message: OutboxRow) -> Reply:
    turn, claims = message.turn, claims_in(message)
    facts = (
        Told(fact_id(reply.account, c.topic, c.subject), c.topic, c.subject, c.value)
        for c in claims
    )
    is_as_drafted = not message.agent or set(claims) & set(claims_of(turn))
    return replace(
        reply,
        facts=tuple(facts),
        sources=SOURCES.validate_python(turn.sources if is_as_drafted else ()),
        reader=turn.reader,
        approver=message.agent,
        is_correction=turn.reason == Hold.CORRECTION,
    )


def _remedy(session: Session, recall: RecallRow) -> Remedy:
    if recall.is_put_right and not recall.draft_id:
        return Remedy.PUT_RIGHT
    if not (recall.draft_id and (draft := session.get(DraftRow, recall.draft_id))):
        return Remedy.UNREACHABLE
    by_status = {DraftStatus.OPEN: Remedy.WAITING, DraftStatus.ANSWERED: Remedy.SENT}
    by_status |= {DraftStatus.CALLED_OFF: Remedy.PUT_RIGHT}
    return by_status.get(DraftStatus(draft.status), Remedy.DISMISSED)
