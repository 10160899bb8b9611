from datetime import UTC, datetime, timedelta

import pytest

from ingest.cleaning.passages import derive_passages
from ingest.records import Message

START = datetime(2025, 3, 1, tzinfo=UTC)
NAMES = ["Ada", "Bo", "Cyrus", "Dina", "Eli", "Farid"]


def thread(name, *texts, gap=timedelta(minutes=1)):
    """Texts that start with ">" are the brand's."""
    return [
        Message(
            "shop",
            name,
            "shop" if text[0] == ">" else name,
            text[0] == ">",
            text.removeprefix(">"),
            START + index * gap,
        )
        for index, text in enumerate(texts)
    ]


def passages(*threads):
    return derive_passages([message for each in threads for message in each]).passages


def test_bursts_are_joined_on_both_sides():
    (passage,) = passages(thread("a", "hi", "stool price?", ">One moment", ">It's $30"))
    assert (passage.asked, passage.reply) == ("hi. stool price?", "One moment. It's $30")


def test_a_follow_up_keeps_the_turns_before_it_one_a_line():
    first, second = passages(thread("a", "stool price?", ">$30", "and the tall one?", ">$40"))
    assert (first.earlier, second.earlier) == ("", "stool price?\n$30")
    assert second.asked == "and the tall one?"


def test_earlier_turns_alternate_whoever_began_and_however_many_lines_they_had():
    _, second = passages(thread("a", ">New in:\nthe Heron", "how much?", ">$40"))
    asked, reply = second.earlier.split("\n")
    assert (asked, reply.endswith("the Heron")) == ("", True)


def test_only_the_latest_turns_are_kept():
    turns = ["oak?", ">Sold out", "ash?", ">In May", "elm?", ">Two left", "how much?", ">$40"]
    assert passages(thread("a", *turns))[-1].earlier == "ash?\nIn May\nelm?\nTwo left"


def test_a_message_months_later_does_not_answer_an_old_question():
    (passage,) = passages(thread("a", "stool price?", ">Now $5!", gap=timedelta(days=90)))
    assert passage.asked == ""


def test_a_brands_own_greeting_and_sign_off_are_learned_and_stripped():
    answers = ["We do!", "It's $30.", "We do!", "Mainland only.", "We do!", "Sadly not."]
    found = passages(
        *(
            thread(name, "?", f">Ahoy {name}! {answer} Fair winds, J{name[0]}")
            for name, answer in zip(NAMES, answers, strict=True)
        )
    )
    assert [passage.reply for passage in found] == answers


@pytest.mark.parametrize(
    "reply", ["We do! Order away.", "It's $9. Mainland only.", "Sure! Pop in."]
)
def test_a_frequent_answer_is_not_taken_for_a_template(reply):
    found = passages(*(thread(name, "?", f">{reply}") for name in NAMES))
    assert all(passage.reply.startswith(reply.split("!")[0]) for passage in found)


@pytest.mark.parametrize("mark", ["^AB", "-Sam", "*KC", "- Jo"])
def test_agents_marks_and_handles_go(mark):
    (passage,) = passages(thread("a", "@shop hello", f">@40172 It's here. {mark}"))
    assert (passage.asked, passage.reply) == ("hello", "It's here.")


@pytest.mark.parametrize(
    ("asked", "reply", "private"),
    [
        ("where is AB-449120", "AB-449120 left today.", "449120"),
        ("order #77310 pls", "Found it.", "77310"),
        ("send to 9 alder road apt 4", "Done.", "alder"),
        ("it's 41 Cooper's Yard, LS1 4DY", "Done.", "Cooper|4DY"),
        ("ring 0161 496 0200 or (212) 555-0100", "Will do.", "0200|0100"),
        ("mail me at pia.k@mail.example", "Sent.", "pia"),
        ("it broke", "Use code PIA-OOPS15 for a new one.", "OOPS"),
        ("it broke", "So sorry, Thaddeus! A new one is coming.", "Thaddeus"),
        ("my name is Pia Kowal", "Pia, it is on its way.", "Pia|Kowal"),
        ("where is it", "See https://shop.example/track/9931", "9931"),
    ],
)
def test_personal_data_is_removed(asked, reply, private):
    (passage,) = passages(thread("a", asked, f">{reply}"))
    assert [each for each in private.split("|") if each in passage.asked + passage.reply] == []


@pytest.mark.parametrize(
    "reply",
    [
        "The K1000 is $1,299.00, or 1.299.000 Rp.",
        "We ship to France, Germany, Spain.",
        "Sorry, Norway! Not yet.",
        "It takes 3-5 days either way, until 2025-04-30.",
        "Shipping is $9 - UK",
    ],
)
def test_what_only_looks_personal_stays(reply):
    assert passages(thread("a", "?", f">{reply}"))[0].reply == reply


def test_a_customers_name_does_not_cost_a_product_its_own():
    found = passages(
        thread("a", "price?", ">Thanks, Rose! The Rose Candle is $9."),
        thread("b", "rose candle?", ">The Rose Candle is back."),
    )
    assert "The Rose Candle is $9." in found[0].reply


def test_a_name_after_a_greeting_of_several_words_goes():
    threads = [
        thread(n, "open late?", f">Good evening, {n}. Open till {n.lower()}.") for n in NAMES
    ]
    threads.append(thread("x", "stool?", ">Good evening, Dr. Quill. It's $30."))
    assert not any(p.reply.startswith(("Good", "Quill", *NAMES)) for p in passages(*threads))


def test_a_saved_reply_that_is_only_used_for_prices_is_stripped():
    priced = [
        thread(n, "price?", f">Ahoy pal! It's ${i}. See you on deck") for i, n in enumerate(NAMES)
    ]
    others = [thread(f"o{n}", "nice", f">Glad you like it, number {'i' * len(n)}") for n in NAMES]
    assert passages(*priced, *others)[0].reply == "It's $0."


def test_a_habit_of_greeting_by_the_name_alone_and_small_initials_are_stripped():
    names = ["Abe", "Bea", "Cyril", "Dot", "Enid", "Fitz", "Gus", "Hattie"]
    threads = [thread(n, "stool?", f">{n}. The stool is ${at}. /jo") for at, n in enumerate(names)]
    found = passages(*threads, thread("z", "stool?", ">No. It is $9 /mo"))
    expected = {f"The stool is ${at}." for at in range(8)} | {"No. It is $9 /mo"}
    assert {passage.reply for passage in found} == expected
