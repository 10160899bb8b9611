"""Making history of what people sent, from Slack or from Meta's inbox.

A conversation's history is worked out afresh from its events and replies each time, so an event
that comes late or is unsent corrects it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby

from sqlalchemy import select, update
from sqlalchemy.orm import Session, joinedload

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.replying import DISPUTED
from bot.desk.delivery.outcomes import is_notice
from bot.desk.kinds import EventKind, Scope, SendStatus
from bot.desk.privacy.quotations import quotations_erased
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow, TurnRow
from bot.desk.turns.bursts import MENTION, is_erased, read_burst
from bot.desk.turns.context import MEMORY
from bot.home.settings import Settings
from ingest.cleaning.exchanges import BURST_GAP
from ingest.histories.said import tidied
from ingest.records import Message
from knowledge.history.derivation import HISTORY_LOCK, apply_changes
from knowledge.history.erasure import conversation_changes, retire_reversions
from knowledge.history.lookup import Knowledge
from knowledge.store.database import Store
from knowledge.store.tables import ErasedRow, MessageRow
from knowledge.topics.order import TOPIC as ORDER

UNSEND = "an unsend"
WRITTEN_BY_CUSTOMERS = (EventKind.MESSAGE, EventKind.STANDBY, EventKind.REFERRAL)


@dataclass(frozen=True)
class _Reply:
    """`text` is empty where the reply is no evidence, as the bot's own are not.

    `drafted_for` is the turn whose draft it is, word for word.
    """

    text: str
    sent_at: datetime
    drafted_for: int | None = None


@dataclass(frozen=True)
class _Exchange:
    asked: list[EventRow]
    replies: list[_Reply]

    def parted(self) -> list["_Exchange"]:
        """Where the only reply is a turn's draft, what was asked before that turn got none."""
        turns = {reply.drafted_for for reply in self.replies}
        own = [event for event in self.asked if event.turn_id and {event.turn_id} == turns]
        if not 0 < len(own) < len(self.asked):
            return [self]
        earlier = [event for event in self.asked if event not in own]
        return [_Exchange(earlier, [_Reply("", earlier[-1].occurred_at)]), replace(self, asked=own)]


def learn_next(store: Store, settings: Settings, knowledge: Callable[[], Knowledge]) -> bool:
    """Bring one conversation's history up to date, and say whether there was one to do."""
    accounts = accounts_by_id(settings)
    waiting = select(ConversationRow).where(
        ConversationRow.unlearned_changes > 0, ConversationRow.account_id.in_(accounts)
    )
    with store.read() as session:
        if session.scalar(waiting.limit(1)) is None:
            return False
    with store.lock(HISTORY_LOCK, wait=False) as held:
        with store.read() as session:
            if not (conversation := held and session.scalar(waiting.limit(1))):
                return False
            account = accounts[conversation.account_id].name
            messages = _history(session, conversation, account, settings.now())
        _replace(store, knowledge, conversation.id, messages, settings.now())
        left = ConversationRow.unlearned_changes - conversation.unlearned_changes
        with store.write() as session:
            own = update(ConversationRow).filter_by(id=conversation.id)
            session.execute(own.values(unlearned_changes=left))
    return True


def _replace(
    store: Store,
    knowledge: Callable[[], Knowledge],
    conversation_id: int,
    messages: list[Message],
    now: datetime,
) -> None:
    own = select(MessageRow).filter_by(conversation_id=conversation_id).order_by(MessageRow.id)
    with store.read() as session:
        old = session.scalars(own).all()
        asked = {message.text for message in messages if not message.from_brand}
        lost = (row for row in old if not row.from_brand and row.text not in asked)
        unsent = [row for row in lost if _was_unsent(session, row)]
    if not (changes := conversation_changes(old, messages)):
        return
    if unsent:
        retire_reversions(knowledge(), unsent, UNSEND, now)
    kept = {(message.thread, message.text) for message in messages}
    with quotations_erased(store, [row for row in old if (row.thread, row.text) not in kept]):
        apply_changes(store, changes)


def _was_unsent(session: Session, asked: MessageRow) -> bool:
    """Whether an unsend that is not finished yet may have taken part of this question."""
    if not asked.sent_at:
        return False
    during = ErasedRow.said_at.between(asked.sent_at - BURST_GAP, asked.sent_at)
    erased = select(ErasedRow.said_at).where(ErasedRow.pending, during)
    events = select(EventRow.id).filter_by(conversation_id=asked.conversation_id, text="")
    events = events.where(EventRow.kind.in_(WRITTEN_BY_CUSTOMERS), EventRow.occurred_at.in_(erased))
    return session.scalar(events.limit(1)) is not None


def _history(
    session: Session, conversation: ConversationRow, account: str, now: datetime
) -> list[Message]:
    """Only threads in which a person said something. No message is dated after `now`."""
    turns = _turns(session, conversation)
    messages: list[Message] = []
    for exchanges in _threads(_exchanges(session, conversation), turns):
        if any(reply.text for exchange in exchanges for reply in exchange.replies):
            first = exchanges[0].asked[0].id if exchanges[0].asked else 0
            thread = f"live-{conversation.id}-{first}"
            blank = Message(account, thread, account, True, "", conversation_id=conversation.id)
            for exchange in exchanges:
                messages += _messages(exchange, blank, conversation.customer_id, turns)
    latest = None
    for index, message in enumerate(messages):
        latest = max(filter(None, (latest, message.sent_at)))
        messages[index] = replace(message, sent_at=min(latest, now))
    return messages


def _messages(
    exchange: _Exchange, blank: Message, customer_id: str, turns: dict[int | None, TurnRow]
) -> Iterator[Message]:
    own = [turns[event.turn_id] for event in exchange.asked if event.turn_id in turns]
    if exchange.asked:
        burst, sent_at = read_burst(exchange.asked), exchange.asked[-1].occurred_at
        asked = replace(blank, sender=customer_id, from_brand=False, sent_at=sent_at)
        posts = {*burst.posts, *(turn.post for turn in own if turn.post)}
        if len(posts) == 1 and not burst.has_unseen_content:
            yield replace(asked, points_at=posts.pop())
        yield replace(asked, text=tidied(burst.text))
    settles = any(
        t.reason in DISPUTED or (t.draft and t.draft.scope == Scope.EVERYONE) for t in own
    )
    for reply in exchange.replies:
        yield replace(blank, text=tidied(reply.text), sent_at=reply.sent_at, settles=settles)


def _turns(session: Session, conversation: ConversationRow) -> dict[int | None, TurnRow]:
    query = select(TurnRow).join(TurnRow.event).where(EventRow.conversation_id == conversation.id)
    return {turn.id: turn for turn in session.scalars(query)}


def _threads(
    exchanges: list[_Exchange], turns: dict[int | None, TurnRow]
) -> Iterator[list[_Exchange]]:
    """A new thread begins wherever "it" may be something that the text does not show.

    An exchange that lacks part of its question is left out, since its price may be for that part.
    So is one in which an order's number and email were asked for, and the one after it.
    """
    thread: list[_Exchange] = []
    was_an_order = False
    for exchange in exchanges:
        burst = read_burst(exchange.asked)
        own = (turns[event.turn_id] for event in exchange.asked if event.turn_id in turns)
        is_an_order = any(turn.reason == ORDER.name for turn in own)
        is_partial = any(map(is_erased, exchange.asked)) or is_an_order or was_an_order
        was_an_order = is_an_order
        is_referred = (
            burst.posts or MENTION in burst.notes or any(e.refers_to for e in exchange.asked)
        )
        points_elsewhere = burst.has_unseen_content or is_referred
        is_later = (
            thread and exchange.asked[0].occurred_at - thread[-1].replies[-1].sent_at > MEMORY
        )
        if thread and (is_partial or points_elsewhere or is_later):
            yield thread
            thread = []
        if not is_partial:
            thread.append(exchange)
    yield thread


def _exchanges(session: Session, conversation: ConversationRow) -> list[_Exchange]:
    """Each run of customer messages with the replies after it. One with no reply yet waits."""
    exchanges: list[_Exchange] = []
    asked: list[EventRow] = []
    timeline = _timeline(session, conversation)
    for is_reply, run in groupby(timeline, key=lambda item: isinstance(item, _Reply)):
        items = list(run)
        if is_reply:
            exchanges += _Exchange(asked, [i for i in items if isinstance(i, _Reply)]).parted()
        else:
            asked = [item for item in items if isinstance(item, EventRow)]
    # The retention period may have taken the first half of the first question.
    cut = conversation.erased_up_to
    first = exchanges[0].asked if exchanges else []
    return (
        exchanges[1:]
        if cut and (not first or first[0].occurred_at - cut < BURST_GAP)
        else exchanges
    )


def _timeline(session: Session, conversation: ConversationRow) -> list[EventRow | _Reply]:
    """Our own replies stand right after what they answered, whenever Meta says they left."""
    placed: list[tuple[tuple[datetime, int, int], EventRow | _Reply]] = []
    held = select(DraftRow.echo_id).filter_by(conversation_id=conversation.id)
    not_for_all = set(session.scalars(held.where(DraftRow.scope != Scope.EVERYONE)))
    for event in session.scalars(select(EventRow).filter_by(conversation_id=conversation.id)):
        place = (event.occurred_at, event.id, 0)
        if event.is_comment and event.turn_id is None:
            continue  # nobody has replied to it
        if event.kind in WRITTEN_BY_CUSTOMERS:
            placed.append((place, event))
        elif event.kind == EventKind.ECHO and not (event.pending or is_erased(event)):
            text = "" if event.author or event.id in not_for_all else event.text
            placed.append((place, _Reply(text, event.occurred_at)))
    sent = select(OutboxRow).filter_by(conversation_id=conversation.id, status=SendStatus.SENT)
    turn = joinedload(OutboxRow.turn).options(joinedload(TurnRow.event), joinedload(TurnRow.draft))
    for message in session.scalars(sent.options(turn)):
        if not is_notice(message) and message.turn.event.kind != EventKind.CORRECTION:
            last, draft = message.turn.event, message.turn.draft
            text = message.text if message.is_evidence else ""
            is_drafted = text and draft and text == draft.text
            reply = _Reply(text, message.created_at, message.turn_id if is_drafted else None)
            placed.append(((last.occurred_at, last.id, message.id), reply))
    return [item for _, item in sorted(placed, key=lambda each: each[0])]
