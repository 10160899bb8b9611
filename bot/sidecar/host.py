"""The sidecar's program. It runs in Rasa's environment, on Python 3.10, and imports none of ours.

It takes one JSON request a line on standard input and answers on standard output, so it listens on
no port and ends when the app does. Each turn brings its own slots. One that needs an action pauses
and answers with the call, so other turns go on while the app runs that.
"""

import asyncio
import gc
import importlib
import json
import logging
import os
import sys
from contextvars import ContextVar
from graphlib import TopologicalSorter
from typing import Any

Json = dict[str, Any]
TURN: ContextVar["Turn"] = ContextVar("turn")


class Runner:
    """Runs Rasa's graph in an order that is worked out once. Dask took longer than its nodes."""

    def __init__(self, dask: Any) -> None:
        self._schema, self._nodes = dask._graph_schema, dask._instantiated_nodes
        self._orders: dict[str, list[str]] = {}

    def run(self, inputs: Json, targets: list[str]) -> Json:
        (target,), results = targets, dict(inputs)
        if target not in self._orders:
            needed = self._schema.minimal_graph_schema(targets).nodes
            order = TopologicalSorter({name: n.needs.values() for name, n in needed.items()})
            self._orders[target] = [name for name in order.static_order() if name in needed]
        for name in self._orders[target]:
            needs = self._schema.nodes[name].needs.values()
            _, results[name] = self._nodes[name](*((each, results[each]) for each in needs))
        return results


class Turn:
    """`outgoing` gets each action's call and then the move, and `incoming` each call's result."""

    def __init__(self, processor: Any, request: Json) -> None:
        self.incoming: asyncio.Queue[Json] = asyncio.Queue()
        self.outgoing: asyncio.Queue[Json] = asyncio.Queue()
        self._task = asyncio.create_task(self._run(processor, request))

    async def _run(self, processor: Any, request: Json) -> None:
        TURN.set(self)
        try:
            self.outgoing.put_nowait(await take_turn(processor, request))
        except Exception as error:
            self.outgoing.put_nowait({"error": type(error).__name__})


async def call_action(json: Json, **_: object) -> Json:
    """In place of the HTTP request to an action server."""
    turn = TURN.get()
    turn.outgoing.put_nowait({"call": json | {"tracker": json["tracker"] | {"events": []}}})
    if "error" in (result := await turn.incoming.get()):
        raise RuntimeError("The action failed.")
    return result


def classify(processor: Any, texts: list[str]) -> Json:
    from rasa.core.channels.channel import UserMessage
    from rasa.engine.constants import PLACEHOLDER_MESSAGE, PLACEHOLDER_TRACKER

    inputs = {PLACEHOLDER_MESSAGE: [*map(UserMessage, texts)], PLACEHOLDER_TRACKER: None}
    target = processor.model_metadata.nlu_target
    parsed = processor.graph_runner.run(inputs, [target])[target]
    rankings = [
        {
            i["name"]: i["confidence"]
            for i in each.get("intent_ranking")
            if i["name"] != "nlu_fallback"
        }
        for each in parsed
    ]
    return {"rankings": rankings}


async def take_turn(processor: Any, request: Json) -> Json:
    from rasa.core.channels.channel import CollectingOutputChannel, UserMessage
    from rasa.shared.core.events import ActionExecuted, BotUttered, SlotSet
    from rasa.shared.core.trackers import DialogueStateTracker

    tracker = DialogueStateTracker("customer", processor.domain.slots)
    tracker.update(ActionExecuted("action_listen"))
    for name, value in request["slots"].items():
        if name in tracker.slots:
            tracker.update(SlotSet(name, value))
    parsed = {"text": "", "intent": {"name": request["intent"], "confidence": 1.0}, "entities": []}
    channel = CollectingOutputChannel()
    await processor._handle_message_with_tracker(UserMessage("", parse_data=parsed), tracker)
    await processor.run_action_extract_slots(channel, tracker)
    await processor._run_prediction_loop(channel, tracker)

    said = [event for event in tracker.events if isinstance(event, BotUttered)]
    last = said[-1] if said else BotUttered()
    return {
        "intent": tracker.latest_message.intent["name"],
        "response": last.metadata.get("utter_action"),
        "text": last.text,
        "report": next((e.data["custom"] for e in said if e.data.get("custom")), None),
        "slots": tracker.current_slot_values(),
    }


def remember_predictions(processor: Any) -> None:
    """Outside a form, Rasa's policies see only a turn's states, of which there are few."""
    predict, known = processor._predict_next_with_tracker, {}

    def remembered(tracker: Any) -> Any:
        if tracker.active_loop or tracker.followup_action:
            return predict(tracker)
        if (states := repr(tracker.past_states(processor.domain))) not in known:
            known[states] = predict(tracker)
        return known[states]

    processor._predict_next_with_tracker = remembered


def load_processor() -> Any:
    # As it loads it searches every module for each NumPy function, so it goes before TensorFlow.
    importlib.import_module("skops.io")
    from rasa.core.actions.action import RemoteAction
    from rasa.core.agent import Agent
    from rasa.utils.endpoints import EndpointConfig
    from rasa.utils.log_utils import configure_structlog

    configure_structlog(logging.ERROR)
    # Checking the JSON schema itself would be most of each turn, and the action is our own.
    RemoteAction._validate_action_result = lambda *_: True
    endpoint = EndpointConfig(enable_selective_domain=True)
    endpoint.request = call_action
    model = json.loads(sys.stdin.readline())["model"]
    processor = Agent.load(model, action_endpoint=endpoint).processor
    processor.graph_runner = Runner(processor.graph_runner)
    remember_predictions(processor)
    return processor


async def answer(processor: Any, turns: dict[int, Turn], request: Json) -> Json:
    if "texts" in request:
        return classify(processor, request["texts"])
    if "slots" in request:
        turn = Turn(processor, request)
    else:
        (turn := turns.pop(request["turn"])).incoming.put_nowait(request["result"])
    if "call" in (reply := await turn.outgoing.get()):
        turns[request["turn"]] = turn
    return reply


async def main() -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever Rasa prints must stay out of the replies
    gc.disable()  # what is loaded stays, so the collector need never look at it
    processor, paused = load_processor(), dict[int, Turn]()
    gc.freeze()
    gc.enable()
    # From here on Rasa's logs could quote customers, so they go nowhere.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    print("{}", file=replies, flush=True)
    for line in sys.stdin:
        try:
            reply = await answer(processor, paused, json.loads(line))
        except Exception as error:
            reply = {"error": type(error).__name__}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(main())
