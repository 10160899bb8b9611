"""The custom actions that Rasa's rules call."""

import logging
import traceback
from collections.abc import Callable
from datetime import datetime
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from bot.dialogue.routing.answering import Ask, answer
from bot.dialogue.routing.combining import REPORT
from bot.dialogue.routing.orders import FindOrder, answer_order
from bot.dialogue.understanding.hearing import hear
from bot.sidecar.process import Act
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

    def run(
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
        heard = given.get("heard") or hear(
            self._knowledge.listener, message["text"], last.label if last else None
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

    def run(
        self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any
    ) -> list[dict[str, Any]]:
        given = tracker.latest_message["metadata"]
        find = self._finder(given["account"], datetime.fromisoformat(given["now"]))
        slots, report = answer_order(
            find, tracker.slots, given["asker"], self._phrasebook(given["account"])
        )
        dispatcher.utter_message(json_message=REPORT.dump_python(report, mode="json"))
        return [SlotSet(name, value) for name, value in slots.items()]


def acting(*actions: LookUp | LookUpOrder) -> Act:
    """Runs one of them as rasa-sdk's server would, but in the calling thread."""
    named = {each.name(): each for each in actions}

    def act(call: dict[str, Any]) -> dict[str, Any]:
        said, tracker = CollectingDispatcher(), Tracker.from_dict(call["tracker"])
        try:
            events = named[call["next_action"]].run(said, tracker, call.get("domain"))
        except Exception as error:
            # Only the kind and the place: the exception's message may quote the customer.
            place = traceback.extract_tb(error.__traceback__)[-1]
            logger.error("The look-up raised %s in %s", type(error).__name__, place.name)
            return {"error": type(error).__name__}
        return {"events": events, "responses": said.messages}

    return act
