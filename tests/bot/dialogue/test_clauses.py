import pytest

from bot.dialogue.clauses import split_clauses
from bot.dialogue.leftovers import unread_words


@pytest.mark.parametrize(
    "clauses",
    [
        ["is it £8.50 in St. Ives?"],
        ["how much is the salt and pepper mill"],
        ["how much is the stool", "and do u ship to peru"],
        ["love it!!", "price?"],
    ],
)
def test_a_message_splits_before_each_question(clauses):
    assert [clause.text for clause in split_clauses(" ".join(clauses))] == clauses


def test_a_products_name_is_kept_whole_and_hidden_from_the_classifiers():
    (clause,) = split_clauses("price of Ouch! What's That", ["Ouch! What's That"])
    assert (clause.text, clause.neutral) == ("price of Ouch! What's That", "price of item")


@pytest.mark.parametrize(
    ("clause", "unread"),
    [
        ("hey how much is the heron pls", ()),
        ("is the heron still £45", ()),
        ("how much is the heron cushion", ("cushion",)),
        ("how much is the heron with engraving", ("engraving",)),
        ("how much for the plover + the heron", ("plover",)),
        ("how much for 3 of the heron", ("3",)),
    ],
)
def test_words_that_the_reader_passed_over(clause, unread):
    assert unread_words(clause, ["heron"], strict=False) == unread
