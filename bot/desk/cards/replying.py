"""What an agent's reply amounts to: its verdict, its worth as history, and what it answers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.desk.cards.edits import changes_condition, disputes, given_instead, is_upheld, states
from bot.dialogue.routing.handoffs import CONCERNS
from bot.dialogue.turn import Claim, Decision
from knowledge.topics.findings import Question, Reason
from knowledge.topics.registry import parse_value

# By sending a draft that was held for one of these, an agent vouches for its value.
DOUBTS = set(Reason) - {Reason.NO_HISTORY, Reason.NO_SUBJECT, Reason.NEVER_STATED}
DOUBTS -= {Reason.SEVERAL_SHOWN, Reason.OTHERS_POST}
DISPUTED = (Reason.CONFLICT, Reason.UNCLEAR)
# The draft may then be about something else than was asked, so another value only fills a gap.
BESIDE_THE_POINT: set[str] = {Reason.LONGER_NAME, Reason.OTHER_MARKET, Reason.PRODUCT_LIMIT}
BESIDE_THE_POINT |= {Reason.EXCEPTION, Reason.UNKNOWN_POST, Reason.OTHERS_POST, Reason.NOT_COVERED}
BESIDE_THE_POINT |= {"not_understood", "unseen_content"}
# Any words of a person's own answer these.
ASKS_NOTHING = ("ask_human", "no_text")


@dataclass(frozen=True)
class Drafted:
    """A turn and its draft, which is empty where there was none."""

    decision: str
    reason: str
    text: str = ""
    claims: Sequence[Claim] = ()
    questions: Sequence[Question] = ()


def verdict_on(drafted: Drafted, reply: str) -> bool | None:
    return is_upheld(drafted.claims, drafted.text, reply)


def changed_claims(drafted: Drafted, reply: str) -> list[Claim]:
    """Those of which she is to be asked whether her change is for everyone."""
    if reply == drafted.text or drafted.reason in BESIDE_THE_POINT:
        return []

    def is_changed(claim: Claim) -> bool:
        others = given_instead(claim, reply, drafted.text)
        rivals = [parse_value(claim.topic, each) for each in claim.rivals]
        if drafted.reason in DISPUTED and all(
            parse_value(claim.topic, v) in rivals for v in others
        ):
            return False  # she has chosen between the values, which settles it
        # Beside a hand-off's draft, one more value is the part that the bot did not know.
        is_added = others and drafted.decision == Decision.ANSWER
        return bool(
            is_added or disputes(claim, reply) or changes_condition(claim, reply, drafted.text)
        )

    return list(filter(is_changed, drafted.claims))


def is_evidence(drafted: Drafted, reply: str) -> bool:
    """A reply that only keeps a sure draft's values repeats the history, stray words and all."""
    if drafted.reason in DOUBTS or reply == drafted.text:
        return drafted.reason in DOUBTS
    return not (drafted.decision == Decision.ANSWER and verdict_on(drafted, reply))


def answers_too(earlier: Drafted, drafted: Drafted, reply: str) -> bool:
    """Whether a reply on a later card also answers this one. Where that is in doubt, it waits."""
    if earlier.decision in (Decision.CHAT, Decision.CLARIFY):
        return (
            drafted.decision != Decision.CHAT
            or earlier.decision == Decision.CHAT
            or reply != drafted.text
        )
    if earlier.claims and earlier.decision == Decision.ANSWER:
        return all(_is_given(each, drafted, reply) for each in earlier.claims)
    if earlier.questions and set(earlier.questions) <= set(drafted.questions):
        return True
    is_one_matter = earlier.reason == drafted.reason and earlier.reason in CONCERNS.values()
    return reply != drafted.text and (is_one_matter or earlier.reason in ASKS_NOTHING)


def told_in(drafted: Drafted, reply: str) -> list[Claim]:
    """The values that a person's reply gave, each with the question that it answered."""
    if reply == drafted.text:
        return list(drafted.claims)
    kept = [each for each in drafted.claims if states(each, reply, drafted.text)]
    unknown = (q for q in drafted.questions if all(c.question != q for c in drafted.claims))
    open_ = [each for each in drafted.claims if each not in kept]
    open_ += [Claim(q, q.topic, q.product or q.place or q.stockist or "home", "") for q in unknown]
    others = given_instead(open_[0], reply, drafted.text) if len(open_) == 1 else []
    return kept + [replace(open_[0], value=value) for value in others if len(others) == 1]


def _is_given(claim: Claim, drafted: Drafted, reply: str) -> bool:
    """An equal value is no answer where it is the later question's."""
    if any((each.topic, each.subject) == (claim.topic, claim.subject) for each in drafted.claims):
        return True
    is_the_later_ones = any(each.value == claim.value for each in drafted.claims)
    return not is_the_later_ones and states(claim, reply)
