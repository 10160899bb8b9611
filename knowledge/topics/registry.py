"""Every topic: any module in this package that has a `TOPIC`."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from knowledge import topics
from knowledge.statements.values.types import Value
from knowledge.topics.topic import Topic


@cache
def all_topics() -> Mapping[str, Topic]:
    """By name, in order."""
    found = walk_packages(topics.__path__, f"{topics.__name__}.")
    own = filter(None, (getattr(import_module(each.name), "TOPIC", None) for each in found))
    return {topic.name: topic for topic in sorted(own, key=lambda topic: topic.order)}


def topic_named(name: str) -> Topic:
    if name not in all_topics():
        raise LookupError(f"There is no topic {name!r}. There are: {', '.join(all_topics())}.")
    return all_topics()[name]


def parse_value(topic: str, text: str) -> Value | None:
    """The value that all of `text` is, if it is one of the topic's type."""
    return topic_named(topic).values.parse(text)
