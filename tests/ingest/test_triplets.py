import pytest

from ingest.records import Passage
from ingest.triplets import Triplet, by_rule, split


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("It's £4.50, tracked.", "It's £4.50"),
        ("3-5 days - often less", "3-5 days"),
        ("✨ $1,299! Enjoy", "$1,299"),
        ("We do", "We do"),
        ("See [link] for that.", None),
        ("💛", None),
    ],
)
def test_the_answer_runs_to_the_first_punctuation(reply, answer):
    span = by_rule(Passage("t", "", "how much?", reply, None)).answer
    assert (span and reply[slice(*span)]) == answer


def test_a_message_with_no_question_mark_gives_no_triplet():
    assert by_rule(Passage("t", "", "love it", "Thanks!", None)) is None


def test_a_thread_stays_on_one_side_as_history_grows_and_repeats_go():
    triplets = [Triplet(f"t{n // 3}", f"q{n}", "c", None, "rule") for n in range(600)]
    sides = split([*triplets, Triplet("other", "Q1", "C", None, "rule")], 0.25)
    threads = {side: {each.thread for each in found} for side, found in sides.items()}
    assert not threads["train"] & threads["dev"]
    assert len(sides["train"]) + len(sides["dev"]) == 600
    assert 30 < len(threads["dev"]) < 70
    assert set(split(triplets[:300], 0.25)["dev"]) < set(sides["dev"])
