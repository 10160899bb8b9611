"""Sending queued messages, in order within a conversation and never twice.

A message is marked `sending` before the call, by a sender that holds its conversation's lock. Meta
has no idempotency key, so one that is found `sending` with the lock free is `unknown`, and goes to
an agent instead of being repeated.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

from sqlalchemy import Select, bindparam, func, or_, select
from sqlalchemy.orm import Session, joinedload

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import cancel_automatic, locked_if_there
from bot.desk.delivery import pauses
from bot.desk.delivery.limits import needs_tag, text_problem, window_problem
from bot.desk.delivery.outcomes import Outcome, Outgoing, record_outcome
from bot.desk.intake.comments import may_reply_privately, open_comment
from bot.desk.intake.echoes import mark_of, settle_echoes
from bot.desk.kinds import SendStatus
from bot.desk.monitoring import SENDS
from bot.desk.privacy.unsends import erase_reply_if_unsent
from bot.desk.tables import ConversationRow, OutboxRow, PauseRow, TurnRow
from bot.desk.timers import machine_now
from bot.home.settings import Settings
from knowledge.store.database import Store, add_if_new
from knowledge.store.digests import text_digest
from knowledge.store.tables import AutomaticRow

logger = logging.getLogger(__name__)

Send = Callable[[Outgoing], Outcome]

SEND_LOCK = "send"
CANDIDATES = 16
FIRST_RETRY = timedelta(seconds=1)
MAX_DOUBLINGS = 6
WHOLE = (
    select(OutboxRow)
    .filter_by(id=bindparam("id"))
    .options(
        joinedload(OutboxRow.turn).options(joinedload(TurnRow.event), joinedload(TurnRow.draft))
    )
)
INTERRUPTED = Outcome(SendStatus.UNKNOWN, "dmdesk was interrupted while it was sending.")


def send_next(store: Store, settings: Settings, send: Send) -> bool:
    """Try the oldest message that is due and that no other sender has. Say if there was one."""
    for found in _due(store):
        with store.lock(SEND_LOCK, found.conversation_id, wait=False) as held:
            if held:
                if message := _claim(store, settings, found):
                    _finish(store, settings, found, send(message))
                return True
    return False


def _due(store: Store) -> list[OutboxRow]:
    with store.read() as session:
        return list(session.scalars(_due_at_now(), {"now": machine_now()}))


@cache
def _due_at_now() -> Select[OutboxRow]:
    """Built once, since idle senders ask many times a second."""
    now = bindparam("now", type_=OutboxRow.retry_at.type)
    unfinished = OutboxRow.status.in_([SendStatus.QUEUED, SendStatus.SENDING])
    heads = select(func.min(OutboxRow.id)).where(unfinished).group_by(OutboxRow.conversation_id)
    due = or_(OutboxRow.retry_at.is_(None), OutboxRow.retry_at <= now)
    may_send = ConversationRow.account_id.not_in(select(PauseRow.name).where(PauseRow.until > now))
    query = (
        select(OutboxRow)
        .join(ConversationRow)
        .where(OutboxRow.id.in_(heads), due, may_send | (OutboxRow.status == SendStatus.SENDING))
    )
    return query.order_by(OutboxRow.id).limit(CANDIDATES)


@contextmanager
def _locked(store: Store, found: OutboxRow) -> Iterator[tuple[Session, OutboxRow | None]]:
    """The message as it is now. It is None once it has been erased."""
    with store.write() as session:
        conversation = locked_if_there(session, found.conversation_id)
        message = session.scalar(WHOLE, {"id": found.id})
        yield session, message if message and message.conversation is conversation else None


def _claim(store: Store, settings: Settings, found: OutboxRow) -> Outgoing | None:
    with _locked(store, found) as (session, message):
        if message and message.status == SendStatus.SENDING:
            _record(session, settings, message, INTERRUPTED)
        if not message or (message.status, message.attempts) != (SendStatus.QUEUED, found.attempts):
            return None
        if problem := _obstacle(session, settings, message):
            _record(session, settings, message, Outcome(SendStatus.FAILED, problem))
            return None
        conversation, comment = message.conversation, open_comment(message.turn, settings.now())
        if comment and not may_reply_privately(session, conversation.account_id):
            message.retry_at = machine_now() + FIRST_RETRY
            return None
        message.status, message.tried_at = SendStatus.SENDING, machine_now()
        message.attempts += 1
        if not message.is_evidence:
            add_if_new(session, AutomaticRow, digest=text_digest(message.text))
        return Outgoing(
            accounts_by_id(settings)[conversation.account_id],
            conversation.customer_id,
            message.text,
            mark_of(message),
            bool(message.agent) and needs_tag(conversation.customer_wrote_at, settings.now()),
            comment.mid if comment else None,
            tuple(message.turn.options or ()) if _is_as_drafted(message) else (),
        )


def _is_as_drafted(message: OutboxRow) -> bool:
    draft = message.turn.draft
    return not message.agent or bool(draft and draft.text == message.text)


def _obstacle(session: Session, settings: Settings, message: OutboxRow) -> str | None:
    conversation, by_person = message.conversation, message.agent is not None
    account = accounts_by_id(settings).get(conversation.account_id)
    if account is None:
        return "The account is no longer in dmdesk.toml."
    if not by_person and (settings.brand.mode == "suggest" or pauses.is_switched_off(session)):
        return "Automatic replies were switched off before it went out."
    if pauses.is_restricted(session, account.id):
        return "Meta has restricted the account."
    wrote_at = conversation.customer_wrote_at
    closed = window_problem(account, wrote_at, settings.now(), by_person=by_person)
    closed = None if open_comment(message.turn, settings.now()) else closed
    return closed or text_problem(conversation.platform, message.text)


def _finish(store: Store, settings: Settings, found: OutboxRow, outcome: Outcome) -> None:
    with _locked(store, found) as (session, message):
        # If our lock was lost during the call, the message is with an agent by now.
        if message and (message.status == SendStatus.SENDING or outcome.mid):
            _record(session, settings, message, outcome)


def _record(session: Session, settings: Settings, message: OutboxRow, outcome: Outcome) -> None:
    conversation = message.conversation
    record_outcome(session, message, outcome)
    if outcome.status == SendStatus.QUEUED:
        delay = FIRST_RETRY * 2 ** min(message.attempts - 1, MAX_DOUBLINGS)
        message.retry_at = machine_now() + delay
        if conversation.taken_over:  # an agent may have replied during the call
            cancel_automatic(session, conversation)
    settle_echoes(session, settings, conversation)
    erase_reply_if_unsent(session, message)
    if outcome.trouble:
        pauses.report_trouble(session, conversation.account_id, outcome.trouble, outcome.wait)
    elif outcome.status == SendStatus.SENT:
        pauses.report_success(session, conversation.account_id)
    SENDS.labels("retry" if outcome.status == SendStatus.QUEUED else outcome.status).inc()
    if outcome.problem:
        fields = {"outbox": message.id, "conversation": conversation.id, "status": outcome.status}
        logger.warning("A reply has not been delivered. %s", outcome.problem, extra=fields)
