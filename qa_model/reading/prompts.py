"""The wording that the reader is trained on and asked with, and the names of its marks.

The shipped weights know these exact strings, so changing one means training again. Questions
are terse because every token is paid for on every passage.
"""

from collections.abc import Sequence

# Answered with marks. The first two are asked of a passage, and the others of a message.
STATED = "Said"
ABOUT = "For"
ASKED = "Ask"
ASKED_AFTER = "Ask after {label}"

# Answered with one span, by the corpus's name for each topic. `to` is empty or " to <subject>".
CANONICAL = {
    "price": "How much is {subject}?",
    "ships_to": "Do you ship to {subject}?",
    "ship_cost": "How much is shipping{to}?",
    "ship_time": "How long does shipping{to} take?",
    "free_over": "Over what amount is shipping{to} free?",
    "stockist": "Are you sold in {subject}?",
}

# Marks on stretches of text. FIRST is on the first token of each, which parts two that touch.
MENTIONS = ("product", "variant", "place", "service", "retailer", "when", "condition")
VALUE, FIRST = "value", "first"
# On a mention: it belongs to the value in question; it is only part of a customer's story.
BELONGS, ASIDE = "belongs", "aside"
# On a place that the words do not name: everywhere, other countries, all of the brand's own.
REACHES = ("world", "abroad", "nationwide")
# On a value, beside its topic and the corpus's flags: it is said of more than one product.
SEVERAL = "several"

CUSTOMER, BRAND = "Customer:", "Brand:"
# A message's labels are marks on the word that opens its context.
LABEL_SPAN = (0, len(CUSTOMER) - 1)
OPEN, CLOSE = "<< ", " >>"
MAX_EARLIER_CHARACTERS = 240
MAX_EARLIER_TURNS = 4
# The labeller's one label for all that a saved answer may cover.
SAVED = "saved"


def label_mark(label: str) -> str:
    return f"is:{label}"


def takes_marks(question: str) -> bool:
    return question in (STATED, ABOUT, ASKED) or question.startswith(ASKED_AFTER.partition("{")[0])


def asked(previous_label: str | None) -> str:
    return ASKED_AFTER.format(label=previous_label.replace("_", " ")) if previous_label else ASKED


def canonical(topic: str, subject: str) -> str:
    return CANONICAL[topic].format(subject=subject, to=f" to {subject}" if subject else "")


def message_context(text: str) -> str:
    return f"{CUSTOMER} {text}"


def lay_out(turns: Sequence[str]) -> tuple[str, list[int | None]]:
    """A passage's context, and where each turn starts in it, or None if it is left out.

    Turns alternate, from the customer's to the brand's reply. The last two always stay.
    """
    first = len(turns) - 2
    while first > max(0, len(turns) - 2 - MAX_EARLIER_TURNS) and (
        sum(map(len, turns[first - 1 : -2])) <= MAX_EARLIER_CHARACTERS
    ):
        first -= 1
    text, starts = "", list[int | None]()
    for at, turn in enumerate(turns):
        is_shown = at >= first and bool(turn)
        text += f" {BRAND if at % 2 else CUSTOMER} " if is_shown else ""
        starts.append(len(text) - 1 if is_shown else None)
        text += turn if is_shown else ""
    return text[1:], starts


def point_at(context: str, start: int, end: int) -> str:
    """The context for ABOUT, which shows the value in question."""
    return f"{context[:start]}{OPEN}{context[start:end]}{CLOSE}{context[end:]}"


def pointed(span: tuple[int, int], value: tuple[int, int]) -> tuple[int, int]:
    """Where a stretch of the context lies once `value` is pointed at."""
    start, end = span
    return (
        start + len(OPEN) * (start >= value[0]) + len(CLOSE) * (start >= value[1]),
        end + len(OPEN) * (end > value[0]) + len(CLOSE) * (end > value[1]),
    )


def pointed_at(context: str) -> tuple[int, int] | None:
    """Where the value stands in a context for ABOUT."""
    start = context.rfind(OPEN)
    end = context.find(CLOSE, start + len(OPEN))
    return (start + len(OPEN), end) if 0 <= start < end - len(OPEN) else None


def saved_context(question: str, answer: str) -> str:
    return f"FAQ: {question} Answer: {answer}"


def replied(reply: str) -> str:
    return f"{BRAND} {reply}"
