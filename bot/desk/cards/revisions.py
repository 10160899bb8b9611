"""Keeping waiting drafts in step with the facts that they state."""

from collections.abc import Mapping, Sequence
from functools import cache, partial

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import joinedload

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.drafts import was_tried
from bot.desk.cards.verdicts import judge
from bot.desk.conversations import is_correction
from bot.desk.kinds import DraftStatus
from bot.desk.tables import ConversationRow, DraftRow, TurnRow
from bot.desk.turns.stored import CLAIMS, QUESTIONS, SOURCES, claims_of
from bot.dialogue.routing.router import Report
from bot.dialogue.turn import Claim, LookUp
from bot.dialogue.wording.facts import word_correction
from bot.dialogue.wording.reports import report_on, results_of
from bot.dialogue.wording.voice import wrap
from bot.home.opening import voice_of
from bot.home.settings import Settings
from knowledge.store.database import Store
from knowledge.topics.findings import Question, Reason
from knowledge.topics.registry import parse_value

# Reasons that a change to a fact does not take away.
STILL_TRUE = ("not_understood", "unseen_content", "late", "too_fast", "correction")
IN_DOUBT = (Reason.CONFLICT, Reason.UNCLEAR, Reason.CONTRADICTED)
OPEN = (
    select(DraftRow)
    .filter_by(status=DraftStatus.OPEN)
    .options(joinedload(DraftRow.turn), joinedload(DraftRow.conversation))
)
HAS_QUESTIONS = select(
    select(DraftRow.id)
    .filter_by(status=DraftStatus.OPEN)
    .join(DraftRow.turn)
    .where(cast(TurnRow.questions, Text).not_in(("null", "[]")))
    .exists()
)


def has_drafts_to_revise(store: Store) -> bool:
    with store.read() as session:
        return bool(session.scalar(HAS_QUESTIONS))


def revise_drafts(store: Store, settings: Settings, look_up: LookUp) -> int:
    """Look each waiting draft's questions up again, and return how many drafts changed."""
    changed, now, accounts = 0, settings.now(), accounts_by_id(settings)
    found = cache(lambda account, question: look_up(account, question, now))

    @cache
    def report_for(account: str, questions: tuple[Question, ...]) -> Report:
        say = settings.brand.phrasebook(account)
        return report_on(results_of(partial(found, account), questions), say)

    with store.read() as session:
        drafts = session.scalars(OPEN).all()
    for draft in drafts:
        if draft.turn.questions and (account := accounts.get(draft.conversation.account_id)):
            report = report_for(account.name, QUESTIONS.validate_python(draft.turn.questions))
            if not _stands(draft, report):
                changed += _revise(store, settings, draft.id, account.name, report)
    return changed


def _stands(draft: DraftRow, report: Report) -> bool:
    turn = draft.turn
    if _has_changed(draft, report):
        warning = _warning(draft, report)
        return bool(warning) and (turn.explanation == warning or is_correction(draft))
    # One more reply that gives the same value is not worth a change to the card.
    if report.draft and report.reason == turn.reason and report.draft in (draft.text or ""):
        return True
    # A reply on stock names variants beside its source's. A correction has its own first words.
    is_reworded = draft.text and (report.draft or "").split(" ", 2)[-1] not in draft.text
    sources = SOURCES.dump_python(report.sources, mode="json")
    return _undated(sources) == _undated(turn.sources) and not is_reworded


def _revise(store: Store, settings: Settings, draft_id: int, account: str, report: Report) -> bool:
    voice, say = voice_of(settings, store, account), settings.brand.phrasebook(account)
    with store.write() as session:
        owner = select(DraftRow.conversation_id).filter_by(id=draft_id).scalar_subquery()
        session.scalar(select(ConversationRow).filter_by(id=owner).with_for_update())
        draft = session.get(DraftRow, draft_id)
        is_waiting = draft and draft.status == DraftStatus.OPEN and draft.turn.questions
        # A reply that has been tried keeps its claims, so that it can be traced and recalled.
        if not (draft and is_waiting) or was_tried(draft) or _stands(draft, report):
            return False
        turn = draft.turn
        draft.unshown_changes += 1
        if _has_changed(draft, report):
            if warning := _warning(draft, report):
                turn.explanation = warning
                return True
            judge(session, settings, draft, False, None)
        draft.text = report.draft and (
            word_correction(report.draft, say=say)
            if is_correction(draft)
            else wrap(report.draft, voice=voice)
        )
        turn.sources = SOURCES.dump_python(report.sources, mode="json")
        turn.claims = CLAIMS.dump_python(report.claims, mode="json")
        if turn.reason not in STILL_TRUE:
            turn.explanation = f"Updated, since a fact changed. {report.explanation}"
        return True


def _has_changed(draft: DraftRow, report: Report) -> bool:
    return _values(claims_of(draft.turn)) != _values(report.claims)


def _warning(draft: DraftRow, report: Report) -> str | None:
    """A value that is itself in doubt, as one agent's slip is, takes no draft's place."""
    if not (draft.text and report.reason in IN_DOUBT):
        return None
    others = ", ".join(each.value for each in report.claims) or "something else"
    return f"Check this draft: a later reply gave {others}. {report.explanation}"


def _undated(sources: Sequence[Mapping[str, object]]) -> list[object]:
    """What a shop says gets a new date at every read."""
    return [{**each, "said_at": None} for each in sources]


def _values(claims: Sequence[Claim]) -> list[object]:
    """Parsed, since "$48" and "48 USD" are one price."""
    return [parse_value(claim.topic, claim.value) or claim.value for claim in claims]
