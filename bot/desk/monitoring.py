"""The measures behind /metrics, and failures in the log."""

import logging
import traceback
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

from bot.home.bundle import OWN_PACKAGES

logger = logging.getLogger(__name__)

FRAMES_SHOWN = 3
REGISTRY = CollectorRegistry()


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(name, meaning, labels, namespace="dmdesk", registry=REGISTRY)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(name, meaning, labels, namespace="dmdesk", registry=REGISTRY)


def _seconds(name: str, meaning: str) -> Histogram:
    return Histogram(name, meaning, namespace="dmdesk", unit="seconds", registry=REGISTRY)


WEBHOOKS = _counter("webhooks", "Webhook deliveries.", "result")
EVENTS = _counter("events", "Events received, duplicates of stored kinds left out.", "kind")
TURNS = _counter("turns", "Bursts of customer messages decided.", "decision")
SENDS = _counter("sends", "Attempts to send a message.", "outcome")
FAILURES = _counter("failures", "Errors that were logged and survived.", "part")
RESTARTS = _counter("rasa_restarts", "Times that Rasa was started again.")
WEBHOOK_SECONDS = _seconds("webhook", "From a webhook's arrival to its answer.")
TURN_SECONDS = _seconds("turn", "The assistant's time for a burst.")
WAITING = _gauge("waiting", "Work that waits, in the whole database.", "queue")
PAUSED = _gauge("paused", "1 while automatic replies are switched off.")
TROUBLED = _gauge("accounts_in_trouble", "Accounts that Meta does not send for.")
READY = _gauge("ready", "1 while the assistant can answer.")


def log_failure(part: str, error: Exception) -> None:
    """Without its message, which may quote a customer or a token.

    The places are in dmdesk's own code, and the cause tells a deadlock from a lost connection.
    """
    places = [
        f"{Path(frame.f_code.co_filename).name}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] in OWN_PACKAGES
    ]
    kinds = " from ".join(type(each).__name__ for each in (error, error.__cause__) if each)
    where = " > ".join(places[-FRAMES_SHOWN:])
    logger.error("The %s failed: %s at %s", part, kinds, where, extra={"part": part})
    FAILURES.labels(part).inc()
