"""Sending queued messages, in order within a conversation and never twice.

A message is marked `sending` before the call. Meta has no idempotency key, so one whose result
was not recorded is `unknown` and goes to an agent instead of being repeated.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import lock_conversation, take_over
from bot.desk.deliveries import Outcome, record_outcome
from bot.desk.echoes import settle_echoes
from bot.desk.limits import text_problem, window_problem
from bot.desk.metrics import SENDS
from bot.settings import Account, Settings
from knowledge.store.database import Store
from knowledge.store.desk_tables import OutboxRow, SendStatus

logger = logging.getLogger(__name__)

# Takes the account, the customer's id and the text.
Send = Callable[[Account, str, str], Outcome]

FIRST_RETRY = timedelta(seconds=1)
MAX_DOUBLINGS = 6
INTERRUPTED = Outcome(SendStatus.UNKNOWN, "dmdesk was interrupted while it was sending.")


def send_next(store: Store, settings: Settings, send: Send) -> bool:
    """Try the oldest message that is due, and say whether there was one.

    One caller at a time: a message found `sending` is taken to be left over from a crash.
    """
    message = _find_next(store)
    if message is None:
        return False
    if message.status == SendStatus.SENDING:
        _finish(store, message, INTERRUPTED)
    elif claimed := _claim(store, settings, message):
        conversation = claimed.conversation
        account = accounts_by_id(settings)[conversation.account_id]
        _finish(store, message, send(account, conversation.customer_id, claimed.text))
    return True


def _find_next(store: Store) -> OutboxRow | None:
    unfinished = OutboxRow.status.in_([SendStatus.QUEUED, SendStatus.SENDING])
    heads = select(func.min(OutboxRow.id)).where(unfinished).group_by(OutboxRow.conversation_id)
    due = or_(OutboxRow.retry_at.is_(None), OutboxRow.retry_at <= datetime.now(UTC))
    query = select(OutboxRow).where(OutboxRow.id.in_(heads), due).order_by(OutboxRow.id)
    with store.read() as session:
        return session.scalar(query.limit(1))


@contextmanager
def _locked(store: Store, found: OutboxRow) -> Iterator[tuple[Session, OutboxRow]]:
    with store.write() as session:
        lock_conversation(session, found.conversation_id)
        yield session, session.get_one(OutboxRow, found.id)


def _claim(store: Store, settings: Settings, found: OutboxRow) -> OutboxRow | None:
    with _locked(store, found) as (session, message):
        if message.status != SendStatus.QUEUED:
            return None
        if problem := _obstacle(settings, message):
            _record(session, message, Outcome(SendStatus.FAILED, problem))
            return None
        message.status = SendStatus.SENDING
        message.attempts += 1
        return message


def _obstacle(settings: Settings, message: OutboxRow) -> str | None:
    conversation = message.conversation
    if conversation.account_id not in accounts_by_id(settings):
        return "The account is no longer in dmdesk.toml."
    if message.agent is None and settings.brand.mode == "suggest":
        return "Automatic replies were switched off before it went out."
    closed = window_problem(conversation.customer_wrote_at, settings.now())
    return closed or text_problem(conversation.platform, message.text)


def _finish(store: Store, found: OutboxRow, outcome: Outcome) -> None:
    with _locked(store, found) as (session, message):
        _record(session, message, outcome)
        if outcome.status == SendStatus.QUEUED:
            _plan_retry(session, message)
        settle_echoes(session, message.conversation)


def _plan_retry(session: Session, message: OutboxRow) -> None:
    delay = FIRST_RETRY * 2 ** min(message.attempts - 1, MAX_DOUBLINGS)
    message.retry_at = datetime.now(UTC) + delay
    if message.conversation.taken_over:  # an agent may have replied during the call
        take_over(session, message.conversation)


def _record(session: Session, message: OutboxRow, outcome: Outcome) -> None:
    record_outcome(session, message, outcome)
    SENDS.labels("retry" if outcome.status == SendStatus.QUEUED else outcome.status).inc()
    if outcome.problem:
        logger.warning("Outgoing message %d is %s: %s", message.id, outcome.status, outcome.problem)
