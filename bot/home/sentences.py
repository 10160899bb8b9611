"""Every sentence that a brand can set: the dialogue's own, and those of the topics."""

from collections.abc import Mapping
from difflib import get_close_matches

from knowledge.topics.phrasebook import Sentence

DISCLOSURE = Sentence("disclosure", "(I'm an automated assistant. Ask for a person at any time.)")
AUTOMATED = Sentence("handoff_disclosure", "(This is an automated message.)")
HANDOFF = Sentence(
    "handoff", "Thanks for your message. I've passed it to the team, and a person will reply here."
)
AWAY = Sentence("away", "The team is away until {time} on {day}.")
CORRECTION = Sentence("correction", "Sorry, we need to correct what we told you. {answer}")
RIGHT, WRONG = Sentence("guess_right", "Yes, {answer}"), Sentence("guess_wrong", "No, {answer}")
WHICH_OF = Sentence("which_of", "Which one do you mean: {options}?")
# These are parts of `details`.
ON_OFFER = Sentence("detail_offer", "on offer at the moment")
SOLD_OUT = Sentence("detail_sold_out", "but sold out right now")
PRE_ORDER = Sentence("detail_pre_order", "on pre-order")
DISCONTINUED = Sentence("detail_discontinued", "but discontinued")
# Rasa says these, as domain.yml words them, unless the brand has chosen others.
RESPONSES = {
    "utter_greet": Sentence(
        "hello",
        "Hi! I'm an automated assistant. Ask me about our products or shipping, "
        "or ask for a person.",
    ),
    "utter_what_about_it": Sentence(
        "shared_post", "Thanks for sharing that. What would you like to know about it?"
    ),
    "utter_welcome": Sentence("thanked", "You're welcome!"),
    "utter_goodbye": Sentence("goodbye", "Bye for now!"),
    "utter_i_am_a_bot": Sentence(
        "are_you_a_bot",
        "I'm an automated assistant. Ask for a person at any time and I'll pass you to the team.",
    ),
    "utter_ask_order_number": Sentence("ask_order_number", "Thanks. What is your order number?"),
    "utter_ask_order_email": Sentence(
        "ask_order_email", "Thanks. Which email address did you order with?"
    ),
}
ASK_ORDER = Sentence(
    "ask_order",
    "I can check that. What is your order number, and the email address you ordered with?",
)
SHORTEST_DISCLOSURE = 10


def all_sentences() -> dict[str, Sentence]:
    from knowledge.topics.registry import all_topics
    from knowledge.topics.topic import WHICH_PRODUCT, WHICH_VARIANT

    own = (DISCLOSURE, HANDOFF, AUTOMATED, AWAY, CORRECTION, *RESPONSES.values(), ASK_ORDER)
    asking = (WHICH_OF, WHICH_PRODUCT, WHICH_VARIANT)
    parts = (RIGHT, WRONG, ON_OFFER, SOLD_OUT, PRE_ORDER, DISCONTINUED)
    topics = (each for topic in all_topics().values() for each in topic.sentences)
    return {each.name: each for each in (*own, *asking, *topics, *parts)}


def checked(chosen: Mapping[str, str]) -> Mapping[str, str]:
    known = all_sentences() if chosen else {}
    for name, wording in chosen.items():
        if name not in known:
            like = "".join(f" Is it {each}?" for each in get_close_matches(name, known, 1))
            raise ValueError(f"there is no sentence {name!r}.{like} `dmdesk voice` lists them")
        known[name].check(wording)
        if known[name] in (DISCLOSURE, AUTOMATED) and len(wording.strip()) < SHORTEST_DISCLOSURE:
            raise ValueError(f"{name} must say that the reply is automated")
    return chosen
