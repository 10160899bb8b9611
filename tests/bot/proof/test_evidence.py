from random import Random

import pytest

from benchmarks.autonomy import verdicts_until_change
from bot.proof.autonomy.evidence import Record, is_proven, still_needed, upper_bound, with_verdict


def test_at_most_one_in_twenty_topics_at_the_limit_is_ever_promoted():
    random = Random(1)
    runs = [verdicts_until_change(Record(), 0.05, 0.05, 500, random) for _ in range(1000)]
    assert 0 < sum(each <= 500 for each in runs) <= 50


@pytest.mark.parametrize(("limit", "fixed_test"), [(0.05, 59), (0.01, 299)])
def test_a_faultless_topic_takes_a_little_longer_than_one_exact_test(limit, fixed_test):
    needed = still_needed(Record(), limit)
    assert fixed_test <= needed < 1.2 * fixed_test
    assert upper_bound(Record(needed)) <= limit < upper_bound(Record(needed - 1))


def test_a_long_clean_record_forgives_one_error_and_not_a_run_of_them():
    record = with_verdict(Record(100_000), 0.05, is_right=False)
    assert is_proven(record, 0.05)
    assert with_verdict(record, 0.05, is_right=False) == Record()
