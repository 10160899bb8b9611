import pytest

from knowledge.history import add_messages
from knowledge.lookup import Knowledge
from knowledge.records import Fact, Policy, Question, Topic
from tests.history import ACCOUNT, NOW, messages


@pytest.fixture
def brand(store, reader):
    """Takes a history, and returns a function that gives a fact's value or the reason for none."""

    def with_history(*exchanges):
        add_messages(store, messages(exchanges))

        def ask(topic=Topic.PRICE, *, now=NOW, **subject):
            knowledge = Knowledge(store, reader, Policy())
            ask.finding = found = knowledge.look_up(ACCOUNT, Question(topic, **subject), now)
            return (
                getattr(found.value, "text", found.value)
                if isinstance(found, Fact)
                else found.reason
            )

        return ask

    return with_history
