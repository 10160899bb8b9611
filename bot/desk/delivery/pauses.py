"""The switch for all automatic sending, and accounts that Meta will not send for."""

from datetime import datetime, timedelta
from enum import StrEnum

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from bot.desk.alerts import alert
from bot.desk.tables import PauseRow
from bot.desk.timers import NEVER_USED, machine_now
from knowledge.store.database import Store, add_if_new

# The other rows are named by their account's id.
SWITCH = "automatic replies"
SWITCHED_OFF = "switched off"
REASON = select(PauseRow.reason).filter_by(name=bindparam("name"))
TOKEN_RETRY = timedelta(minutes=5)


class Trouble(StrEnum):
    """What a refusal says about the account, beyond the one message."""

    TOKEN = "token"
    THROTTLE = "throttle"
    POLICY = "policy"
    PERMISSION = "permission"
    SETUP = "setup"
    HUMAN_AGENT = "human_agent"


ADVICE = {
    Trouble.TOKEN: "Meta refuses the access token. Replies wait. Set a new token.",
    Trouble.THROTTLE: "Meta has asked for a wait. Replies go out after it.",
    Trouble.POLICY: "Meta has restricted the account, so nothing is sent. See the Page's support "
    "inbox, then run `dmdesk resume` or `/dmdesk resume`.",
    Trouble.PERMISSION: "Meta says that the app lacks a permission. Run `dmdesk doctor`.",
    Trouble.SETUP: "Meta refuses the account's replies. Check the Page's support inbox, and that "
    "the Instagram account is still linked to the Page and the token's user.",
    Trouble.HUMAN_AGENT: "Meta has not approved Human Agent for the app, so replies after 24 hours "
    "fail. Ask for it in App Review, or set `human_agent = false`.",
}


def pause_all(session: Session, author: str) -> None:
    switch = _locked(session, SWITCH)
    if not switch.reason:
        alert(session, f"{author} paused all automatic replies. Every message comes here.")
    _set(switch, SWITCHED_OFF, author)


def resume_all(session: Session, author: str, asked_at: datetime | None = None) -> None:
    """Lift every pause, except any that began after `asked_at`: a request can arrive late."""
    query = select(PauseRow).where(PauseRow.reason.is_not(None)).order_by(PauseRow.name)
    for row in session.scalars(query.with_for_update()).all():
        if asked_at is None or row.changed_at <= asked_at:
            _set(row, None, author)
            alert(session, f"{author} resumed sending.", None if row.name == SWITCH else row.name)


def report_trouble(
    session: Session, account_id: str, trouble: Trouble, wait: timedelta | None = None
) -> None:
    row = _locked(session, account_id)
    if row.reason == Trouble.POLICY:
        return
    if row.reason != trouble:
        alert(session, ADVICE[trouble], account_id)
    _set(row, trouble, "Meta")
    waits = {Trouble.TOKEN: TOKEN_RETRY, Trouble.THROTTLE: wait}
    row.until = machine_now() + delay if (delay := waits.get(trouble)) else None


def report_success(session: Session, account_id: str) -> None:
    """A send that was under way when Meta restricted the account does not lift that."""
    if _reason(session, account_id) not in (None, Trouble.POLICY):
        _set(session.get_one(PauseRow, account_id), None, "Meta")
        alert(session, "Replies are going out again.", account_id)


def follow_policy(session: Session, account_id: str, action: str) -> None:
    """Act on Meta's `policy_enforcement` event."""
    if action == "block":
        report_trouble(session, account_id, Trouble.POLICY)
    elif action == "unblock":
        _set(_locked(session, account_id), None, "Meta")
        alert(session, "Meta has lifted its restriction.", account_id)
    else:
        alert(session, "Meta has sent a policy warning. See the Page's support inbox.", account_id)


def retry_tokens(store: Store) -> None:
    """For a start, which may have brought new tokens."""
    with store.write() as session:
        session.execute(update(PauseRow).filter_by(reason=Trouble.TOKEN).values(until=None))


def is_switched_off(session: Session) -> bool:
    return _reason(session, SWITCH) is not None


def is_restricted(session: Session, account_id: str) -> bool:
    return _reason(session, account_id) == Trouble.POLICY


def current_pauses(session: Session) -> list[PauseRow]:
    return list(session.scalars(select(PauseRow).where(PauseRow.reason.is_not(None))))


def _reason(session: Session, name: str) -> str | None:
    return session.scalar(REASON, {"name": name})


def _locked(session: Session, name: str) -> PauseRow:
    add_if_new(session, PauseRow, name=name, changed_at=NEVER_USED)
    return session.get_one(PauseRow, name, with_for_update=True, populate_existing=True)


def _set(row: PauseRow, reason: str | None, author: str) -> None:
    row.reason, row.author, row.changed_at, row.until = reason, author, machine_now(), None
