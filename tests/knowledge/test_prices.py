from datetime import timedelta

import pytest

from knowledge.history import add_messages
from knowledge.lookup import Knowledge
from knowledge.records import NoFact, Policy, Question, Reason, Topic
from qa_model import prompts
from qa_model.records import NO_ANSWER
from tests.history import ACCOUNT, FERNWOOD, NOW, messages

ASKED = "how much is the heron stool"


def priced(days, price, name="Heron stool"):
    return days, f"how much is the {name.lower()}", f"The {name} is {price}."


def test_the_latest_statement_wins_against_many(brand):
    ask = brand(priced(90, "£45"), priced(70, "£45"), priced(50, "£45"), (5, ASKED, "It's £52."))
    assert ask(product="heron stool") == "£52"
    assert ask.finding.evidence[0].passage.reply == "It's £52."


def test_nothing_is_known_before_it_was_said(brand):
    ask = brand(priced(90, "£45"), priced(5, "£52"))
    assert ask(product="heron stool", now=NOW - timedelta(days=30)) == "£45"
    assert ask(product="heron stool", now=NOW - timedelta(days=99)) == Reason.NEVER_STATED


def test_close_statements_that_disagree_are_a_conflict_with_a_draft(brand):
    ask = brand(priced(9, "£45"), (5, ASKED, "It's £52. Shop now!"))
    assert ask(product="heron stool") == Reason.CONFLICT
    assert ask.finding.draft.value.text == "£52"


def test_a_size_is_not_the_only_one_because_the_reader_stopped_at_it(store, reader):
    class Stopping:
        version, is_word = "stopping", reader.is_word

        def read(self, pairs):
            rows = zip(pairs, reader.read(pairs), strict=True)
            return [NO_ANSWER if "after" in q or "£75" in q else r for (q, _), r in rows]

    reply = "The Stoat rug is £40 for the 90cm and £75 for the 150cm."
    add_messages(store, messages([(5, "how much is the stoat rug", reply)]))
    look_up = Knowledge(store, Stopping(), Policy()).look_up
    assert look_up(ACCOUNT, Question(Topic.PRICE, "stoat rug"), NOW).reason == Reason.UNCLEAR
    assert look_up(ACCOUNT, Question(Topic.PRICE, "stoat rug", "90cm"), NOW).value.text == "£40"


def test_a_compound_may_be_written_as_two_words(brand):
    assert brand(priced(5, "£30", "Heron footstool"))(product="heron foot stool") == "£30"


def test_a_reply_whose_price_was_not_found_still_keeps_the_old_one_back(store, reader):
    class Overlooking:
        version, is_word = "overlooking", reader.is_word

        def read(self, pairs):
            missed = [q == prompts.FIRST_PRICE and "£52" in context for q, context in pairs]
            return [NO_ANSWER if m else r for m, r in zip(missed, reader.read(pairs), strict=True)]

    later = (5, ASKED, "Thanks for asking! The Heron stool is £52.")
    add_messages(store, messages([priced(60, "£45"), later]))
    question = Question(Topic.PRICE, "heron stool")
    found = Knowledge(store, Overlooking(), Policy()).look_up(ACCOUNT, question, NOW)
    assert found.reason == Reason.UNCLEAR


def test_a_product_is_not_called_by_another_sizes_name(brand):
    ask = brand(priced(20, "£45"), priced(10, "£20", "Heron stool Mini"))
    assert ask(product="heron stool") == "£45"
    assert ask.finding.subject == "Heron stool"


def test_a_sign_of_change_settles_it(brand):
    ask = brand(priced(9, "£45"), (5, ASKED, "It went up from £45 to £52."))
    assert ask(product="heron stool") == "£52"


@pytest.mark.parametrize(("days", "reason"), [(181, Reason.STALE), (None, Reason.UNDATED)])
def test_an_old_or_undated_statement_is_only_a_draft(brand, days, reason):
    ask = brand(priced(days, "£45"))
    assert ask(product="heron stool") == reason
    assert ask.finding.draft.value.text == "£45"


def test_an_offer_holds_until_its_end_and_then_the_regular_price_returns(brand):
    ask = brand(priced(60, "£45"), (1, ASKED, "It's on sale for £30 until Sunday."))
    assert ask(product="heron stool", now=NOW + timedelta(days=4)) == "£30"
    assert ask(product="heron stool", now=NOW + timedelta(days=5)) == "£45"


def test_an_ended_offer_alone_is_no_price(brand):
    assert brand((9, ASKED, "It's £30 today only!"))(product="heron stool") == Reason.OFFER_ENDED


@pytest.mark.parametrize(
    "exchange",
    [
        ("my heron stool arrived broken", "So sorry! We've refunded £45 to your card."),
        ("is the heron stool £45?", "Let me check and get back to you."),
        (ASKED, "Have a look at https://fernwood.example/heron"),
        (ASKED, "Just for you, I can do £20 with code PIA-SORRY20."),
    ],
)
def test_what_is_not_the_brands_public_price_is_no_fact(brand, exchange):
    assert isinstance(brand((5, *exchange))(product="heron stool"), Reason)


def test_a_misspelling_is_forgiven_and_another_product_is_not(brand):
    ask = brand(priced(40, "£45"), priced(5, "£80", "Heron Pro stool"))
    assert ask(product="herron stool") == "£45"
    assert ask(product="heron pro stool") == "£80"
    assert ask(product="heron stool max") == Reason.LONGER_NAME
    assert ask(product="heron table") == Reason.NEVER_STATED


def test_a_real_word_is_no_misspelling_and_an_accessory_is_not_the_thing(brand):
    ask = brand(priced(9, "£300", "Table"), priced(8, "£12", "Candle Holder"))
    assert ask(product="table") == "£300"
    assert ask(product="tablet") == ask(product="candle") == Reason.NEVER_STATED


def test_a_variant_that_once_reached_the_regular_price_stays_apart(brand):
    large = "large Heron stool"
    ask = brand(
        priced(170, "£45"), priced(140, "£30", large), priced(90, "£45", large), priced(9, "£60")
    )
    assert ask(product="heron stool", variant="large") == "£45"


def test_a_price_beside_a_code_keeps_the_old_one_from_being_sent(brand):
    ask = brand(priced(60, "£45"), (5, ASKED, "The Heron stool is £52. Use code WELCOME10 too."))
    assert ask(product="heron stool") == Reason.UNCLEAR


def test_part_of_a_name_is_enough_only_when_one_product_has_it(brand):
    ask = brand(priced(40, "£45"), priced(30, "£60", "Plover stool"))
    assert ask(product="plover") == "£60"
    assert ask(product="stool") == Reason.AMBIGUOUS
    assert ask.finding.options == ("Heron stool", "Plover stool")


def test_variants(brand):
    ask = brand(*FERNWOOD)
    assert ask(product="heron stool") == "£52"
    assert ask(product="heron stool", variant="large") == "£70"
    assert ask(product="heron stool", variant="mini") == Reason.UNKNOWN_VARIANT
    assert ask(product="linnet lamp", variant="small") == "£30"
    assert ask(product="linnet lamp") == Reason.AMBIGUOUS


def test_a_price_keeps_its_condition(brand):
    ask = brand((5, "how much is the seed club", "The Seed Club is £12 a month."))
    assert (ask(product="seed club"), ask.finding.condition) == ("£12", "a month")


def test_another_accounts_price_is_not_used(brand, store):
    add_messages(store, messages([priced(5, "$60")], account="fernwood_us"))
    ask = brand(priced(5, "£16", "Slow Burn candle"))
    assert ask(product="heron stool") == Reason.NEVER_STATED
    assert ask(product="slow burn candle", currency="USD") == Reason.OTHER_MARKET


class Declines:
    version = "declines"

    def read(self, pairs):
        return [NO_ANSWER] * len(pairs)

    def is_word(self, word):
        return True


@pytest.mark.parametrize(
    "question",
    [
        Question(Topic.PRICE, product="heron stool"),
        Question(Topic.SHIPS_TO, place="canada"),
        Question(Topic.SHIPPING_COST),
        Question(Topic.SHIPPING_TIME, place="canada"),
        Question(Topic.FREE_SHIPPING),
        Question(Topic.STOCKIST, stockist="heals"),
    ],
    ids=lambda question: question.topic,
)
def test_with_a_reader_that_declines_history_yields_no_fact(store, reader, question):
    add_messages(store, messages([*FERNWOOD, (3, "free delivery?", "It's free over £60.")]))
    assert not isinstance(
        Knowledge(store, reader, Policy()).look_up(ACCOUNT, question, NOW), NoFact
    )
    declined = Knowledge(store, Declines(), Policy()).look_up(ACCOUNT, question, NOW)
    assert declined == NoFact(Reason.NEVER_STATED)


def test_a_passage_is_read_once(store, reader):
    class Counting:
        version, is_word, pairs = reader.version, reader.is_word, 0

        def read(self, pairs):
            Counting.pairs += len(pairs)
            return reader.read(pairs)

    add_messages(store, messages(FERNWOOD))
    question = Question(Topic.PRICE, product="heron stool")
    first = Knowledge(store, Counting(), Policy()).look_up(ACCOUNT, question, NOW)
    read_at_first = Counting.pairs
    assert Knowledge(store, Counting(), Policy()).look_up(ACCOUNT, question, NOW) == first
    assert Counting.pairs == read_at_first > 0


@pytest.mark.parametrize(
    "reply",
    [
        "The Heron stool went up to £52 at the end of May.",
        "It's not a sale. We have cut the Heron stool to £38 permanently.",
    ],
)
def test_a_lasting_change_is_no_offer_and_the_old_price_never_returns(brand, reply):
    assert brand(priced(90, "£45"), (20, ASKED, reply))(product="heron stool") in reply


def test_a_live_offer_is_answered_though_its_reply_names_the_regular_price(brand):
    ask = brand((1, ASKED, "The Heron stool is on offer at £39 until 30 June, normally £52."))
    assert ask(product="heron stool") == "£39"
    assert ask(product="heron stool", now=NOW + timedelta(days=20)) == "£52"


def test_two_sizes_in_one_reply_are_one_product(brand):
    ask = brand((5, "linnet lamp price?", "The Linnet lamp is £48 and the Linnet Mini is £22."))
    assert ask(product="linnet lamp") == "£48"
    assert ask(product="linnet lamp", variant="mini") == "£22"
    assert "Mini" in ask.finding.subject


def test_a_reply_to_the_full_name_under_a_shorter_one_holds_the_old_price_back(brand):
    asked = "how much is the wren oil kit"
    ask = brand((9, asked, "The Wren Oil kit is £14."), (4, asked, "Wren Oil is £17."))
    assert isinstance(ask(product="wren oil kit"), Reason)


def test_a_price_for_one_customer_alone_is_no_fact(brand):
    ask = brand((5, "our school needs a heron stool", "For you alone the Heron stool is £20."))
    assert ask(product="heron stool") == Reason.NEVER_STATED


def test_a_price_is_not_sent_before_the_day_that_it_was_announced_for(brand):
    ask = brand(priced(60, "£45"), (2, ASKED, "The Heron stool is £49 from 1 July."))
    assert ask(product="heron stool") == Reason.UNCLEAR


def test_a_new_price_beside_a_private_matter_holds_the_old_one_back(brand):
    later = "The Heron stool has gone up to £49. Each is a one-off!"
    assert brand(priced(60, "£45"), (2, ASKED, later))(product="heron stool") == Reason.UNCLEAR


def test_the_later_sizes_in_one_reply_have_their_own_prices(brand):
    reply = "The Stoat rug in size S costs £40. Otherwise M is £55 and L is £70."
    ask = brand((5, "stoat rug, size S please?", reply), priced(4, "£45"))
    prices = [ask(product="stoat rug", variant=size) for size in ("M", "large")]
    assert prices == ["£55", "£70"]


def test_a_pair_does_not_get_the_price_of_a_single_one(brand):
    ask = brand((5, "how much is the wren bookend", "The Wren bookend is £9 for a single."))
    assert ask(product="pair of wren bookends") == Reason.UNKNOWN_VARIANT
