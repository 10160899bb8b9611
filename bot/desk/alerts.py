"""Telling agents of something that a change to a card would not bring to their notice."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.tables import AlertRow, ConversationRow


def alert(session: Session, text: str, account_id: str | None = None) -> None:
    """For the account's channel, or with None the main one. One that still waits is not doubled."""
    _add(session, text=text, account_id=account_id, conversation_id=None)


def alert_in_thread(session: Session, conversation: ConversationRow, text: str) -> None:
    _add(session, text=text, account_id=conversation.account_id, conversation_id=conversation.id)


def _add(session: Session, **columns: object) -> None:
    if session.scalar(select(AlertRow.id).filter_by(**columns).limit(1)) is None:
        session.add(AlertRow(**columns))
