from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.facts.settle import Policy, settle
from knowledge.topics.findings import Fact
from tests.fakes.reader import History, confirmed, is_held, listed, quoted, retired, said
from tests.history import NOW

NAME = "Heron Stool"
quick = settings(max_examples=100, derandomize=True, database=None, deadline=None)

days = st.sampled_from([1, 2, 5, 12, 30, 200])
amounts = st.sampled_from(["£39", "£45", "£52"])
names = st.sampled_from([NAME, "heron stool", "stool"])
flags = st.sampled_from(["", "", "fix", "offer", "old", "future", "personal", "old?0.4", "vague"])
unsure = st.sampled_from(["vague", "personal", "personal?0.4", "old?0.4", "future?0.4", "from?0.5"])
replies = st.builds(quoted, days, names, amounts, flags)
rulings = st.one_of(
    st.builds(rule, days, st.just(NAME), amounts) for rule in (confirmed, listed, retired)
)
histories = st.lists(replies | rulings, max_size=6)


@quick
@given(histories, st.randoms(use_true_random=False))
def test_settling_does_not_depend_on_the_order_of_statements(entries, random):
    statements = History(*entries).statements
    shuffled = random.sample(statements, len(statements))
    assert settle(shuffled, NOW, Policy()) == settle(statements, NOW, Policy())


@quick
@given(st.lists(replies, max_size=6), st.randoms(use_true_random=False))
def test_an_answer_does_not_depend_on_the_order_or_the_number_of_imports(entries, random):
    shuffled = random.sample(entries * 2, 2 * len(entries))
    assert History(*shuffled).price(NAME) == History(*entries).price(NAME)


@quick
@given(
    histories,
    st.lists(st.builds(quoted, days, names, st.just("£48"), unsure), min_size=1, max_size=3),
)
def test_an_unsure_statement_never_becomes_a_fact(entries, doubts):
    assert History(*entries, *doubts).price(NAME) not in ("£48", "from £48")


@quick
@given(histories, days, amounts)
def test_an_unread_amount_can_only_hold_a_value_back(entries, age, amount):
    before = History(*entries)
    after = before.plus(said(age, "[Heron Stool|P1]?", amount)).price(NAME)
    assert is_held(after) or after == before.price(NAME)


@quick
@given(histories)
def test_a_fact_rests_on_sure_statements_of_its_value(entries):
    if isinstance(found := History(*entries).find(product=NAME), Fact):
        assert all(s.sure and s.is_quote and s.value == found.value for s in found.evidence)


@quick
@given(histories, amounts)
def test_a_fresh_confirmation_is_the_answer_under_every_name(entries, amount):
    history = History(*entries, confirmed(0, NAME, amount))
    assert history.price(NAME) == history.price("herron stool") == history.price("stool") == amount


@quick
@given(histories, st.builds(quoted, days, st.just("Dunlin Lamp"), amounts, flags))
def test_another_products_price_changes_nothing(entries, other):
    assert History(*entries, other).price(NAME) == History(*entries).price(NAME)


@quick
@given(st.lists(replies, max_size=6))
def test_undated_history_is_never_sent(entries):
    assert is_held(History(*(replace(each, said_at=None) for each in entries)).price(NAME))


@quick
@given(histories)
def test_the_sheet_says_what_the_bot_says(entries):
    history = History(*entries)
    assert all(history.price(subject) == value for subject, value in history.sheet())
