"""Bringing each customer's recalls, and the card of her correction, in line with a ruling."""

from collections import defaultdict
from dataclasses import replace
from functools import cache
from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.life import Step
from bot.desk.conversations import add_draft, move
from bot.desk.delivery.limits import window_problem
from bot.desk.delivery.outcomes import call_back
from bot.desk.delivery.replies import LEFT, Reply, recalled, reply_of
from bot.desk.kinds import DraftStatus, EventKind, Hold, SendStatus
from bot.desk.tables import (
    ConversationRow,
    DraftRow,
    EventRow,
    OutboxRow,
    RecallRow,
    TurnRow,
    VerdictRow,
)
from bot.desk.turns.learning import learn_next
from bot.desk.turns.stored import CLAIMS, QUESTIONS, SOURCES
from bot.dialogue.routing.router import Report
from bot.dialogue.turn import Claim, Decision
from bot.dialogue.wording.facts import word_correction
from bot.dialogue.wording.reports import report_on
from bot.home.opening import zone_of
from bot.home.settings import Settings
from bot.proof.recall.judging import correction_of
from bot.proof.recall.tellings import Telling, tellings_on
from knowledge.facts.lines import Line
from knowledge.facts.rulings import Ruling, passage_of
from knowledge.history.lookup import Knowledge
from knowledge.statements.records import STANDARD, Origin
from knowledge.store.database import Store
from knowledge.topics.findings import Question, best_known
from knowledge.topics.registry import parse_value

TOO_LATE = "Its value was corrected before it left."


def recall(
    store: Store, settings: Settings, knowledge: Knowledge, was: Line, ruling: Ruling
) -> list[Reply]:
    """Each customer's last reply with a value that is wrong. `ruling` has been stored."""
    if ruling.origin.is_ending:
        return []
    while learn_next(store, settings, lambda: knowledge):
        pass
    recalling = _Recall(store, settings, knowledge, was, ruling)
    if knowledge.is_quick_to_read(was.account):
        knowledge.read_all(was.account)
    if not (book := knowledge.book(was.account, ruling.made_at)):
        return []
    tellings = tellings_on(store, settings, was.account, book, ruling.topic, recalling.is_on_it)
    by_customer: defaultdict[int, list[Telling]] = defaultdict(list)
    for each in tellings:
        by_customer[each.conversation_id].append(each)
    found = [recalling.put_right(own) for own in reversed(by_customer.values())]
    with store.write() as session:
        given = {"account": was.account, "topic": ruling.topic, "made_at": ruling.made_at}
        for reader in recalling.unchecked:
            session.add(VerdictRow(reader=reader, is_right=False, agent=ruling.author, **given))
    return list(filter(None, found))


class _Recall:
    def __init__(
        self, store: Store, settings: Settings, knowledge: Knowledge, was: Line, ruling: Ruling
    ) -> None:
        self._store, self._settings, self._knowledge = store, settings, knowledge
        self._account, self._ruling = was.account, ruling
        self._correction = correction_of(was, ruling, knowledge.policy.conflict)
        self._say = settings.brand.phrasebook(was.account)
        self._zone = zone_of(settings, store)
        self._report = cache(self._report_on)
        # The readers whose wrong answers went out with no agent's eye on them.
        self.unchecked: set[str] = set()

    def is_on_it(self, claim: Claim) -> bool:
        return self._report(_asked_again(claim)) is not None

    def put_right(self, tellings: list[Telling]) -> Reply | None:
        """`tellings` are one conversation's."""
        with self._store.write() as session:
            conversation = session.get(
                ConversationRow, tellings[0].conversation_id, with_for_update=True
            )
            # The newest first, since a correction that is called back opens its card again.
            marked = [(t, self._mark(session, t)) for t in reversed(tellings) if conversation][::-1]
            left = [(each, row) for each, row in marked if self._has_left(session, each)]
            rows = [row for _, row in left if row]
            cards = [
                session.get(DraftRow, row.draft_id) for _, row in marked if row and row.draft_id
            ]
            if not (conversation and left):
                return None
            last, row = left[-1]
            if row and not self._stands(session, row):
                card = next((c for c in cards if c and c.status == DraftStatus.OPEN), None)
                card = card or self._draft(session, conversation, last)
                row.draft_id = card.id if card else None
            for each in rows:
                each.is_put_right = row is None
                each.draft_id = row.draft_id if row and not each.draft_id else each.draft_id
            if row is None:
                move(filter(None, cards), Step.CALL_OFF)
            session.flush()
            return reply_of(session, self._settings, recalled(session, row)) if row else None

    def _mark(self, session: Session, telling: Telling) -> RecallRow | None:
        """Its recall, if it is wrong. One whose value proves right after all loses it."""
        claim, ids = telling.claim, {"outbox_id": telling.outbox_id, "echo_id": telling.echo_id}
        key = {
            "conversation_id": telling.conversation_id,
            "topic": claim.topic,
            "told": claim.value,
        }
        row = session.scalar(select(RecallRow).filter_by(**key, **ids))
        told, message = parse_value(claim.topic, claim.value), _message(session, telling)
        if told == self._correction.right or not (message and message.text):
            if row:
                self._drop(session, row)
            return None
        if isinstance(message, OutboxRow) and message.status == SendStatus.QUEUED:
            call_back(session, message, TOO_LATE)
            return None
        if not (row or self._correction.shows_wrong(told, telling.at, is_typed=telling.is_typed)):
            return None
        if not row:
            found = {"found_at": self._ruling.made_at, "corrected_to": self._ruling.value}
            session.add(row := RecallRow(**key, **ids, **found))
            if isinstance(message, OutboxRow) and not message.agent:
                self.unchecked.add(message.turn.reader or "")
        elif row.corrected_to != self._ruling.value and not _is_open(session, row.draft_id):
            row.draft_id = None
        row.corrected_to = self._ruling.value
        return row

    def _drop(self, session: Session, row: RecallRow) -> None:
        if row.draft_id and (card := session.get(DraftRow, row.draft_id)):
            move([card], Step.CALL_OFF)
        session.delete(row)

    def _has_left(self, session: Session, telling: Telling) -> bool:
        message = _message(session, telling)
        if isinstance(message, OutboxRow) and message.status not in LEFT:
            return False
        return bool(message and message.text)

    def _stands(self, session: Session, row: RecallRow) -> bool:
        """Whether it has a card that waits, was dismissed, or is on its way."""
        card = session.get(DraftRow, row.draft_id) if row.draft_id else None
        return bool(card and card.status != DraftStatus.CALLED_OFF)

    def _report_on(self, question: Question) -> Report | None:
        """None unless the ruling answers it. A town may have inherited the value."""
        made_at = self._ruling.made_at
        finding = self._knowledge.look_up(self._account, question, made_at)
        said = (fact := best_known(finding)) and fact.evidence[0]
        is_ruled = said and (said.origin, said.said_at) == (Origin.CONFIRMED, made_at)
        is_its_own = said and said.passage == passage_of(self._ruling, self._ruling.value)
        return report_on([(question, finding)], self._say) if is_ruled and is_its_own else None

    def _draft(
        self, session: Session, conversation: ConversationRow, told: Telling
    ) -> DraftRow | None:
        account, now = accounts_by_id(self._settings)[conversation.account_id], self._settings.now()
        report, message = self._report(_asked_again(told.claim)), _message(session, told)
        if not report or window_problem(
            account, conversation.customer_wrote_at, now, by_person=True
        ):
            return None
        event = EventRow(
            key=f"correction {uuid4()}", kind=EventKind.CORRECTION, text="", pending=False
        )
        event.account_id, event.conversation_id = account.id, conversation.id
        # With its message's id, an unsend of that message erases this too.
        asked = message.turn.event if isinstance(message, OutboxRow) else message
        event.mid, event.note = asked.mid if asked else None, "a correction"
        event.occurred_at = event.received_at = now
        when, claim = f"{told.at.astimezone(self._zone):%d %b %H:%M %Z}", told.claim
        turn = TurnRow(
            event=event,
            decision=Decision.ANSWER,
            reason=Hold.CORRECTION,
            explanation=f"On {when} this customer was told {claim.value} ({claim.subject}).",
            sources=SOURCES.dump_python(report.sources, mode="json"),
            questions=QUESTIONS.dump_python(report.questions, mode="json"),
            claims=CLAIMS.dump_python(report.claims, mode="json"),
            reader=self._knowledge.reader.version,
            urgent=False,
            decided_at=now,
        )
        session.add(turn)
        session.flush()
        event.turn_id, text = turn.id, word_correction(report.draft or "", self._say)
        own = {"hold": Hold.CORRECTION, "status": DraftStatus.OPEN}
        draft = add_draft(session, conversation, turn=turn, text=text, **own)
        session.flush()
        return draft


def _asked_again(claim: Claim) -> Question:
    """ "We don't ship there" may have answered a question on the cost."""
    question = replace(claim.question, topic=claim.topic, guess=None)
    return question if claim.topic == claim.question.topic else replace(question, service=STANDARD)


def _message(session: Session, telling: Telling) -> OutboxRow | EventRow | None:
    """None if it was erased meanwhile."""
    if telling.outbox_id:
        return session.get(OutboxRow, telling.outbox_id)
    return session.get(EventRow, telling.echo_id)


def _is_open(session: Session, draft_id: int | None) -> bool:
    card = session.get(DraftRow, draft_id) if draft_id else None
    return bool(card and card.status == DraftStatus.OPEN)
