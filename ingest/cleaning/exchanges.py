"""Pairing what a customer asked with what the brand replied."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import takewhile

from ingest.cleaning.edits import with_edits_applied
from ingest.cleaning.personal import LINK
from ingest.records import Exchange, Message

# Messages further apart than this are not one burst, and not one conversation.
BURST_GAP = timedelta(hours=24)
CONVERSATION_GAP = timedelta(days=14)
MAX_BURST = 10
# Words this shortly before a photo are about it.
CAPTION_GAP = timedelta(minutes=5)


def pair_exchanges(messages: Iterable[Message]) -> list[Exchange]:
    """`messages` are one account's, oldest first."""
    return [exchange for thread in _threads(messages) for exchange in thread.exchanges()]


def unanswered(messages: Iterable[Message]) -> list[Exchange]:
    """The customers' bursts that got no reply."""
    return [exchange for thread in _threads(messages) for exchange in thread.unanswered()]


def _threads(messages: Iterable[Message]) -> Iterator["_Thread"]:
    threads: defaultdict[str, list[Message]] = defaultdict(list)
    for message in messages:
        threads[message.thread].append(message)
    return (_Thread(with_edits_applied(each)) for each in threads.values())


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
        bursts = self._reply_bursts()
        numbers = {index: replies[0] for _, replies in bursts for index in replies}
        for question, replies in bursts:
            asked = self._burst_ending_at(question)
            burst = [self.messages[index] for index in replies]
            points = any(_points_elsewhere(self.messages[index].text) for index in asked)
            before = None if points else self._before(asked, replies[0])
            question_texts = self._question(asked)
            yield Exchange(
                thread=burst[0].thread,
                number=replies[0],
                follows=None if before is None else numbers[before],
                asked=question_texts,
                replies=tuple(message.text for message in burst),
                said_at=burst[-1].sent_at,
                settles=any(message.settles for message in burst),
                asked_at=self.messages[asked[-1]].sent_at if asked else None,
                about=self._post(asked, question_texts) if asked else burst[0].points_at,
            )

    def unanswered(self) -> Iterator[Exchange]:
        done = {at for last, _ in self._reply_bursts() for at in self._burst_ending_at(last)}
        for at, last in reversed(list(enumerate(self.messages))):
            if not (last.from_brand or at in done):
                done.update(burst := self._burst_ending_at(at))
                asked = self._question(burst)
                yield Exchange(last.thread, at, None, asked, (), None, asked_at=last.sent_at)

    def _post(self, burst: list[int], question: tuple[str, ...]) -> str | None:
        """The one thing that was pointed at. With no words beside it, the reply may be on any."""
        posts = {self.messages[at].points_at for at in burst if not self.messages[at].text}
        return posts.pop() if len(posts) == 1 and any(question) else None

    def _reply_bursts(self) -> list[tuple[int | None, list[int]]]:
        """The brand's messages, grouped under the customer's message that they answer."""
        bursts: list[tuple[int | None, list[int]]] = []
        joinable: dict[int | None, list[int]] = {}
        for index, message in enumerate(self.messages):
            if not message.from_brand:
                continue
            parent = self.parents[index]
            answers = parent is not None and not self.messages[parent].from_brand
            burst = joinable.get(parent) if parent is not None else None
            is_recent = burst and _within(self.messages[burst[-1]], message, BURST_GAP)
            if not burst or len(burst) == MAX_BURST or not is_recent:
                burst = []
                bursts.append((parent if answers else None, burst))
            burst.append(index)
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

    def _before(self, asked: list[int], reply: int) -> int | None:
        """The brand's message that this exchange follows on from, unless it was another's reply."""
        index = self.parents[asked[0] if asked else reply]
        if index is None or not self.messages[index].from_brand:
            return None
        answered: int | None = index
        for _ in range(MAX_BURST):
            if answered is not None and self.messages[answered].from_brand:
                answered = self.parents[answered]
        senders = {self.messages[at].sender for at in (*asked[:1], answered) if at is not None}
        return index if len(senders) < 2 else None

    def _question(self, burst: list[int]) -> tuple[str, ...]:
        """The texts after the last blank, or else the one that introduces it."""
        said = [self.messages[index] for index in burst]
        after = list(takewhile(lambda message: message.text, reversed(said)))
        if after or not said:
            return tuple(message.text for message in reversed(after))
        captions = (m.text for m in reversed(said) if m.text and _within(m, said[-1], CAPTION_GAP))
        return (next(captions, ""),)


def _points_elsewhere(text: str) -> bool:
    """A blank stands for a photo, a story or a post. "It" is then not what was named before."""
    return not text or "[link]" in text or bool(LINK.search(text))


def _within(first: Message, second: Message, gap: timedelta) -> bool:
    return not (first.sent_at and second.sent_at) or second.sent_at - first.sent_at <= gap
