from datetime import timedelta
from random import Random

import pytest

from knowledge.history import add_messages
from knowledge.retrieval import open_shelf
from knowledge.terms import HAS_MONEY, terms_of
from tests.history import ACCOUNT, NOW, messages

pytestmark = pytest.mark.both_databases

NAMES = ["heron", "otter", "linnet", "wren"]
THINGS = ["stool", "bench", "lamp"]


def test_the_index_finds_what_a_scan_of_every_passage_would(store):
    random = Random(1)
    exchanges = [
        (days, f"the {random.choice(NAMES)} {random.choice(THINGS)}?", f"{reply} {days}.")
        for days in [None, *range(-5, 300)]
        for reply in [random.choice(["That is £", "Shelf number"])]
    ]
    add_messages(store, messages(exchanges) + messages(exchanges[:20], "another"))
    shelf = open_shelf(store, ACCOUNT, NOW)
    scanned = [(passage, terms_of(passage, "GB")) for passage in shelf.everything()]
    for _ in range(30):
        groups = [random.sample(words, random.randint(1, 2)) for words in (NAMES, THINGS)]
        groups = random.sample([*groups, [HAS_MONEY]], random.randint(1, 3))
        limit = random.choice([3, 1000])
        expected = [passage for passage, own in scanned if all(map(own.intersection, groups))]
        assert shelf.newest(*groups, limit=limit) == expected[:limit] != []


def test_a_new_word_is_a_spelling_at_once(store):
    add_messages(store, messages([(3, "the linnet lamp?", "It is £30.")]))
    assert open_shelf(store, ACCOUNT, NOW).spellings("lapwnig") == {"lapwnig"}
    add_messages(store, messages([(2, "the lapwing lamp?", "It is £35.")]))
    assert "lapwing" in open_shelf(store, ACCOUNT, NOW + timedelta(1)).spellings("lapwnig")
