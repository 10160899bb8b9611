"""The sidecar's program. It runs in Rasa's environment, on Python 3.10, and imports none of ours.

It takes one JSON request a line on standard input and answers on standard output, so it listens on
no port and ends when the app does. Nothing is kept between requests: each brings its own slots.
"""

import asyncio
import gc
import importlib
import json
import logging
import os
import sys
from typing import Any


async def parse(agent: Any, request: dict[str, Any]) -> dict[str, Any]:
    ranking = (await agent.parse_message(request["text"]))["intent_ranking"]
    return {each["name"]: each["confidence"] for each in ranking if each["name"] != "nlu_fallback"}


async def take_turn(agent: Any, request: dict[str, Any]) -> dict[str, Any]:
    from rasa.core.channels.channel import UserMessage
    from rasa.core.tracker_store import InMemoryTrackerStore
    from rasa.shared.core.events import BotUttered, SlotSet

    sender = "customer"
    trackers = agent.processor.tracker_store = InMemoryTrackerStore(agent.domain)
    tracker = await agent.processor.fetch_tracker_with_initial_session(sender)
    for name, value in request["slots"].items():
        if name in tracker.slots:
            tracker.update(SlotSet(name, value))
    await trackers.save(tracker)
    parsed = {"text": "", "intent": {"name": request["intent"], "confidence": 1.0}, "entities": []}
    message = UserMessage("", sender_id=sender, parse_data=parsed, metadata=request["metadata"])
    await agent.handle_message(message)
    tracker = await trackers.retrieve(sender)
    trackers.store.clear()
    said = [event for event in tracker.events if isinstance(event, BotUttered)]
    last = said[-1] if said else BotUttered()
    return {
        "intent": tracker.latest_message.intent["name"],
        "response": last.metadata.get("utter_action"),
        "text": last.text,
        "report": next((e.data["custom"] for e in said if e.data.get("custom")), None),
        "slots": tracker.current_slot_values(),
    }


def load_agent() -> Any:
    # As it loads it searches every module for each NumPy function, so it goes before TensorFlow.
    importlib.import_module("skops.io")
    from rasa.core.actions.action import RemoteAction
    from rasa.core.agent import Agent
    from rasa.utils.endpoints import EndpointConfig
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(logging.ERROR)
    # Checking the JSON schema itself would be most of each turn, and the action is our own.
    RemoteAction._validate_action_result = lambda *_: True
    setup = json.loads(sys.stdin.readline())
    return Agent.load(setup["model"], action_endpoint=EndpointConfig(**setup["action_endpoint"]))


async def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever Rasa prints must stay out of the replies
    gc.disable()  # what is loaded stays, so the collector need never look at it
    agent = load_agent()
    gc.freeze()
    gc.enable()
    # From here on Rasa's logs could quote customers, so they go nowhere.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    print("{}", file=replies, flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = await (take_turn if "slots" in request else parse)(agent, request)
        except Exception as error:
            reply = {"error": type(error).__name__}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
