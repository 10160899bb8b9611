"""Every value that is sent from history is a reading."""

import pytest

from knowledge.facts.settle import Policy
from knowledge.history.lookup import Knowledge
from knowledge.history.sheets import price_sheet
from knowledge.topics.findings import Fact, NoFact, Question, Reason
from knowledge.topics.registry import all_topics
from qa_model.reading.records import NO_ANSWER
from tests.history import ACCOUNT, NOW
from tests.upgrades.inbox import MARKED

SUBJECTS = [
    {},
    {"product": "heron stool"},
    {"product": "linnet lamp", "variant": "small"},
    {"place": "canada"},
    {"place": "brazil"},
    {"stockist": "tansy homeware"},
]


class Declining:
    version = "declining"

    def read(self, pairs):
        return [NO_ANSWER] * len(pairs)


@pytest.mark.parametrize("topic", [name for name, each in all_topics().items() if each.mentions])
def test_with_a_reader_that_always_declines_history_yields_no_fact(brand, store, topic):
    brand.add(*MARKED, (0.5, "any [heron stool|P1] left?", "{In stock|stock P1 yes}!"))
    known = [each for each in SUBJECTS if isinstance(brand.find(topic, **each), Fact)]
    assert known, "The history must state something on every topic"
    knowledge = Knowledge(store, Declining(), Policy())
    for subject in known:
        found = knowledge.look_up(ACCOUNT, Question(topic, **subject), NOW)
        assert isinstance(found, NoFact)
        assert (found.draft, found.past) == (None, None)
        assert found.reason is not Reason.UNREAD
    assert price_sheet(knowledge, ACCOUNT, NOW) == []
