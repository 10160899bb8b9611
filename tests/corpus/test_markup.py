import pytest

from corpus.markup import parse_message
from corpus.neutral import neutral


def test_a_customers_message_has_labels_and_mentions_at_their_offsets():
    message = parse_message(
        "C(price,ship_to): 😍 my [throw|~P3]! [big|P2.b] [mugs|P2, P4] to [NZ|L:New Zealand]"
    )
    assert (message.text, message.labels) == ("😍 my throw! big mugs to NZ", ("price", "ship_to"))
    assert [
        (message.text[m.start : m.end], m.kind, m.ids, m.is_aside) for m in message.mentions
    ] == [
        ("throw", "product", ("P3",), True),
        ("big", "variant", ("P2.b",), False),
        ("mugs", "product", ("P2", "P4"), False),
        ("NZ", "place", ("L:New Zealand",), False),
    ]


@pytest.mark.parametrize(
    ("tag", "parts"),
    [
        ("price P1,P2.a offer from", ("price", ("P1", "P2.a"), ("offer", "from"))),
        (
            "ship_cost S:express+L:Sri Lanka if",
            ("ship_cost", ("S:express", "L:Sri Lanka"), ("if",)),
        ),
        ("stockist - no", ("stockist", (), ("no",))),
    ],
)
def test_a_statement_has_a_topic_targets_and_flags(tag, parts):
    message = parse_message(f"B: [it|P1] is {{£5|{tag}}} ok")
    (found,) = message.statements
    assert (message.text[found.start : found.end], message.labels) == ("£5", ())
    assert (found.topic, found.targets, found.flags) == parts


@pytest.mark.parametrize("line", ["", "---", "@P1 Stool", "# Fernwood | GB | GBP", "C: hi", "B: "])
def test_other_lines_are_no_messages(line):
    assert parse_message(line) is None


def test_a_neutral_message_names_no_product_or_place():
    mentions = [(0, 3, "product"), (7, 11, "place"), (12, 19, "service")]
    assert neutral("mug to peru express", mentions, "price") == "after_price item to place express"
