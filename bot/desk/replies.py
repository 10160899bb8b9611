"""Tracing each reply to its facts, their evidence, the reader and whoever approved it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Select, select
from sqlalchemy.orm import joinedload

from bot.autonomy.edits import states
from bot.desk.accounts import accounts_by_id
from bot.desk.turns import SOURCES, claims_of
from bot.dialogue.turn import Claim, Decision, Source
from bot.settings import Settings
from knowledge.facts.lines import fact_id
from knowledge.store.database import Store
from knowledge.store.desk_tables import ConversationRow, OutboxRow, SendStatus, TurnRow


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
    facts: tuple[Told, ...]
    sources: tuple[Source, ...]
    reader: str | None
    approver: str | None
    corrected_to: str | None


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
    query = delivered().order_by(OutboxRow.id.desc()).offset(start).limit(limit)
    if customer:
        query = query.where(ConversationRow.customer_id == customer)
    if corrected:
        query = query.where(TurnRow.corrected_to.is_not(None))
    with store.read() as session:
        return [reply_of(settings, message) for message in session.scalars(query)]


def delivered() -> Select[OutboxRow]:
    """What has or may have reached a customer, but for notices and what has been erased."""
    left = (SendStatus.SENT, SendStatus.UNKNOWN, SendStatus.SENDING)
    is_reply = OutboxRow.agent.is_not(None) | (TurnRow.decision != Decision.HANDOFF)
    query = select(OutboxRow).join(OutboxRow.turn).join(OutboxRow.conversation)
    query = query.options(joinedload(OutboxRow.turn), joinedload(OutboxRow.conversation))
    return query.where(OutboxRow.status.in_(left), OutboxRow.text != "", is_reply)


def claims_in(message: OutboxRow) -> list[Claim]:
    """An agent's edit may have dropped some of the draft's."""
    draft = message.turn.draft if message.agent else None
    drafted = (draft and draft.text) or ""
    is_own = not message.agent or message.text == drafted
    return [c for c in claims_of(message.turn) if is_own or states(c, message.text, drafted)]


def reply_of(settings: Settings, message: OutboxRow) -> Reply:
    conversation, turn, claims = message.conversation, message.turn, claims_in(message)
    account = accounts_by_id(settings).get(conversation.account_id)
    name = account.name if account else conversation.account_id
    return Reply(
        sent_at=message.created_at,
        account=name,
        platform=conversation.platform,
        customer=conversation.customer_id,
        text=message.text,
        facts=tuple(
            Told(fact_id(name, c.topic, c.subject), c.topic, c.subject, c.value) for c in claims
        ),
        sources=SOURCES.validate_python(turn.sources if claims or not message.agent else ()),
        reader=turn.reader,
        approver=message.agent,
        corrected_to=turn.corrected_to,
    )
