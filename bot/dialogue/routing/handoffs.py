"""Hand-offs that no look-up led to."""

from bot.dialogue.turn import Decision, DialogueState, Turn
from bot.home.sentences import HANDOFF

# By the reader's label, the gravest first.
CONCERNS = {
    "safety": "safety",
    "legal": "legal",
    "refund": "refund",
    "order": "order",
    "complaint": "complaint",
    "human": "ask_human",
    "other_language": "other_language",
}
URGENT = ("safety", "legal")
EXPLANATIONS = {
    "safety": "It may be about health or safety.",
    "legal": "It may be a legal matter.",
    "complaint": "It may be a complaint or a fault.",
    "refund": "It may be about a refund or a return.",
    "order": "It may be about a particular order or subscription.",
    "ask_human": "The customer asks for a person.",
    "other_language": "It may not be in English.",
    "spam": "It looks like a sales pitch or spam.",
    "no_text": "The message has no words.",
    "others_post": "It only points at a post or a page that is not known to be the brand's.",
    "too_long": "The message is too long to answer automatically.",
    "unavailable": "Rasa or the reader failed on this message. See the log.",
    "not_understood": "It was not recognised as a question that the bot can answer.",
}


def hand_off(reason: str, state: DialogueState) -> Turn:
    """`reason` may be any intent; those with no explanation of their own are `not_understood`."""
    reason = reason if reason in EXPLANATIONS else "not_understood"
    explanation = EXPLANATIONS[reason]
    return Turn(
        Decision.HANDOFF, reason, explanation, HANDOFF.usual, urgent=reason in URGENT, state=state
    )
