"""Finding who was told a value that has been corrected, and drafting the correction for them."""

from dataclasses import dataclass, replace
from functools import cache

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from bot.autonomy.standings import count_verdict
from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import add_draft
from bot.desk.limits import window_problem
from bot.desk.replies import Reply, claims_in, delivered, reply_of
from bot.desk.turns import CLAIMS, QUESTIONS, SOURCES
from bot.dialogue.reports import report_on
from bot.dialogue.router import Report
from bot.dialogue.turn import Claim, Decision
from bot.dialogue.wording import word_correction
from bot.settings import Settings
from knowledge.facts.lines import Line, Status
from knowledge.facts.rulings import Ruling
from knowledge.history.lookup import Knowledge
from knowledge.statements.records import STANDARD, Origin
from knowledge.statements.values.types import Value
from knowledge.store.database import Store
from knowledge.store.desk_tables import (
    ConversationRow,
    DraftStatus,
    EventKind,
    EventRow,
    Hold,
    OutboxRow,
    TurnRow,
)
from knowledge.topics.findings import best_known
from knowledge.topics.registry import parse_value


@dataclass(frozen=True)
class Recalled:
    """A customer's last reply with the wrong value. Without a draft, the window has closed."""

    reply: Reply
    has_draft: bool


def recall(
    store: Store, settings: Settings, knowledge: Knowledge, was: Line, ruling: Ruling
) -> list[Recalled]:
    """`ruling` has been stored, and corrects the line that `was`."""
    if not _replaced(was, ruling):
        return []
    recalled: dict[int, Recalled] = {}
    unchecked = set()
    for found, claim, report in _told(store, settings, knowledge, was, ruling):
        with store.write() as session:
            conversation = session.get(ConversationRow, found.conversation_id, with_for_update=True)
            message = session.get(OutboxRow, found.id)
            if not (conversation and message and message.text):  # erased meanwhile
                continue
            message.turn.corrected_to = ruling.value
            if conversation.id not in recalled:
                has_draft = _draft(session, settings, message, claim, report)
                recalled[conversation.id] = Recalled(reply_of(settings, message), has_draft)
            unchecked |= set() if message.agent else {message.turn.reader}
    for reader in unchecked:
        with store.write() as session:
            count_verdict(session, settings, was.account, ruling.topic, reader, is_right=False)
    return list(recalled.values())


def _replaced(was: Line, ruling: Ruling) -> set[Value | None]:
    """In a conflict, the bot had been giving the value from before the newest."""
    values = [*dict.fromkeys(each.value for each in (*was.fact.evidence, *was.fact.timeline))]
    disputed: set[Value | None] = {*values[: 2 if was.status is Status.CONFLICTING else 1]}
    return disputed - {parse_value(ruling.topic, ruling.value)}


def _told(
    store: Store, settings: Settings, knowledge: Knowledge, was: Line, ruling: Ruling
) -> list[tuple[OutboxRow, Claim, Report]]:
    """Newest first. Each question is asked again, since a town may have inherited the value."""
    inboxes = [each.id for each in settings.brand.accounts if each.name == was.account]
    has_topic = cast(TurnRow.claims, Text).contains(f'"{ruling.topic}"')
    query = delivered().where(ConversationRow.account_id.in_(inboxes), has_topic)
    with store.read() as session:
        candidates = [
            (message, claim)
            for message in session.scalars(query.order_by(OutboxRow.id.desc()))
            for claim in claims_in(message)
            if claim.topic == ruling.topic
            if parse_value(claim.topic, claim.value) in _replaced(was, ruling)
        ]

    @cache
    def report_for(claim: Claim) -> Report | None:
        # "We don't ship there" may have answered a question on the cost.
        question = replace(claim.question, topic=claim.topic, guess=None)
        question = (
            question if claim.topic == claim.question.topic else replace(question, service=STANDARD)
        )
        finding = knowledge.look_up(was.account, question, ruling.made_at)
        said = (fact := best_known(finding)) and fact.evidence[0]
        is_ruled = said and (said.origin, said.said_at) == (Origin.CONFIRMED, ruling.made_at)
        is_changed = said and said.value != parse_value(claim.topic, claim.value)
        return report_on([(question, finding)]) if is_ruled and is_changed else None

    return [(m, claim, report) for m, claim in candidates if (report := report_for(claim))]


def _draft(
    session: Session, settings: Settings, told: OutboxRow, claim: Claim, report: Report
) -> bool:
    conversation, now = told.conversation, settings.now()
    account = accounts_by_id(settings)[conversation.account_id]
    if window_problem(account, conversation.customer_wrote_at, now, by_person=True):
        return False
    key = f"correction {told.id} {claims_in(told).index(claim)}"
    if session.scalar(select(EventRow.id).filter_by(key=key)):
        return True
    event = EventRow(
        key=key, kind=EventKind.CORRECTION, text="", note="a correction", pending=False
    )
    event.account_id, event.conversation_id = account.id, conversation.id
    # With its message's id, an unsend of that message erases this too.
    event.mid = told.turn.event.mid
    event.occurred_at = event.received_at = now
    when = f"{told.created_at:%d %b %H:%M} UTC"
    turn = TurnRow(
        event=event,
        decision=Decision.ANSWER,
        reason="correction",
        explanation=f"On {when} this customer was told {claim.value} ({claim.subject}).",
        sources=SOURCES.dump_python(report.sources, mode="json"),
        questions=QUESTIONS.dump_python(report.questions, mode="json"),
        claims=CLAIMS.dump_python(report.claims, mode="json"),
        reader=told.turn.reader,
        urgent=False,
        decided_at=now,
    )
    session.add(turn)
    session.flush()
    event.turn_id, text = turn.id, word_correction(report.draft or "")
    add_draft(
        session, conversation, turn=turn, text=text, hold=Hold.CORRECTION, status=DraftStatus.OPEN
    )
    return True
