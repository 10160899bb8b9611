"""Keeping waiting drafts in step with the facts that they state."""

from sqlalchemy import select

from bot.desk.accounts import accounts_by_id
from bot.desk.conversations import lock_conversation
from bot.desk.worker import QUESTIONS, SOURCES
from bot.dialogue.reports import report_on
from bot.dialogue.router import Report
from bot.dialogue.voice import wrap
from bot.home import voice_of
from bot.settings import Settings
from knowledge.lookup import Knowledge
from knowledge.records import Question
from knowledge.store.database import Store
from knowledge.store.desk_tables import DraftRow, DraftStatus


def waiting_questions(store: Store, settings: Settings) -> dict[int, tuple[str, list[Question]]]:
    """The account and the questions behind each open draft that came of a look-up."""
    accounts = accounts_by_id(settings)
    with store.read() as session:
        return {
            draft.id: (account.name, list(QUESTIONS.validate_python(draft.turn.questions)))
            for draft in session.scalars(select(DraftRow).filter_by(status=DraftStatus.OPEN))
            if draft.turn.questions and (account := accounts.get(draft.conversation.account_id))
        }


def revise_drafts(store: Store, settings: Settings, knowledge: Knowledge) -> int:
    """Look each waiting draft's questions up again, and return how many drafts changed."""
    changed = 0
    for draft_id, (account, questions) in waiting_questions(store, settings).items():
        findings = [knowledge.look_up(account, each, settings.now()) for each in questions]
        report = report_on(list(zip(questions, findings, strict=True)))
        text = report.draft and wrap(report.draft, voice_of(settings, store, account))
        changed += _revise(store, settings, draft_id, report, text)
    return changed


def _revise(
    store: Store, settings: Settings, draft_id: int, report: Report, text: str | None
) -> bool:
    with store.write() as session:
        draft = session.get_one(DraftRow, draft_id)
        lock_conversation(session, draft.conversation_id)
        session.refresh(draft)
        sources = SOURCES.dump_python(report.sources, mode="json")
        if draft.status != DraftStatus.OPEN or sources == draft.turn.sources:
            return False
        draft.text, draft.revised_at = text, settings.now()
        draft.unshown_changes += 1
        draft.turn.sources = sources
        # That part of the message was not understood stays true.
        if draft.turn.reason not in ("not_understood", "unseen_content"):
            draft.turn.explanation = f"Updated, since a fact changed. {report.explanation}"
        return True
