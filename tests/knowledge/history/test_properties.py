"""What must hold for any history in a real store."""

from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.home.database import open_sqlite
from knowledge.history.adding import add_messages
from tests.fakes.reader import ago
from tests.knowledge.history.brands import Brand

STOOL, PERU = "how much is the [heron stool|P1]", "do you ship to [peru|L:Peru]"
WORDINGS = [
    (STOOL, "The [Heron stool|P1] is {£45|price P1}."),
    ("[heron stool|P1] price?", "The [Heron stool|P1] is now {£52|price P1}."),
    (STOOL, "The [Heron stool|P1] is {£39|price P1 offer}, [today only|T]."),
    (STOOL, "The [large|P1.a] [Heron stool|P1] is {£70|price P1.a}."),
    (PERU, "{We do|ships_to L:Peru yes}!"),
    (PERU, "Sorry, we {don't|ships_to L:Peru no} ship to [Peru|L:Peru]."),
]
HISTORIES = st.lists(
    st.tuples(st.sampled_from([1, 2, 9, 30, 200]), st.sampled_from(WORDINGS)),
    min_size=2,
    max_size=6,
    unique=True,
).map(lambda rows: [(days, *wording) for days, wording in rows])
SEEDED = settings(max_examples=15, derandomize=True, deadline=None, database=None)


@contextmanager
def new_brand(*exchanges):
    with TemporaryDirectory() as home, closing(open_sqlite(Path(home))) as store:
        brand = Brand(store)
        brand.add(*exchanges)
        yield brand


@SEEDED
@given(HISTORIES, st.randoms(use_true_random=False))
def test_the_order_and_repetition_of_imports_and_readings_change_no_fact(history, random):
    with new_brand(*history) as at_once, new_brand() as in_parts:
        whole = in_parts.messages(*history)
        shuffled, cut = random.sample(whole, len(whole)), random.randrange(len(whole))
        for batch in (shuffled[cut:], shuffled[:cut], shuffled[::2]):
            add_messages(in_parts.store, batch)
            in_parts.sheet()
        assert in_parts.sheet() == at_once.sheet() != []


@SEEDED
@given(HISTORIES, st.sampled_from([1.5, 5, 20, 100]))
def test_no_fact_is_known_before_its_evidence_was_written(history, days):
    earlier = (row for row in history if row[0] > days)
    with new_brand(*history) as today, new_brand(*earlier) as then:
        known = today.sheet(ago(days))
        assert all(said.said_at <= ago(days) for line in known for said in line.fact.timeline)
        assert known == then.sheet(ago(days))
