"""An inbox's threads as the passages that the product would make of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random

from corpus.library import Inbox, Thread
from corpus.markup import Mention, Message, Statement
from qa_model.reading import prompts

# Training leaves out this share of the earlier turns that a reply does not depend on.
DROPPED_CONTEXT = 0.6


@dataclass(frozen=True)
class Exchange:
    """Offsets are into `context`. Its `statements` are those of the last reply."""

    inbox: Inbox
    context: str
    asked: Message
    reply_start: int
    mentions: tuple[Mention, ...]
    statements: tuple[Statement, ...]

    def words(self, span: Mention | Statement) -> str:
        return self.context[span.start : span.end]

    def mentions_of(self, statement: Statement) -> list[Mention]:
        """Its subjects under all their names, its condition, and its start or end."""
        products = {target.split(".")[0] for target in statement.targets if target[0] == "P"}
        own = [each for each in self.mentions if {*statement.targets, *products} & set(each.ids)]
        is_timed = {"offer", "future"} & set(statement.flags) or statement.topic == "sale"
        kinds = ["condition"] * ("if" in statement.flags) + ["when"] * bool(is_timed)
        return own + [found for kind in kinds if (found := self._nearest(kind, statement))]

    def _nearest(self, kind: str, statement: Statement) -> Mention | None:
        def distance(mention: Mention) -> tuple[bool, int]:
            gap = max(mention.start - statement.end, statement.start - mention.end)
            return mention.start < self.reply_start, gap

        return min(
            (each for each in self.mentions if each.kind == kind), key=distance, default=None
        )


def exchanges_of(inbox: Inbox, rng: Random | None = None) -> Iterator[Exchange]:
    for thread in inbox.threads:
        turns = _turns(thread)
        for stop in range(2, len(turns) + 1, 2):
            whole = _exchange(inbox, turns[:stop])
            short = _exchange(inbox, turns[stop - 2 : stop])
            is_alone = _subjects(short) == _subjects(whole) and len(short.statements) > 0
            is_dropped = rng and (is_alone or not whole.statements)
            yield short if rng and is_dropped and rng.random() < DROPPED_CONTEXT else whole


def join(burst: Sequence[Message], joint: str | None = None) -> Message:
    """As a history's bursts are joined: with a full stop where one would run into the next."""
    whole = burst[0]
    for each in burst[1:]:
        before = whole.text + (joint or (". " if whole.text[-1].isalnum() else " "))
        mentions, statements = _moved(each, len(before))
        labels = tuple(dict.fromkeys(whole.labels + each.labels))
        whole = Message(
            before + each.text, labels, whole.mentions + mentions, whole.statements + statements
        )
    return whole


def _turns(thread: Thread) -> list[Message]:
    turns = [join(list(burst)) for _, burst in groupby(thread, lambda each: bool(each.labels))]
    return turns if not turns or turns[0].labels else [Message(""), *turns]


def _exchange(inbox: Inbox, turns: Sequence[Message]) -> Exchange:
    context, starts = prompts.lay_out([turn.text for turn in turns])
    moved = [_moved(t, at) for t, at in zip(turns, starts, strict=True) if at is not None]
    mentions = tuple(each for own, _ in moved for each in own)
    return Exchange(inbox, context, turns[-2], starts[-1] or 0, mentions, moved[-1][1])


def _subjects(exchange: Exchange) -> list[set[tuple[str, ...]]]:
    return [{m.ids for m in exchange.mentions_of(each)} for each in exchange.statements]


def _moved(message: Message, by: int) -> tuple[tuple[Mention, ...], tuple[Statement, ...]]:
    return (
        tuple(replace(m, start=m.start + by, end=m.end + by) for m in message.mentions),
        tuple(replace(s, start=s.start + by, end=s.end + by) for s in message.statements),
    )
