import pytest

from bot.desk.cards.life import Action
from tests.fakes.counter import INBOX

pytestmark = pytest.mark.both_databases

APOLOGY = "So sorry about your late parcel! For you the Heron stool is £30."


@pytest.fixture
def discounted(counter):
    """Three wait on one draft, and the first gets a discount that the reader takes for a price."""
    counter.reader.teach(
        "heron stool", APOLOGY.replace("Heron stool is £30", "[Heron stool|P1] is {£30|price P1}")
    )
    first, *_ = [counter.say(customer, "heron stool") for customer in "123"]
    counter.write(first, APOLOGY)
    return counter


def test_until_she_says_for_whom_an_edit_holds_nobody_gets_either_value_automatically(discounted):
    counter, desk = discounted, discounted.desk
    assert [card.draft for card in counter.queue()] == ["Heron stool is £48."] * 2
    assert counter.card("1").change.value == "£30"
    desk.configure(mode="auto", inboxes=(INBOX,))
    assert counter.say("4", "heron stool").draft == "Heron stool is £48."
    assert not any("£" in text for text in desk.meta.texts("4"))
    assert counter.say("5", "wren shelf") is None


def test_for_this_customer_leaves_the_price_and_is_no_error_to_recall(discounted):
    discounted.press(Action.FOR_CUSTOMER, discounted.card("1"))
    discounted.desk.configure(mode="auto", inboxes=(INBOX,))
    discounted.say("4", "heron stool")
    assert discounted.desk.meta.texts("4") == ["Heron stool is £48."]
    assert discounted.correct("Heron stool", "48") == {}


def test_for_everyone_passes_on_the_value_and_none_of_the_words(discounted):
    discounted.press(Action.FOR_EVERYONE, discounted.card("1"))
    assert [card.draft for card in discounted.queue()] == ["Heron stool is £30."] * 2
    assert discounted.card("1").actions == (Action.HAND_BACK,)


def test_a_change_that_was_typed_in_metas_inbox_is_asked_about_too(counter):
    counter.reader.teach("heron stool", "The [Heron stool|P1] is {£40|price P1}.")
    for customer in "12":
        counter.say(customer, "heron stool")
    counter.desk.receive(INBOX.echo("The Heron stool is £40.", "1", at=counter.desk.settings.now()))
    counter.settle()
    assert (counter.price("heron stool"), counter.card("1").change.value) == ("£48", "£40")
    assert counter.correct("Heron stool", "48") == {"1": "waiting"}


def test_stray_words_beside_the_same_value_reach_nobody_else(counter):
    _, reply = counter.reader.teach(
        "heron stool", "The [Heron stool|P1] is {£48|price P1 if} [if you're quick|K]"
    )
    first, _ = (counter.say(customer, "heron stool") for customer in "12")
    counter.write(first, reply)
    assert counter.say("3", "heron stool").draft == counter.card("2").draft == "Heron stool is £48."


def test_a_slip_in_an_edit_or_with_no_draft_is_recalled(counter):
    asked, typed = counter.reader.teach(
        "my parcel was late", "Sorry! The [Wren shelf|P1] is {£72|price P1}."
    )
    counter.write(counter.say("1", "wren shelf"), "Wren shelf is £72.")
    counter.say("3", "wren shelf")
    counter.write(counter.say("2", asked), typed)
    assert (
        counter.card("3").draft == "Wren shelf is £27." and "£72" in counter.card("3").explanation
    )
    assert counter.correct("Wren shelf", "27") == {"1": "waiting", "2": "waiting"}
    assert counter.card("2").draft.endswith("what we told you. Wren shelf is £27.")
    assert not counter.card("1").change and not any(card.change for card in counter.desk.cards())


def test_a_correction_that_is_taken_back_is_withdrawn_or_corrected_in_turn(counter):
    for customer in "12":
        counter.press(Action.SEND, counter.say(customer, "vole hook"))
    assert counter.correct("Vole hook", "27") == {"1": "waiting", "2": "waiting"}
    counter.press(Action.SEND, counter.card("2"))
    assert counter.correct("Vole hook", "25") == counter.told_wrong() == {"2": "waiting"}
    assert counter.card("1").status == "called_off"
    assert [(card.customer_id, card.draft[-4:]) for card in counter.queue()] == [("2", "£25.")]


def test_a_reply_that_is_still_queued_does_not_leave_with_a_corrected_value(counter):
    counter.desk.send_draft(counter.say("1", "vole hook").draft_id)
    assert counter.correct("Vole hook", "27") == {}
    assert counter.desk.send() == []
    counter.press(Action.SEND, counter.card("1"))
    assert counter.desk.send() == ["Vole hook is £27."]


@pytest.mark.parametrize("text", [None, "Wren shelf is £27 😊"])
def test_a_reply_to_the_second_question_leaves_the_first_open(counter, text):
    counter.say("1", "heron stool")
    second = counter.say("1", "wren shelf")
    counter.write(second, text) if text else counter.press(Action.SEND, second)
    [first] = counter.queue()
    counter.press(Action.SEND, first)
    assert counter.desk.send()[1:] == ["Heron stool is £48."] and counter.queue() == []


def test_a_reply_that_gives_both_answers_closes_both(counter):
    counter.say("1", "heron stool")
    counter.write(counter.say("1", "wren shelf"), "The stool is £48 and the shelf £27.")
    assert counter.queue() == [] and not any(card.change for card in counter.desk.cards())


def test_a_card_that_is_claimed_and_handed_back_waits_again(counter):
    counter.press(Action.CLAIM, counter.say("1", "I have a rash"))
    counter.press(Action.HAND_BACK, counter.card("1"))
    [card] = counter.queue()
    assert card.urgent and not card.claimed_by
    counter.write(card, "Please stop using it.", "ben")
    assert counter.queue() == []


def test_corrections_go_despite_a_claim_and_each_shows_what_became_of_it(counter):
    for customer in "123":
        counter.press(Action.SEND, counter.say(customer, "vole hook"))
    counter.press(Action.CLAIM, counter.say("1", "my parcel was late"), "ben")
    counter.correct("Vole hook", "27")
    counter.write(counter.card("1"), "Our mistake, the Vole hook is £27!")
    counter.press(Action.DISMISS, counter.card("2"))
    assert counter.told_wrong() == {"1": "sent", "2": "dismissed", "3": "waiting"}
    assert [(c.customer_id, c.claimed_by) for c in counter.queue()] == [("1", "ben"), ("3", None)]
