"""What must hold for any history, with the real store and reader."""

from contextlib import closing
from datetime import timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.home import open_sqlite
from knowledge.history import add_messages
from knowledge.lookup import Knowledge
from knowledge.records import Policy
from knowledge.sheet import price_sheet
from tests.history import ACCOUNT, NOW, messages

WORDINGS = [
    ("how much is the heron stool", "The Heron stool is £45."),
    ("heron stool price?", "The Heron stool is now £52."),
    ("how much is the heron stool", "The Heron stool is £39, today only."),
    ("how much is the large heron stool", "The large Heron stool is £70."),
    ("do you ship to peru", "We do!"),
    ("do you ship to peru", "Sorry, we don't ship to Peru."),
]
HISTORIES = st.lists(
    st.tuples(st.sampled_from([1, 2, 9, 30, 200]), st.sampled_from(WORDINGS)),
    min_size=2,
    max_size=6,
    unique=True,
).map(lambda rows: [(days, *wording) for days, wording in rows])
SEEDED = settings(max_examples=15, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def facts(reader):
    """The sheet after some imports into a new store. Readings are shared, to keep this quick."""
    read_one = cache(lambda pair: reader.read([pair])[0])

    class Remembering:
        version, is_word = reader.version, reader.is_word

        def read(self, pairs):
            return [read_one(pair) for pair in pairs]

    def after(imports, now=NOW):
        with TemporaryDirectory() as home, closing(open_sqlite(Path(home))) as store:
            for batch in imports:
                add_messages(store, batch)
            return price_sheet(Knowledge(store, Remembering(), Policy()), ACCOUNT, now)

    return after


@SEEDED
@given(HISTORIES, st.randoms(use_true_random=False))
def test_the_order_and_repetition_of_imports_change_no_fact(facts, history, random):
    whole = messages(history)
    shuffled = random.sample(whole, len(whole))
    cut = random.randrange(len(whole))
    expected = facts([whole])
    assert expected
    assert facts([shuffled[cut:], shuffled[:cut], shuffled[::2]]) == expected


@SEEDED
@given(HISTORIES, st.sampled_from([1.5, 5, 20, 100]))
def test_no_fact_is_known_before_its_evidence_was_written(facts, history, days):
    then = NOW - timedelta(days=days)
    known = facts([messages(history)], then)
    assert all(said.said_at <= then for line in known for said in line.fact.timeline)
    assert known == facts([messages([row for row in history if row[0] > days])], then)
