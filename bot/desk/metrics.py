"""The counters behind /metrics."""

from prometheus_client import CollectorRegistry, Counter

REGISTRY = CollectorRegistry()


def _counter(name: str, meaning: str, label: str) -> Counter:
    return Counter(name, meaning, [label], namespace="dmdesk", registry=REGISTRY)


WEBHOOKS = _counter("webhooks", "Webhook deliveries.", "result")
EVENTS = _counter("events", "Events stored, duplicates left out.", "kind")
TURNS = _counter("turns", "Customer messages decided.", "decision")
SENDS = _counter("sends", "Attempts to send a message.", "outcome")
FAILURES = _counter("failures", "Errors that were logged and survived.", "part")
