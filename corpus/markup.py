"""The markup of README.md, parsed."""

import re
from dataclasses import dataclass

SPAN = re.compile(r"\[([^\[\]{}|]+)\|([^\[\]{}|]+)\]|\{([^\[\]{}|]+)\|([^\[\]{}|]+)\}")
LINE = re.compile(r"(?:B|C\(([a-z_,]+)\)): (.+)")

STANCE_TOPICS = ("ships_to", "stockist", "stock")
TOPICS = ("price", "ship_cost", "free_over", "ship_time", *STANCE_TOPICS, "sale", "change", "other")
TIMING = ("offer", "old", "future", "fix")
FLAGS = (*TIMING, "personal", "from", "vague", "if", "only", "gone", "yes", "no")
QUESTIONS = ("price", "ship_to", "ship_cost", "ship_time", "free_over", "stockist")
CONCERNS = ("safety", "legal", "refund", "order", "complaint", "human", "other_language")
REQUESTS = ("stock", "policy", "product_info", "recommend", "deal", "spam", "off_topic")
# What a follow-up may go on with, and what a saved answer may cover.
CONTINUED, EVERYDAY = (*QUESTIONS, "stock"), ("policy", "product_info", "deal")
LABELS = (*QUESTIONS, *CONCERNS, *REQUESTS, "greet", "thanks", "inform", "chat")
KINDS = {"L": "place", "S": "service", "R": "retailer", "T": "when", "K": "condition"}


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    ids: tuple[str, ...]
    is_aside: bool = False

    @property
    def kind(self) -> str:
        first = self.ids[0]
        return KINDS.get(first[0]) or ("variant" if "." in first else "product")


@dataclass(frozen=True)
class Statement:
    start: int
    end: int
    topic: str
    targets: tuple[str, ...]
    flags: tuple[str, ...]


@dataclass(frozen=True)
class Message:
    """Only a customer's has `labels`. Offsets are into `text`, which has lost its markup."""

    text: str
    labels: tuple[str, ...] = ()
    mentions: tuple[Mention, ...] = ()
    statements: tuple[Statement, ...] = ()


def parse_message(line: str) -> Message | None:
    """None for a line that is no message."""
    if not (found := LINE.fullmatch(line)):
        return None
    marked, text, done = found[2], "", 0
    mentions, statements = [], []
    for span in SPAN.finditer(marked):
        text += marked[done : span.start()]
        start, done = len(text), span.end()
        text += span[1] or span[3]
        if span[1]:
            ids = tuple(each.strip("~ ") for each in span[2].split(","))
            mentions.append(Mention(start, len(text), ids, span[2].startswith("~")))
        else:
            statements.append(_statement(start, len(text), span[4]))
    labels = tuple(found[1].split(",")) if found[1] else ()
    return Message(text + marked[done:], labels, tuple(mentions), tuple(statements))


def _statement(start: int, end: int, tag: str) -> Statement:
    topic, *rest = tag.split()
    flags: list[str] = []
    while rest and rest[-1] in FLAGS:
        flags.insert(0, rest.pop())
    targets = tuple(each for each in re.split("[+,]", " ".join(rest)) if each != "-")
    return Statement(start, end, topic, targets, tuple(flags))
