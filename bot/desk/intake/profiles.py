"""Which customers' handles are still to be asked for."""

from datetime import timedelta

from sqlalchemy import select

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import refresh_cards
from bot.desk.kinds import DraftStatus
from bot.desk.tables import ConversationRow, DraftRow
from bot.desk.timers import postpone, running_timers, take_turn
from bot.home.settings import Settings
from knowledge.store.database import Store

# Meta allows two calls a second to its Conversations API, and fetching needs the other.
TIMER, INTERVAL = "profiles", timedelta(seconds=1)
AFTER_A_FAILURE = timedelta(minutes=1)


def next_wanted_profile(store: Store, settings: Settings) -> ConversationRow | None:
    """One that has an open card first, and then the newest. It counts as a call."""
    if TIMER in running_timers(store):
        return None
    is_open = (DraftRow.conversation_id == ConversationRow.id) & (
        DraftRow.status == DraftStatus.OPEN
    )
    query = select(ConversationRow).where(
        ConversationRow.wants_profile,
        ConversationRow.customer_wrote_at.is_not(None),
        ConversationRow.account_id.in_(accounts_by_id(settings)),
    )
    query = query.order_by(
        select(DraftRow.id).where(is_open).exists().desc(), ConversationRow.id.desc()
    )
    with store.read() as session:
        wanted = session.scalar(query.limit(1))
    if not wanted:
        return None
    with store.write() as session:
        return wanted if take_turn(session, TIMER, INTERVAL) else None


def put_profiles_off(store: Store, wait: timedelta) -> None:
    postpone(store, TIMER, max(wait, AFTER_A_FAILURE))


def note_profile(store: Store, conversation_id: int, handle: str | None, link: str | None) -> None:
    with store.write() as session:
        if conversation := session.get(ConversationRow, conversation_id, with_for_update=True):
            conversation.wants_profile = False
            if handle or link:
                conversation.handle, conversation.link = handle or conversation.handle, link
                refresh_cards(session, conversation)
