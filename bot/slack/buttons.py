"""What the card's buttons and the Edit modal do."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from slack_bolt import Ack, App
from slack_sdk import WebClient

from bot.desk.actions import act
from bot.desk.cards import Action, card_to_edit
from bot.desk.drafts import Refused, send_edited
from bot.desk.failures import log_failure
from bot.settings import Settings
from bot.slack.agents import require_agent
from bot.slack.blocks import EDIT_VIEW, REPLY_BLOCK, REPLY_INPUT, edit_view, escape
from bot.slack.markup import plain_text
from knowledge.store.database import Store

Payload = dict[str, Any]


@dataclass(frozen=True)
class Buttons:
    store: Store
    settings: Settings
    client: WebClient

    def register(self, app: App) -> None:
        # Bolt passes a listener's arguments by their names: `ack` and `body`.
        for action in Action:
            app.action(action.value)(self._on_click)
        app.view(EDIT_VIEW)(self._on_submit)

    def _on_click(self, ack: Ack, body: Payload) -> None:
        ack()
        if problem := _attempt(lambda: self._act(body)):
            channel, user = body["channel"]["id"], body["user"]["id"]
            thread = body.get("container", {}).get("thread_ts")
            # A broadcast card can be clicked in the channel or in its thread.
            for place in {None, thread}:
                self.client.chat_postEphemeral(
                    channel=channel, user=user, text=escape(problem), thread_ts=place
                )

    def _act(self, body: Payload) -> None:
        button = body["actions"][0]
        number, _, seen = button["value"].partition(":")
        draft_id, agent = int(number), self._agent(body)
        if (action := Action(button["action_id"])) is Action.EDIT:
            view = edit_view(card_to_edit(self.store, self.settings, draft_id, agent))
            self.client.views_open(trigger_id=body["trigger_id"], view=view)
        else:
            act(self.store, self.settings, action, draft_id, agent, seen)

    def _on_submit(self, ack: Ack, body: Payload) -> None:
        """An error in the ack keeps the modal open, with the agent's words in it."""
        view = body["view"]
        number, _, seen = view["private_metadata"].partition(":")
        text = view["state"]["values"][REPLY_BLOCK][REPLY_INPUT].get("value") or ""
        problem = _attempt(
            lambda: send_edited(
                self.store, self.settings, int(number), self._agent(body), plain_text(text), seen
            )
        )
        if problem:
            ack(response_action="errors", errors={REPLY_BLOCK: problem})
        else:
            ack()

    def _agent(self, body: Payload) -> str:
        require_agent(self.settings, body["user"]["id"])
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
