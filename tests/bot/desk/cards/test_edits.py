from dataclasses import replace

import pytest

from bot.desk.cards.edits import disputes, is_upheld
from bot.dialogue.turn import Claim
from knowledge.topics.findings import Question

DRAFTS = {
    "£52": ("price", "Heron stool is £52."),
    "3-5 days": ("shipping_time", "Standard shipping takes 3-5 days."),
    "free": ("shipping_cost", "Standard shipping is free."),
    "yes": ("ships_to", "Yes, we ship to Peru."),
    "no": ("ships_to", "Sorry, we don't ship to Peru."),
}


def claim(value):
    return Claim(Question(DRAFTS[value][0]), DRAFTS[value][0], "Peru", value)


@pytest.mark.parametrize(
    ("value", "reply", "verdict"),
    [
        ("£52", "Hi Jo! That one's 52.00 GBP, enjoy!", True),
        ("£52", "Heron stool is £52.50.", False),
        ("£52", "Heron stool is £520.", False),
        ("£52", "Heron stool is €52.", False),
        ("£52", "Heron stool is from £52.", False),
        ("£52", "It was £52, and is now £55.", False),
        ("£52", "It's not £52.", False),
        ("£52", "Let me check.", False),
        ("£52", "It's £52, and delivery is £4.", None),
        ("3-5 days", "Allow three to five days!", True),
        ("3-5 days", "Allow 3-5 weeks.", False),
        ("free", "It's free, hooray", True),
        ("free", "It's £4. Feel free to ask more.", False),
        ("yes", "No worries, we sure do! Don’t hesitate to ask.", True),
        ("yes", "We don’t ship to Peru.", False),
        ("yes", "Let me check, we're looking into Peru.", None),
        ("yes", "Good news, we now ship to Peru!", True),
        ("yes", "Sorry, we ship to the UK only.", False),
        ("yes", "We ship to Chile.", None),
        ("yes", "Yes, we ship to Peru, but not to PO boxes.", None),
        ("no", "Yes we ship to Peru! No customs fees either.", None),
        ("£52", "Heron stool was £52, it's now 55.", False),
        ("£52", "It's £52 or 55 in oak.", None),
        ("£52", "It's £52. Order now and get it next day!", None),
        ("3-5 days", "From 3-5 days.", False),
        ("no", "Afraid not, sorry!", True),
        ("no", "No problem, we ship to Peru.", False),
    ],
)
def test_tone_is_no_error_and_a_changed_value_is(value, reply, verdict):
    assert is_upheld([claim(value)], DRAFTS[value][1], reply) is verdict


def test_two_prices_that_may_have_changed_places_are_not_clean():
    claims = [claim("£52"), replace(claim("£52"), value="£80")]
    assert not is_upheld(claims, "Stool is £52. Bench is £80.", "Stool is £80. Bench is £52.")
    assert is_upheld(claims, "Stool is £52. Bench is £80.", "It's £52, and the bench £80!")


def test_a_reply_with_no_value_disputes_nothing():
    assert disputes(claim("£52"), "It's £55") and not disputes(claim("£52"), "One moment!")


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        ("It's £4, only on the mainland!", True),
        ("It's £4 for the whole country.", False),
        ("It's £4.", False),
        ("It's £4, mainland only, unless it is furniture.", False),
    ],
)
def test_a_corrected_condition_is_an_error(reply, verdict):
    claim = Claim(Question("shipping_cost"), "shipping_cost", "home", "£4", "mainland only")
    assert is_upheld([claim], "Standard shipping is £4 (mainland only).", reply) is verdict
