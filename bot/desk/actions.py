"""A card's buttons, wherever they are pressed."""

from bot.desk.cards import Action
from bot.desk.drafts import claim, dismiss, hand_back, send_draft, send_edited
from bot.settings import Settings
from knowledge.store.database import Store


def act(
    store: Store, settings: Settings, action: Action, draft_id: int, agent: str, given: str
) -> None:
    """`given` is the version that the agent saw for Send, and their own words for Edit."""
    match action:
        case Action.SEND:
            send_draft(store, settings, draft_id, agent, given)
        case Action.EDIT:
            send_edited(store, settings, draft_id, agent, given)
        case Action.DISMISS:
            dismiss(store, settings, draft_id, agent)
        case Action.CLAIM:
            claim(store, settings, draft_id, agent)
        case Action.HAND_BACK:
            hand_back(store, draft_id, agent)
