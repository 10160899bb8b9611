"""A card's buttons, wherever they are pressed."""

from bot.desk.cards import Action
from bot.desk.drafts import claim, dismiss, hand_back, name_post, send_draft, send_edited
from bot.desk.saving import send_and_save
from bot.settings import Settings
from knowledge.store.database import Store
from knowledge.topics.topic import Entry


def act(
    store: Store,
    settings: Settings,
    action: Action,
    draft_id: int,
    agent: str,
    seen: str,
    text: str = "",
    question: str = "",
) -> None:
    """`seen` is the version of the draft that the agent read, and `text` their own words.

    With a `question`, those are saved as its answer.
    """
    match action:
        case Action.SEND:
            send_draft(store, settings, draft_id, agent, seen)
        case Action.EDIT if question.strip():
            send_and_save(store, settings, draft_id, agent, Entry(question, text), seen)
        case Action.EDIT:
            send_edited(store, settings, draft_id, agent, text, seen)
        case Action.DISMISS:
            dismiss(store, settings, draft_id, agent)
        case Action.CLAIM:
            claim(store, settings, draft_id, agent)
        case Action.NAME_POST:
            name_post(store, settings, draft_id, agent, text)
        case Action.HAND_BACK:
            hand_back(store, draft_id, agent)
