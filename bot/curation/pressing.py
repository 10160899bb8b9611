"""A card's buttons, wherever they are pressed."""

from dataclasses import dataclass

from bot.curation.ruling import Verdicts
from bot.desk.accounts import accounts_by_id
from bot.desk.cards.drafts import (
    claim,
    dismiss,
    hand_back,
    locked,
    name_post,
    send_draft,
    send_edited,
)
from bot.desk.cards.life import Action, Refused
from bot.desk.cards.saving import send_and_save
from bot.desk.cards.scopes import change_in, set_scope
from bot.desk.conversations import lock_conversation
from bot.desk.kinds import Scope
from bot.desk.tables import DraftRow
from bot.dialogue.turn import Assistant
from bot.home.settings import Settings
from knowledge.facts.errors import VerdictError
from knowledge.store.database import Store
from knowledge.topics.topic import Entry


@dataclass(frozen=True)
class Press:
    """`seen` is the version of the draft that the agent read, and `text` her own words.

    With a `question`, those are saved as its answer.
    """

    action: Action
    draft_id: int
    agent: str
    seen: str = ""
    text: str = ""
    question: str = ""


def act(store: Store, settings: Settings, assistant: Assistant, press: Press) -> None:
    on = store, settings, press.draft_id, press.agent
    match press.action:
        case Action.SEND:
            send_draft(*on, press.seen)
        case Action.EDIT if press.question.strip():
            send_and_save(*on, Entry(press.question, press.text), press.seen)
        case Action.EDIT:
            send_edited(*on, press.text, press.seen)
        case Action.DISMISS:
            dismiss(*on)
        case Action.CLAIM:
            claim(*on)
        case Action.NAME_POST:
            name_post(*on, press.text)
        case Action.HAND_BACK:
            hand_back(store, press.draft_id, press.agent)
        case Action.FOR_CUSTOMER:
            with locked(store, press.draft_id, press.action, press.agent) as (session, draft):
                set_scope(session, draft, Scope.CUSTOMER)
        case Action.FOR_EVERYONE:
            if not assistant.ready:
                raise Refused("The bot is starting. Try again in a minute.")
            _for_everyone(Verdicts(settings, store, assistant.knowledge, press.agent), press)


def _for_everyone(by: Verdicts, press: Press) -> None:
    """A plain new value is her ruling. Any other change is left to the reader, as history."""
    with locked(by.store, press.draft_id, press.action, press.agent) as (session, draft):
        change = change_in(session, draft)
        account = accounts_by_id(by.settings).get(draft.conversation.account_id)
    line = by.line_behind(account.name, change.claims[0]) if account and change.value else None
    if line and change.value:
        try:
            by.correct(line, change.value, None, is_meant=True)
        except VerdictError as error:
            raise Refused(str(error)) from None
    with by.store.write() as session:
        lock_conversation(session, draft.conversation_id)
        set_scope(
            session, session.get_one(DraftRow, draft.id), Scope.RULED if line else Scope.EVERYONE
        )
