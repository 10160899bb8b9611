"""Facts and reasons in words. A reply holds the value asked for, its condition and no more."""

import re
from collections.abc import Sequence

from bot.home import sentences
from ingest.records import Stock
from knowledge.statements.records import STANDARD, Origin
from knowledge.statements.values.types import write_value
from knowledge.topics.findings import Fact, NoFact, Question, Reason
from knowledge.topics.phrasebook import Phrasebook, Sentence
from knowledge.topics.registry import topic_named

MAX_OPTIONS = 8
SHORTAGES: dict[Stock | None, Sentence] = {
    Stock.SOLD_OUT: sentences.SOLD_OUT,
    Stock.PRE_ORDER: sentences.PRE_ORDER,
    Stock.DISCONTINUED: sentences.DISCONTINUED,
}
WHY = {
    Origin.REPLY: "The brand's latest reply on this says so.",
    Origin.LIST: "The price list says so.",
    Origin.SHOP: "The shop says so.",
    Origin.SALE: "An agent has declared a sale.",
    Origin.CONFIRMED: "An agent has confirmed this.",
}
WHY_NOT = {
    Reason.NO_HISTORY: "This account has no history yet. Add it with `dmdesk import`, or a shop.",
    Reason.NO_SUBJECT: "The message does not say what it is about.",
    Reason.AMBIGUOUS: "More than one product or variant fits the question.",
    Reason.NEVER_STATED: "No past reply answers this.",
    Reason.LONGER_NAME: "Only a like name was ever priced, which may be another product.",
    Reason.UNKNOWN_VARIANT: "No past reply prices this size or version.",
    Reason.OTHER_MARKET: "The question is about another country's or currency's price.",
    Reason.PRODUCT_LIMIT: "This product may have shipping limits of its own.",
    Reason.EXCEPTION: "A past reply makes an exception of this place.",
    Reason.UNCLEAR: "The latest reply on this could not be read with confidence.",
    Reason.UNREAD: "Later replies have not been read yet.",
    Reason.CONFLICT: "Past replies disagree.",
    Reason.OFFER_ENDED: "Only an offer that has ended was ever quoted.",
    Reason.ON_SALE: "A sale is on, and no reply gives the price in it.",
    Reason.DISCONTINUED: "A later reply says that this is no longer sold.",
    Reason.STALE: "The latest reply on this is too old to send unchecked.",
    Reason.UNDATED: "The history has no dates. Import it with --as-of to use it.",
    Reason.CONTRADICTED: "A later reply contradicts the shop, a list or what was approved.",
    Reason.RETIRED: "An agent has retired this fact.",
    Reason.UNLISTED: "The shop or the latest price list does not have this any more.",
    Reason.COMING: "Its only value is one that has yet to start.",
    Reason.SALE_MAY_BE_OVER: "The price list gave this as a reduced price, with no end.",
    Reason.SHOP_UNREAD: "The shop has not been read for over a day.",
    Reason.OTHERS_POST: "It points at a post or a page that is not known to be the brand's.",
    Reason.UNKNOWN_POST: "It is not known which product in the post is meant.",
    Reason.SEVERAL_SHOWN: "The post shows several products.",
    Reason.NOT_COVERED: "No saved answer surely covers all of this.",
    Reason.OUTDATED: "The saved answer has an amount or a time that the facts do not bear out.",
    Reason.NEEDS_A_PERSON: "The order may be late, or has a state that needs a person.",
}


def word_fact(fact: Fact, confirmed: bool | None, say: Phrasebook) -> str:
    """`confirmed` says whether the fact bears out the customer's own figure."""
    if not (worded := topic_named(fact.topic).word(fact)):
        return fact.wording or write_value(fact.value)
    sentence, values = worded
    if isinstance(fact.value, bool):
        return say(sentence, **values, details=f", {fact.condition}" if fact.condition else "")
    notes = (fact.evidence[0].offer_ends and sentences.ON_OFFER, SHORTAGES.get(fact.stock))
    details = _condition(fact) + "".join(f", {say(each)}" for each in notes if each)
    text = " ".join(filter(None, (say(sentence, **values, details=details), fact.link)))
    if confirmed is None:
        return text[0].upper() + text[1:]
    reply = sentences.RIGHT if confirmed else sentences.WRONG
    goes_on = say.wording(reply).partition("{")[0].endswith(", ")
    if goes_on and re.match("[A-Z][a-z]", say.wording(sentence)):
        text = text[0].lower() + text[1:]
    return say(reply, answer=text if goes_on else text[0].upper() + text[1:])


def title_of(topic: str) -> str:
    return topic_named(topic).title


def word_correction(draft: str, say: Phrasebook) -> str:
    """The question that a yes or a no answered may be days old."""
    statement = re.sub(r"^(?:Sorry|Yes|No), (.)", lambda found: found[1].upper(), draft)
    return say(sentences.CORRECTION, answer=statement)


def word_question_back(question: Question, missing: NoFact, say: Phrasebook) -> str:
    options = missing.options
    if 1 < len(options) <= MAX_OPTIONS:
        return say(sentences.WHICH_OF, options=_either(options))
    return say(topic_named(question.topic).ask_back(question))


def describe(question: Question) -> str:
    """A question as it was understood, for an agent."""
    service = question.service if question.service != STANDARD else None
    subject = (question.product, question.variant, service, question.place, question.stockist)
    named = ", ".join(part.strip() for part in subject if part) or (question.post and "a post")
    return question.topic.replace("_", " ") + (f": {named}" if named else "")


def _condition(fact: Fact) -> str:
    if not fact.condition:
        return ""
    runs_on = re.match(r"(?:an?|per|each|plus|if|when|for|in|on)\b", fact.condition)
    return f" {fact.condition}" if runs_on else f" ({fact.condition})"


def _either(options: Sequence[str]) -> str:
    return f"{', '.join(options[:-1])} or {options[-1]}"
