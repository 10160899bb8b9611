"""Everything that an account's live conversations were told on one fact."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Text, cast, or_, select
from sqlalchemy.orm import Session

from bot.desk.cards.replying import told_in
from bot.desk.delivery.replies import claims_in, delivered, sent_at
from bot.desk.kinds import EventKind, Scope, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, TurnRow
from bot.desk.turns.stored import claims_of, drafted_in
from bot.dialogue.turn import Claim
from bot.home.settings import Settings
from ingest.histories.said import tidied
from knowledge.facts.book import Book
from knowledge.store.database import Store
from knowledge.store.tables import MessageRow
from knowledge.topics.registry import topic_named
from knowledge.topics.topic import Topic


@dataclass(frozen=True)
class Telling:
    """One of `outbox_id` and `echo_id` is set. It `is_typed` if no draft gave the value."""

    conversation_id: int
    outbox_id: int | None
    echo_id: int | None
    at: datetime
    claim: Claim
    is_typed: bool


def tellings_on(
    store: Store,
    settings: Settings,
    account: str,
    book: Book,
    topic: str,
    is_on_it: Callable[[Claim], bool],
) -> list[Telling]:
    """Oldest first, queued replies included. A value for one customer alone is left out."""
    inboxes = [each.id for each in settings.brand.accounts if each.name == account]
    asked = (
        cast(each, Text).contains(f'"{topic}"') for each in (TurnRow.claims, TurnRow.questions)
    )
    query = delivered(SendStatus.QUEUED).where(ConversationRow.account_id.in_(inboxes), or_(*asked))
    with store.read() as session:
        traced = [each for message in session.scalars(query) for each in _traced(message)]
        traced += _in_the_inbox(session, inboxes)
        read = list(_as_read(session, account, book, topic_named(topic), is_on_it))
    own = [each for each in traced if each.claim.topic == topic and is_on_it(each.claim)]
    known = {(each.outbox_id, each.echo_id) for each in own}
    own += {
        (t.outbox_id, t.echo_id): t for t in read if (t.outbox_id, t.echo_id) not in known
    }.values()
    return sorted(own, key=lambda each: (each.at, each.outbox_id or 0))


def _traced(message: OutboxRow) -> Iterator[Telling]:
    drafted, draft = claims_of(message.turn), message.turn.draft
    for claim in claims_in(message):
        if claim in drafted or not (draft and draft.scope == Scope.CUSTOMER):
            yield _telling(message, claim, is_typed=claim not in drafted)


def _in_the_inbox(session: Session, inboxes: list[str]) -> Iterator[Telling]:
    query = select(DraftRow, EventRow).join(EventRow, EventRow.id == DraftRow.echo_id)
    for draft, echo in session.execute(query.where(EventRow.account_id.in_(inboxes))):
        drafted = drafted_in(draft.turn)
        for claim in told_in(drafted, echo.text) if echo.text else ():
            if claim in drafted.claims or draft.scope != Scope.CUSTOMER:
                yield _telling(echo, claim, is_typed=claim not in drafted.claims)


def _as_read(
    session: Session, account: str, book: Book, topic: Topic, is_on_it: Callable[[Claim], bool]
) -> Iterator[Telling]:
    """What the reader found in agents' own replies, whatever had been asked."""
    live = select(MessageRow).filter_by(account=account, from_brand=True)
    live = live.where(MessageRow.conversation_id.is_not(None))
    threads = set(session.scalars(live.with_only_columns(MessageRow.thread)))
    for said in book.said(topic.mark):
        is_plain = said.passage.thread in threads and said.is_quote and not said.offer_ends
        if not (questions := list(topic.questions_on(said, book)) if is_plain else []):
            continue
        question = questions[-1]  # the narrowest
        subject = question.product or question.place or question.stockist or "home"
        if is_on_it(claim := Claim(question, topic.name, subject, said.written)):
            own = live.filter_by(thread=said.passage.thread).where(
                MessageRow.sent_at <= said.said_at
            )
            rows = session.scalars(own.order_by(MessageRow.id.desc()))
            if row := next((each for each in rows if said.span in each.text), None):
                yield from (_telling(each, claim, is_typed=True) for each in _sent_as(session, row))


def _sent_as(session: Session, row: MessageRow) -> list[OutboxRow | EventRow]:
    own = {"conversation_id": row.conversation_id}
    echoes = session.scalars(select(EventRow).filter_by(kind=EventKind.ECHO, **own))
    replies = session.scalars(select(OutboxRow).filter_by(is_evidence=True, **own))
    sent: list[OutboxRow | EventRow] = [*replies, *echoes]
    return [each for each in sent if each.text and tidied(each.text) == row.text]


def _telling(message: OutboxRow | EventRow, claim: Claim, *, is_typed: bool) -> Telling:
    ours, echo = (message.id, None) if isinstance(message, OutboxRow) else (None, message.id)
    return Telling(message.conversation_id or 0, ours, echo, sent_at(message), claim, is_typed)
