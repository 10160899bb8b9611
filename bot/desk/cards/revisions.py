"""Keeping waiting drafts in step with the facts that they state."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from sqlalchemy import select

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.drafts import was_tried
from bot.desk.cards.verdicts import judge
from bot.desk.conversations import is_correction
from bot.desk.kinds import DraftStatus
from bot.desk.tables import ConversationRow, DraftRow
from bot.desk.turns.stored import CLAIMS, QUESTIONS, SOURCES, claims_of
from bot.dialogue.routing.router import Report
from bot.dialogue.turn import Claim, LookUp
from bot.dialogue.wording.facts import word_correction
from bot.dialogue.wording.reports import report_on, results_of
from bot.dialogue.wording.voice import wrap
from bot.home.opening import voice_of
from bot.home.settings import Settings
from ingest.cleaning.voice import Voice
from knowledge.store.database import Store
from knowledge.topics.findings import Question, Reason
from knowledge.topics.phrasebook import Phrasebook
from knowledge.topics.registry import parse_value

# Reasons that a change to a fact does not take away.
STILL_TRUE = ("not_understood", "unseen_content", "late", "too_fast", "correction")
IN_DOUBT = (Reason.CONFLICT, Reason.UNCLEAR, Reason.CONTRADICTED)


def waiting_questions(store: Store, settings: Settings) -> dict[int, tuple[str, list[Question]]]:
    """The account and the questions behind each open draft that came of a look-up."""
    accounts = accounts_by_id(settings)
    with store.read() as session:
        return {
            draft.id: (account.name, list(QUESTIONS.validate_python(draft.turn.questions)))
            for draft in session.scalars(select(DraftRow).filter_by(status=DraftStatus.OPEN))
            if draft.turn.questions and (account := accounts.get(draft.conversation.account_id))
        }


def revise_drafts(store: Store, settings: Settings, look_up: LookUp) -> int:
    """Look each waiting draft's questions up again, and return how many drafts changed."""
    changed, now = 0, settings.now()
    found = cache(lambda account, question: look_up(account, question, now))
    for draft_id, (account, questions) in waiting_questions(store, settings).items():
        say = settings.brand.phrasebook(account)
        report = report_on(results_of(partial(found, account), questions), say)
        changed += _revise(
            store, settings, draft_id, report, voice_of(settings, store, account), say
        )
    return changed


def _revise(
    store: Store, settings: Settings, draft_id: int, report: Report, voice: Voice, say: Phrasebook
) -> bool:
    with store.write() as session:
        owner = select(DraftRow.conversation_id).filter_by(id=draft_id).scalar_subquery()
        session.scalar(select(ConversationRow).filter_by(id=owner).with_for_update())
        draft = session.get(DraftRow, draft_id)
        is_waiting = draft and draft.status == DraftStatus.OPEN and draft.turn.questions
        # A reply that has been tried keeps its claims, so that it can be traced and recalled.
        if not (draft and is_waiting) or was_tried(draft):
            return False
        turn, sources = draft.turn, SOURCES.dump_python(report.sources, mode="json")
        has_changed = _values(claims_of(turn)) != _values(report.claims)
        if has_changed and draft.text and report.reason in IN_DOUBT:
            return _warn(draft, report)
        word = (
            partial(word_correction, say=say)
            if is_correction(draft)
            else partial(wrap, voice=voice)
        )
        # One more reply that gives the same value is not worth a change to the card.
        is_same = report.reason == turn.reason and (report.draft or "") in (draft.text or "")
        # A reply on stock names variants beside its source's. A correction has its own first words.
        is_reworded = draft.text and (report.draft or "").split(" ", 2)[-1] not in draft.text
        has_same_sources = _undated(sources) == _undated(turn.sources) and not is_reworded
        if (has_same_sources or (is_same and report.draft)) and not has_changed:
            return False
        if has_changed:
            judge(session, settings, draft, False, None)
        draft.text = report.draft and word(report.draft)
        draft.unshown_changes += 1
        turn.sources, turn.claims = sources, CLAIMS.dump_python(report.claims, mode="json")
        if turn.reason not in STILL_TRUE:
            turn.explanation = f"Updated, since a fact changed. {report.explanation}"
        return True


def _warn(draft: DraftRow, report: Report) -> bool:
    """A value that is itself in doubt, as one agent's slip is, takes no draft's place."""
    others = ", ".join(each.value for each in report.claims) or "something else"
    warning = f"Check this draft: a later reply gave {others}. {report.explanation}"
    if is_news := draft.turn.explanation != warning and not is_correction(draft):
        draft.turn.explanation = warning
        draft.unshown_changes += 1
    return is_news


def _undated(sources: Sequence[Mapping[str, object]]) -> list[object]:
    """What a shop says gets a new date at every read."""
    return [{**each, "said_at": None} for each in sources]


def _values(claims: Sequence[Claim]) -> list[object]:
    """Parsed, since "$48" and "48 USD" are one price."""
    return [parse_value(claim.topic, claim.value) or claim.value for claim in claims]
