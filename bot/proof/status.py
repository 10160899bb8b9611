"""How the desk stands, for `dmdesk status`, Slack and /metrics."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from bot.desk.accounts import account_label
from bot.desk.delivery.pauses import ADVICE, SWITCH, Trouble, current_pauses
from bot.desk.kinds import DraftStatus, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, OutboxRow
from bot.home.opening import open_reader
from bot.home.settings import Settings
from bot.proof.autonomy.standings import describe_standings, standings
from knowledge.store.database import Store


@dataclass(frozen=True)
class Status:
    """`undecided` and `with_agents` count conversations. `troubles` are by account id."""

    paused_by: str | None
    troubles: dict[str, Trouble]
    undecided: int
    with_agents: int
    queued: int
    unshown: int


def desk_status(store: Store) -> Status:
    with store.read() as session:

        def count(column: object, condition: ColumnElement[bool]) -> int:
            return session.scalar(select(func.count(func.distinct(column))).where(condition)) or 0

        pauses = current_pauses(session)
        return Status(
            paused_by=next((row.author for row in pauses if row.name == SWITCH), None),
            troubles={row.name: Trouble(str(row.reason)) for row in pauses if row.name != SWITCH},
            undecided=count(ConversationRow.id, ConversationRow.due_at.is_not(None)),
            with_agents=count(DraftRow.conversation_id, DraftRow.status == DraftStatus.OPEN),
            queued=count(OutboxRow.id, OutboxRow.status == SendStatus.QUEUED),
            unshown=count(DraftRow.id, DraftRow.unshown_changes > 0),
        )


def describe_troubles(status: Status, settings: Settings) -> list[str]:
    return [
        f"{account_label(settings, id_)}: {ADVICE[why]}" for id_, why in status.troubles.items()
    ]


def describe_status(store: Store, settings: Settings) -> list[str]:
    status, topics = desk_status(store), standings(store, settings, open_reader(settings).version)
    paused = f"Automatic replies were paused by {status.paused_by}"
    return [
        f"{paused if status.paused_by else 'Not paused'}. The mode is {settings.brand.mode}.",
        *describe_troubles(status, settings),
        f"Conversations waiting for an agent: {status.with_agents}; for the bot: "
        f"{status.undecided}. Replies waiting to be sent: {status.queued}.",
        *describe_standings(topics, settings),
    ]
