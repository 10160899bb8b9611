"""What the card's buttons and its modals do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from slack_bolt import Ack, App
from slack_sdk import WebClient

from bot.curation.pressing import Press, act
from bot.desk.cards.life import Action, Refused
from bot.desk.cards.views import card_to_edit
from bot.desk.monitoring import log_failure
from bot.dialogue.turn import Assistant
from bot.home.settings import Settings
from bot.slack.agents import Members, channel_of
from bot.slack.blocks import (
    EDIT_VIEW,
    NAMING_VIEW,
    OPEN_CONVERSATION,
    OPEN_POST,
    REPLY_BLOCK,
    REPLY_INPUT,
    SAVE_BLOCK,
    edit_view,
    escape,
    naming_view,
)
from bot.slack.markup import plain_text
from bot.slack.timely import in_time
from knowledge.store.database import Store

Payload = dict[str, Any]


@dataclass(frozen=True)
class Buttons:
    store: Store
    settings: Settings
    client: WebClient
    members: Members
    assistant: Assistant

    def register(self, app: App) -> None:
        # Bolt passes a listener's arguments by their names: `ack` and `body`.
        for action in Action:
            app.action(action.value)(self._on_click)
        for link in (OPEN_POST, OPEN_CONVERSATION):
            app.action(link)(lambda ack: ack())  # Slack opens the link, and reports the click
        for view in (EDIT_VIEW, NAMING_VIEW):
            app.view(view)(self._on_submit)

    def _on_click(self, ack: Ack, body: Payload) -> None:
        def tell(problem: str | None) -> None:
            # A broadcast card can be clicked in the channel or in its thread.
            for place in {None, body.get("container", {}).get("thread_ts")} if problem else ():
                self._whisper(body["channel"]["id"], body, problem or "", place)

        in_time(lambda: tell(_attempt(lambda: self._act(body))), lambda _: None)
        ack()

    def _act(self, body: Payload) -> None:
        button = body["actions"][0]
        number, _, seen = button["value"].partition(":")
        draft_id, agent = int(number), self._agent(body)
        if (action := Action(button["action_id"])) not in (Action.EDIT, Action.NAME_POST):
            act(self.store, self.settings, self.assistant, Press(action, draft_id, agent, seen))
            return
        card = card_to_edit(self.store, self.settings, draft_id, agent)
        is_naming = action is Action.NAME_POST
        view = naming_view(card, card.post) if is_naming and card.post else edit_view(card)
        view["private_metadata"] += f" {body['channel']['id']}"
        self.client.views_open(trigger_id=body["trigger_id"], view=view)

    def _on_submit(self, ack: Ack, body: Payload) -> None:
        """An error in the ack keeps the modal open. A later one gives the agent her words back."""
        view = body["view"]
        about, _, channel = view["private_metadata"].partition(" ")
        number, _, seen = about.partition(":")
        inputs = (view["state"]["values"].get(block, {}) for block in (REPLY_BLOCK, SAVE_BLOCK))
        text, question = (plain_text(e.get(REPLY_INPUT, {}).get("value") or "") for e in inputs)
        action = Action.EDIT if view["callback_id"] == EDIT_VIEW else Action.NAME_POST

        def submit() -> None:
            agent = self._agent(body)
            press = Press(action, int(number), agent, seen, text, question)
            act(self.store, self.settings, self.assistant, press)

        def tell(problem: str | None) -> None:
            if problem:
                place = channel or channel_of(self.settings, None)
                self._whisper(place, body, f"{problem} You wrote:\n{text}")

        if problem := in_time(lambda: _attempt(submit), tell):
            ack(response_action="errors", errors={REPLY_BLOCK: problem})
        else:
            ack()

    def _whisper(self, channel: str, body: Payload, text: str, thread: str | None = None) -> None:
        self.client.chat_postEphemeral(
            channel=channel, user=body["user"]["id"], text=escape(text), thread_ts=thread
        )

    def _agent(self, body: Payload) -> str:
        self.members.require_agent(body["user"]["id"])
        return str(body["user"].get("username") or body["user"]["id"])


def _attempt(action: Callable[[], None]) -> str | None:
    """Run it, and return what to tell the agent if it did not work."""
    try:
        action()
    except Refused as refusal:
        return str(refusal)
    except Exception as error:
        log_failure("Slack listener", error)
        return "That did not work, and nothing was sent. Please try again."
    return None
