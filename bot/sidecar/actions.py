"""The custom actions that Rasa's rules call, and the loopback server through which they do."""

import logging
import secrets
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from threading import Thread
from typing import Any

import uvicorn
from fastapi import FastAPI, HTTPException
from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import ActionExecutor, CollectingDispatcher

from bot.dialogue.conversation import HEARD
from bot.dialogue.routing.answering import Ask, answer
from bot.dialogue.routing.combining import REPORT
from bot.dialogue.routing.orders import FindOrder, answer_order
from bot.dialogue.understanding.hearing import hear
from bot.server.listening import listen
from knowledge.history.lookup import Knowledge
from knowledge.topics.phrasebook import Phrasebook
from knowledge.topics.registry import all_topics

logger = logging.getLogger(__name__)


class LookUp(Action):
    """Looks a question up, and leaves the outcome in the slots for the rules to act on."""

    def __init__(self, knowledge: Knowledge, defaults: Callable[[], dict[str, str]] = dict) -> None:
        """`defaults` gives the account and the time for messages without them, in `rasa shell`."""
        self._knowledge = knowledge
        self._defaults = defaults

    def name(self) -> str:
        return "action_look_up"

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        message = tracker.latest_message
        given = message.get("metadata") or {}
        metadata = self._defaults() | given
        topics = all_topics()
        last = topics.get(tracker.slots.get("topic") or "")
        topic = next((t for t in topics.values() if t.intent == message["intent"]["name"]), last)
        if topic is None:
            return [SlotSet("outcome", "unanswered")]
        heard = (
            HEARD.validate_python(given["heard"])
            if given
            else hear(self._knowledge.listener, message["text"], last.label if last else None)
        )
        now = datetime.fromisoformat(metadata["now"])
        lexicon = self._knowledge.lexicon(metadata["account"], now)
        say = self._knowledge.phrasebook(metadata["account"])
        ask = Ask(metadata["account"], topic, heard, now, given.get("alone", True), lexicon, say)
        slots, report = answer(self._knowledge.look_up, ask, tracker.slots)
        if given:
            dispatcher.utter_message(json_message=REPORT.dump_python(report, mode="json"))
        return [SlotSet(name, value) for name, value in slots.items()]


class LookUpOrder(Action):
    """Asks the shop, once the form has an order's number and email."""

    def __init__(
        self, finder: Callable[[str, datetime], FindOrder], phrasebook: Callable[[str], Phrasebook]
    ) -> None:
        """`finder` is given the account and the time."""
        self._finder, self._phrasebook = finder, phrasebook

    def name(self) -> str:
        return "action_look_up_order"

    async def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        given = tracker.latest_message["metadata"]
        find = self._finder(given["account"], datetime.fromisoformat(given["now"]))
        slots, report = answer_order(
            find, tracker.slots, given["asker"], self._phrasebook(given["account"])
        )
        dispatcher.utter_message(json_message=REPORT.dump_python(report, mode="json"))
        return [SlotSet(name, value) for name, value in slots.items()]


@contextmanager
def serve_actions(*actions: Action) -> Iterator[dict[str, Any]]:
    """Serve them on a free loopback port. Yields Rasa's `action_endpoint` settings."""
    token = secrets.token_urlsafe()
    config = uvicorn.Config(_app(actions, token), log_config=None, access_log=False, lifespan="off")
    server = uvicorn.Server(config)
    with listen("127.0.0.1", 0) as listener:
        thread = Thread(target=server.run, args=([listener],), name="actions", daemon=True)
        thread.start()
        try:
            yield {"url": f"http://127.0.0.1:{listener.getsockname()[1]}/webhook", "token": token}
        finally:
            server.should_exit = True
            thread.join()


def _app(actions: Iterable[Action], expected_token: str) -> FastAPI:
    executor = ActionExecutor()
    for action in actions:
        executor.register_action(action)
    app = FastAPI(openapi_url=None)

    @app.post("/webhook")
    async def call_action(call: dict[str, Any], token: str = "") -> dict[str, Any]:
        if not secrets.compare_digest(token.encode(), expected_token.encode()):
            raise HTTPException(403)
        try:
            result = await executor.run(call)
        except Exception as error:
            # Only the kind and the place: the exception's message may quote the customer.
            place = traceback.extract_tb(error.__traceback__)[-1]
            logger.error("The look-up raised %s in %s", type(error).__name__, place.name)
            raise HTTPException(500) from None
        return result.model_dump() if result else {}

    return app
