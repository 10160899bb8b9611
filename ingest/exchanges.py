"""Pairing what a customer asked with what the brand replied."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from ingest.records import Exchange, Message

# Messages further apart than this are not one burst, and not one conversation.
BURST_GAP = timedelta(hours=24)
CONVERSATION_GAP = timedelta(days=14)
MAX_BURST = 10


def pair_exchanges(messages: Iterable[Message]) -> list[Exchange]:
    """`messages` are one account's, oldest first."""
    threads: defaultdict[str, list[Message]] = defaultdict(list)
    for message in messages:
        threads[message.thread].append(message)
    return [exchange for thread in threads.values() for exchange in _Thread(thread).exchanges()]


class _Thread:
    """Messages by position, each with the position of the one that it follows on from."""

    def __init__(self, messages: Sequence[Message]) -> None:
        self.messages = messages
        by_id = {message.source_id: index for index, message in enumerate(messages)}
        self.parents: list[int | None] = []
        for index, message in enumerate(messages):
            if message.source_id:
                self.parents.append(by_id.get(message.reply_to) if message.reply_to else None)
            else:
                follows = index and _within(messages[index - 1], message, CONVERSATION_GAP)
                self.parents.append(index - 1 if follows else None)

    def exchanges(self) -> Iterator[Exchange]:
        for question, burst in self._reply_bursts():
            asked = self._burst_ending_at(question)
            yield Exchange(
                thread=burst[0].thread,
                earlier=self._texts(self._earlier(asked)),
                asked=self._texts(asked),
                replies=tuple(message.text for message in burst),
                said_at=burst[-1].sent_at,
                settles=any(message.settles for message in burst),
                asked_at=self.messages[asked[-1]].sent_at if asked else None,
            )

    def _reply_bursts(self) -> list[tuple[int | None, list[Message]]]:
        """The brand's messages, grouped under the customer's message that they answer."""
        bursts: list[tuple[int | None, list[Message]]] = []
        joinable: dict[int | None, list[Message]] = {}
        for index, message in enumerate(self.messages):
            if not message.from_brand:
                continue
            parent = self.parents[index]
            answers = parent is not None and not self.messages[parent].from_brand
            burst = joinable.get(parent) if parent is not None else None
            if not burst or len(burst) == MAX_BURST or not _within(burst[-1], message, BURST_GAP):
                burst = []
                bursts.append((parent if answers else None, burst))
            burst.append(message)
            joinable[index] = joinable[parent] = burst
        return bursts

    def _burst_ending_at(self, last: int | None) -> list[int]:
        burst = [] if last is None else [last]
        while 0 < len(burst) < MAX_BURST and (parent := self.parents[burst[0]]) is not None:
            before, after = self.messages[parent], self.messages[burst[0]]
            if parent in burst or before.sender != after.sender:
                break
            if not _within(before, after, BURST_GAP):
                break
            burst.insert(0, parent)
        return burst

    def _earlier(self, asked: list[int]) -> list[int]:
        """The same customer's burst before the brand's previous reply."""
        if not asked:
            return []
        index = self.parents[asked[0]]
        for _ in range(MAX_BURST):
            if index is None or not self.messages[index].from_brand:
                break
            index = self.parents[index]
        if index is None or self.messages[index].sender != self.messages[asked[0]].sender:
            return []
        return self._burst_ending_at(index)

    def _texts(self, burst: list[int]) -> tuple[str, ...]:
        return tuple(self.messages[index].text for index in burst)


def _within(first: Message, second: Message, gap: timedelta) -> bool:
    return not (first.sent_at and second.sent_at) or second.sent_at - first.sent_at <= gap
