"""Facts and reasons in words. A reply holds the value asked for, its condition and no more."""

import re
from collections.abc import Sequence

from knowledge.records import STANDARD, Fact, NoFact, Origin, Question, Reason, Topic
from knowledge.values import Duration, Money
from knowledge.words import words

MAX_OPTIONS = 8
PLURAL = re.compile(r" [a-z]+[^su'i ]s$")
TOPICS = {
    Topic.PRICE: "Price",
    Topic.SHIPS_TO: "Ships to",
    Topic.SHIPPING_COST: "Shipping cost",
    Topic.SHIPPING_TIME: "Shipping time",
    Topic.FREE_SHIPPING: "Free shipping",
    Topic.STOCKIST: "Stockist",
}
WHY = {
    Origin.REPLY: "The brand's latest reply on this says so.",
    Origin.LIST: "The price list says so.",
    Origin.CONFIRMED: "An agent has confirmed this.",
}
WHY_NOT = {
    Reason.NO_HISTORY: "This account has no history yet. Add it with `dmdesk import`.",
    Reason.NO_SUBJECT: "The message does not say what it is about.",
    Reason.AMBIGUOUS: "More than one product or variant fits the question.",
    Reason.NEVER_STATED: "No past reply answers this.",
    Reason.LONGER_NAME: "Only a shorter name was ever priced, which may be another product.",
    Reason.UNKNOWN_VARIANT: "No past reply prices this size or version.",
    Reason.OTHER_MARKET: "The question is about another country's or currency's price.",
    Reason.PRODUCT_LIMIT: "This product may have shipping limits of its own.",
    Reason.EXCEPTION: "A past reply makes an exception of this place.",
    Reason.UNCLEAR: "The latest reply on this could not be read with confidence.",
    Reason.CONFLICT: "Past replies disagree.",
    Reason.OFFER_ENDED: "Only an offer that has ended was ever quoted.",
    Reason.STALE: "The latest reply on this is too old to send unchecked.",
    Reason.UNDATED: "The history has no dates. Import it with --as-of to use it.",
    Reason.CONTRADICTED: "A later reply contradicts the price list or a confirmed fact.",
    Reason.RETIRED: "An agent has retired this fact.",
}


def word_fact(fact: Fact, confirmed: bool | None = None) -> str:
    """`confirmed` says whether the fact bears out the customer's own figure."""
    value = fact.value
    if isinstance(value, bool):
        return _yes_or_no(fact, value)
    offer = ", on offer at the moment" if fact.evidence[0].offer_ends else ""
    sentence = f"{_statement(fact, value)}{_condition(fact)}{offer}."
    if confirmed is None:
        return sentence[0].upper() + sentence[1:]
    return f"{'Yes' if confirmed else 'No'}, {sentence}"


def word_correction(draft: str) -> str:
    """The question that a yes or a no answered may be days old."""
    statement = re.sub(r"^(?:Sorry|Yes|No), (.)", lambda found: found[1].upper(), draft)
    return f"Sorry, we need to correct what we told you. {statement}"


def word_question_back(question: Question, missing: NoFact) -> str:
    options = missing.options
    if 1 < len(options) <= MAX_OPTIONS:
        return f"Which one do you mean: {_either(options)}?"
    if question.topic is Topic.PRICE:
        return "Which one do you mean?" if question.product else "Which product do you mean?"
    if question.topic is Topic.STOCKIST:
        return "Which shop or town do you have in mind?"
    return "Where would you like it shipped to?"


def describe(question: Question) -> str:
    """A question as it was understood, for an agent."""
    service = question.service if question.service != STANDARD else None
    subject = (question.product, question.variant, service, question.place, question.stockist)
    named = ", ".join(part.strip() for part in subject if part)
    return question.topic.replace("_", " ") + (f": {named}" if named else "")


def _yes_or_no(fact: Fact, yes: bool) -> str:
    if fact.topic is Topic.STOCKIST:
        opening = "Yes, you can find us in" if yes else "Sorry, we're not stocked in"
    else:
        what = f"the {fact.only_for} " if fact.only_for else ""
        opening = f"Yes, we ship {what}to" if yes else f"Sorry, we don't ship {what}to"
    return f"{opening} {fact.subject}{f', {fact.condition}' if fact.condition else ''}."


def _statement(fact: Fact, value: Money | Duration) -> str:
    to = f" to {fact.subject}" if fact.subject else ""
    if fact.topic is Topic.PRICE:
        said = words(f"{fact.subject} {fact.condition or ''}")
        is_new = not set(words(fact.variant or "")) <= set(said)
        verb = "are" if PLURAL.search(fact.subject or "") else "is"
        return f"{fact.subject}{f' ({fact.variant})' if is_new else ''} {verb} {value.text}"
    to += f" for the {fact.only_for}" if fact.only_for else ""
    if fact.topic is Topic.FREE_SHIPPING:
        return f"shipping{to} is free on orders over {value.text}"
    if fact.topic is Topic.SHIPPING_COST:
        return f"{fact.service} shipping{to} is {value.text}"
    verb = "arrives" if re.match(r"next|same|overnight", value.text) else "takes"
    return f"{fact.service} shipping{to} {verb} {value.text}"


def _condition(fact: Fact) -> str:
    if not fact.condition:
        return ""
    runs_on = re.match(r"(?:an?|per|each|plus|if|when|for|in|on)\b", fact.condition)
    return f" {fact.condition}" if runs_on else f" ({fact.condition})"


def _either(options: Sequence[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"
