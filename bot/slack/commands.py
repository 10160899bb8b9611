"""`/dmdesk pause`, `resume` and `status`, which also work as `@dmdesk pause` and so on."""

from dataclasses import dataclass
from datetime import UTC, datetime

from slack_bolt import Ack, App
from slack_sdk import WebClient
from sqlalchemy.orm import Session

from bot.desk.cards.life import Refused
from bot.desk.delivery.pauses import pause_all, resume_all
from bot.desk.kinds import EventKind
from bot.desk.tables import EventRow
from bot.home.settings import Settings
from bot.proof.status import describe_status
from bot.slack.agents import Members, all_channels
from bot.slack.blocks import escape
from bot.slack.buttons import Payload
from bot.slack.markup import plain_text
from bot.slack.timely import in_time
from knowledge.store.database import Store, add_if_new

COMMAND = "/dmdesk"
WORDS = ("pause", "resume", "status")
HELP = f"Say `{COMMAND} pause` to stop all automatic replies, or `resume`, or `status`."
# Slack gives a slash command to the app that was installed last, which may be another brand's.
NOT_HERE = (
    "Nothing was done. This reached the dmdesk of {names}. Say it in the channel that its cards go "
    "to. For another brand, mention that brand's own app, as in `@dmdesk pause`."
)


@dataclass(frozen=True)
class _Request:
    """`event_id` is the same for each delivery of an event, and None for a slash command."""

    word: str
    user_id: str
    user_name: str
    channel: str
    event_id: str | None = None
    asked_at: datetime | None = None


@dataclass(frozen=True)
class Commands:
    store: Store
    settings: Settings
    client: WebClient
    members: Members

    def register(self, app: App) -> None:
        app.command(COMMAND)(self._on_command)
        app.event("app_mention")(self._on_mention)
        app.event("message")(lambda: None)  # talk in a thread stays in Slack

    def _on_command(self, ack: Ack, body: Payload) -> None:
        word, user = body.get("text", "").strip().lower(), body["user_id"]
        request = _Request(word, user, body.get("user_name") or user, body["channel_id"])
        if request.channel not in all_channels(self.settings):
            names = ", ".join(dict.fromkeys(each.name for each in self.settings.brand.accounts))
            ack(escape(NOT_HERE.format(names=names)))
        else:
            answer = in_time(lambda: self._obey(request), lambda late: self._tell(request, late))
            ack(answer or "One moment: the database is busy.")

    def _on_mention(self, body: Payload) -> None:
        event = body["event"]
        word, user, channel = (
            plain_text(event["text"]).strip().lower(),
            event["user"],
            event["channel"],
        )
        asked_at = datetime.fromtimestamp(float(event["ts"]), UTC)
        request = _Request(word, user, user, channel, body["event_id"], asked_at)
        thread = event.get("thread_ts")
        in_time(lambda: self._tell(request, self._obey(request), thread), lambda _: None)

    def _tell(self, request: _Request, answer: str, thread: str | None = None) -> None:
        if answer:
            self.client.chat_postEphemeral(
                channel=request.channel, user=request.user_id, text=answer, thread_ts=thread
            )

    def _obey(self, request: _Request) -> str:
        """The answer, which is empty for an event that was handled before."""
        if request.word not in WORDS:
            return HELP
        try:
            self.members.require_agent(request.user_id)
        except Refused as refusal:
            return escape(str(refusal))
        if not (self.settings.brand.slack.agents or request.channel in all_channels(self.settings)):
            return "Say this in the channel that the cards go to."
        with self.store.write() as session:
            if request.event_id and not self._is_new(session, request.event_id):
                return ""
            if request.word == "pause":
                pause_all(session, request.user_name)
            elif request.word == "resume":
                resume_all(session, request.user_name, request.asked_at)
        return escape("\n".join(describe_status(self.store, self.settings)))

    def _is_new(self, session: Session, event_id: str) -> bool:
        """A retry may be the only delivery, so its number says nothing."""
        times = dict.fromkeys(("occurred_at", "received_at"), self.settings.now())
        blank = {"kind": EventKind.SLACK, "account_id": "", "text": "", "pending": False}
        return add_if_new(session, EventRow, key=f"slack {event_id}", **blank, **times)
