"""Removing a message that the customer took back, from the desk's own rows.

The history and the database's free space follow in the background (`learning`, `scrubbing`).
"""

from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.life import Step
from bot.desk.conversations import move, outgoing, refresh_cards, show_on_card
from bot.desk.delivery.outcomes import is_notice
from bot.desk.kinds import DraftStatus, EventKind, Scope, SendStatus
from bot.desk.tables import ConversationRow, EventRow, OutboxRow, TurnRow
from bot.desk.turns.bursts import is_erased, read_burst
from bot.home.settings import Settings
from knowledge.history.erasure import remember_erased
from knowledge.store.digests import message_digest
from knowledge.words import words

PARTLY_UNSENT = "The customer has unsent a message that this was based on."
# A shorter word, such as "how", is no sign that a text quotes the message.
SHORTEST_QUOTED = 4
# Anything shorter can be part of a reply by chance.
SHORTEST_REPEATED = 8
UNSENDS = select(EventRow.conversation_id, EventRow.mid).where(
    EventRow.conversation_id.in_(bindparam("conversations")),
    EventRow.mid.in_(bindparam("mids")),
    EventRow.kind == EventKind.UNSEND,
)


def erase_unsent(
    session: Session,
    settings: Settings,
    conversations: Sequence[ConversationRow],
    mids: Collection[str],
) -> None:
    """Erase those of the `mids` whose unsend is stored, whichever of the two came first."""
    by_id = {conversation.id: conversation for conversation in conversations}
    among = {"conversations": list(by_id), "mids": list(mids)}
    for conversation_id, mid in session.execute(UNSENDS, among).all() if mids else ():
        own = select(EventRow).filter_by(conversation_id=conversation_id, mid=mid)
        for event in session.scalars(own).all():
            if not is_erased(event):
                erase_event(session, settings, by_id[conversation_id or 0], event)
        for message in outgoing(session, by_id[conversation_id or 0], mid=mid):
            erase_own(session, message)


def erase_reply_if_unsent(session: Session, message: OutboxRow) -> None:
    """An agent's reply that was queued still goes out, as it may answer earlier messages too."""
    is_over = message.status != SendStatus.QUEUED
    if message.agent and message.text and is_over and any(map(is_erased, message.turn.events)):
        erase_own(session, message)


def mark_of_reply(message: OutboxRow) -> str:
    return message_digest("reply", message.text, message.created_at)


def erase_own(session: Session, message: OutboxRow) -> None:
    """The brand has unsent a reply, perhaps for a wrong price, so it must be unlearned."""
    if message.text:
        remember_erased(session, mark_of_reply(message), said_at=message.created_at)
        message.text = ""
        message.conversation.unlearned_changes += 1
        if message.turn.draft:
            message.turn.draft.unshown_changes += 1


def erase_event(
    session: Session, settings: Settings, conversation: ConversationRow, event: EventRow
) -> None:
    text, account = event.text, accounts_by_id(settings).get(conversation.account_id)
    name = account.name if account else ""
    remember_erased(session, message_digest(name, text, event.occurred_at), name, event.occurred_at)
    event.text, event.note, event.points_at, event.pending = "", None, None, False
    conversation.waits_for = None
    conversation.state = {}
    conversation.unlearned_changes += 1
    for turn in _turns_from(session, event):
        if turn.id == event.turn_id or _quotes(turn, text):
            _erase_turn(session, turn)
    if len(text) >= SHORTEST_REPEATED:
        _erase_repeats(session, conversation, text)
    refresh_cards(session, conversation)


def _turns_from(session: Session, event: EventRow) -> Sequence[TurnRow]:
    if event.turn_id is None:
        return ()
    own = select(EventRow.turn_id).filter_by(conversation_id=event.conversation_id)
    query = select(TurnRow).where(TurnRow.id.in_(own), TurnRow.id >= event.turn_id)
    return session.scalars(query).all()


def _quotes(turn: TurnRow, text: str) -> bool:
    """A follow-up takes its subject from the dialogue state, and so from an earlier message."""
    said = set(words(" ".join(event.text for event in turn.events)))
    subjects = [value for question in turn.questions or () for value in question.values()]
    derived = set(words(" ".join([turn.explanation.partition("(")[2], *map(str, subjects)])))
    return any(len(word) >= SHORTEST_QUOTED for word in derived.intersection(words(text)) - said)


def _erase_turn(session: Session, turn: TurnRow) -> None:
    """Explanations, drafts and replies may all quote the customer. What is left gets an agent."""
    has_more = bool(read_burst(turn.events))
    turn.explanation, turn.questions = PARTLY_UNSENT if has_more else "", None
    turn.sources, turn.claims, turn.post, turn.options = [], None, None, None
    for message in turn.outgoing:
        if not (has_more and is_notice(message)):
            _erase_reply(session, message, has_more=has_more)
    if turn.draft:
        turn.draft.text = None
        turn.draft.scope = turn.draft.scope and Scope.CUSTOMER
        turn.draft.unshown_changes += 1
        if not has_more:
            move([turn.draft], Step.UNSEND)


def _erase_reply(session: Session, message: OutboxRow, *, has_more: bool) -> None:
    if message.status == SendStatus.QUEUED:
        if message.agent:
            return
        message.status, message.problem = SendStatus.CANCELLED, "The message was unsent."
        if has_more:
            show_on_card(session, message, DraftStatus.OPEN)
        elif is_notice(message):
            message.conversation.told_at = None
    message.text = ""


def _erase_repeats(session: Session, conversation: ConversationRow, text: str) -> None:
    """People's replies that have the whole message in them."""
    echoes = select(EventRow).filter_by(conversation_id=conversation.id, kind=EventKind.ECHO)
    for echo in session.scalars(echoes.where(EventRow.text.contains(text, autoescape=True))):
        echo.text, echo.note = "", "a reply that quoted an unsent message"
    sent = select(OutboxRow).filter_by(conversation_id=conversation.id)
    for message in session.scalars(sent.where(OutboxRow.text.contains(text, autoescape=True))):
        if message.agent and message.status != SendStatus.QUEUED and message.turn.draft:
            message.text = ""
            message.turn.draft.unshown_changes += 1
