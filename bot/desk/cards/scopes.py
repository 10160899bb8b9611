"""An agent's change to a draft's value: for everyone, or for one customer?

Until she says, it is no history, and nobody is given either value automatically.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from bot.desk.alerts import alert_in_thread
from bot.desk.cards.edits import changes_condition
from bot.desk.cards.replying import changed_claims, told_in
from bot.desk.kinds import Scope
from bot.desk.tables import ConversationRow, DraftRow, EventRow, OutboxRow
from bot.desk.turns.stored import drafted_in
from bot.dialogue.routing.combining import held_back
from bot.dialogue.turn import Claim, Decision, Turn
from bot.home.settings import Settings
from knowledge.store.database import Store

IN_QUESTION = "in_question"
WHY = "An agent gave another customer something else, and has not said if that is for everyone."
ASKING = "This reply changed the draft's value. Say on its card whether that is for everyone."
ASKED = (
    select(DraftRow)
    .filter_by(scope=Scope.ASKED)
    .join(DraftRow.conversation)
    .where(ConversationRow.account_id.in_(bindparam("inboxes")))
)


@dataclass(frozen=True)
class Change:
    """`value` is the one that takes the claim's place, where the reply makes that plain."""

    claims: tuple[Claim, ...]
    value: str | None


def ask_scope(session: Session, draft: DraftRow) -> None:
    draft.scope = Scope.ASKED
    alert_in_thread(session, draft.conversation, ASKING)


def change_in(session: Session, draft: DraftRow) -> Change:
    reply = session.get(EventRow, draft.echo_id) if draft.echo_id else None
    own = reply or (session.get(OutboxRow, draft.answered_by) if draft.answered_by else None)
    drafted, text = drafted_in(draft.turn), own.text if own else ""
    claims = changed_claims(drafted, text) or drafted.claims
    told = [c for c in told_in(drafted, text) if c.question == claims[0].question] if claims else []
    # With a condition beside it, the reader must read the reply.
    is_plain = len(claims) == len(told) == 1 and not changes_condition(told[0], text, drafted.text)
    return Change(tuple(claims), told[0].value if is_plain and told[0] != claims[0] else None)


def set_scope(session: Session, draft: DraftRow, scope: Scope) -> None:
    draft.scope = scope
    draft.unshown_changes += 1
    if scope is Scope.EVERYONE:
        draft.conversation.unlearned_changes += 1
        if draft.answered_by and (message := session.get(OutboxRow, draft.answered_by)):
            message.is_evidence = True


def in_question(session: Session, settings: Settings, account: str) -> Sequence[DraftRow]:
    inboxes = [each.id for each in settings.brand.accounts if each.name == account]
    return session.scalars(ASKED, {"inboxes": inboxes}).all()


def unless_in_question(
    store: Store, settings: Settings, account: str, turn: Turn, now: datetime
) -> Turn:
    """A town that takes its value from a country has that one's source."""
    if turn.decision is not Decision.ANSWER:
        return turn
    subjects = {(each.topic, each.subject) for each in turn.claims}
    with store.read() as session:
        for draft in in_question(session, settings, account):
            own = {(each.topic, each.subject) for each in change_in(session, draft).claims}
            sources = {(each["thread"], each["reply"], each["span"]) for each in draft.turn.sources}
            is_shared = any((s.thread, s.reply, s.span) in sources for s in turn.sources)
            if (own & subjects or is_shared) and draft.turn.decided_at <= now:
                return held_back(turn, WHY, IN_QUESTION)
    return turn
