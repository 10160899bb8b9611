"""Recording what agents made of the bot's answers, by which topics earn their autonomy."""

from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.kinds import Hold
from bot.desk.tables import DraftRow, VerdictRow
from bot.desk.turns.stored import claims_of
from bot.dialogue.turn import Decision
from bot.home.settings import Settings


def judge(
    session: Session, settings: Settings, draft: DraftRow, is_right: bool | None, agent: str | None
) -> None:
    """Only the first verdict counts, and only on a draft that `auto` mode would have sent."""
    turn, account = draft.turn, accounts_by_id(settings).get(draft.conversation.account_id)
    is_answer = turn.decision == Decision.ANSWER and draft.text and draft.hold != Hold.CORRECTION
    if account and is_answer and is_right is not None and draft.was_right is None:
        draft.was_right = is_right
        given = {"reader": turn.reader or "", "agent": agent, "made_at": settings.now()}
        for topic in sorted({claim.topic for claim in claims_of(turn)}):
            session.add(VerdictRow(account=account.name, topic=topic, is_right=is_right, **given))
