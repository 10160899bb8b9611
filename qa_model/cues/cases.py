"""What the judges learn from: the corpus's words, values, links and messages."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

import numpy as np

from corpus.library import Inbox
from corpus.markup import LABELS
from qa_model.cues import features
from qa_model.cues.judges import LINKS, MESSAGES, VALUES, WORDS, hashed
from qa_model.cues.text import WORD, Span, Text
from qa_model.examples.exchanges import Exchange, exchanges_of
from qa_model.examples.messages import composed_examples, message_examples
from qa_model.examples.passages import OF_A_VALUE, properties
from qa_model.reading import prompts
from qa_model.reading.records import Example

NAMES = {
    WORDS: prompts.MENTIONS,
    VALUES: (prompts.VALUE, *OF_A_VALUE),
    LINKS: (prompts.BELONGS,),
    MESSAGES: tuple(map(prompts.label_mark, LABELS)),
}
# A word in fewer inboxes is shown as unknown, as a new brand's own names will be.
COMMON_TO = 4
# Each pass over the remarks samples them anew, and joins them to other questions.
REMARK_PASSES = 3

# Gives the stretches of a context's reply that might be taken for values.
Propose = Callable[[str, Text], Iterable[Span]]


class Case(NamedTuple):
    """`asked` is BertNet's question and context, in which it is judged at `stretch`."""

    judge: str
    hashes: np.ndarray
    judged: Sequence[str]
    true: Collection[str]
    asked: tuple[str, str]
    stretch: tuple[int, int]


def common_words(inboxes: Sequence[Inbox]) -> frozenset[str]:
    texts = (" ".join(m.text for thread in each.threads for m in thread) for each in inboxes)
    counts = Counter(word for text in texts for word in set(WORD.findall(text.lower())))
    return frozenset(word for word, n in counts.items() if n >= COMMON_TO and word.isalpha())


def cases_of(inboxes: Sequence[Inbox], common: Collection[str], propose: Propose) -> Iterator[Case]:
    for inbox in inboxes:
        for exchange in exchanges_of(inbox):
            yield from _of_exchange(exchange, Text(exchange.context, common), propose)
        for example in message_examples(inbox):
            text = Text(example.context, common)
            spans = [text.span(a, b, name) for name, a, b in example.marks]
            yield from _words(text, spans, (example.question, example.context), 0)
            yield _message(example, text)


def remark_cases(inboxes: Sequence[Inbox], common: Collection[str], rng: Random) -> Iterator[Case]:
    for _ in range(REMARK_PASSES):
        yield from (_message(e, Text(e.context, common)) for e in composed_examples(inboxes, rng))


def at_random(rng: Random, _: str, text: Text) -> Iterator[Span]:
    """A reply's numbers, and of each sentence the first words and some others."""
    reply = text.words_of(text.turn, text.turn[-1])[2:]
    yield from (Span(at, at + 1) for at in reply if text.is_number(at))
    for _sentence, words in groupby(reply, text.sentence.__getitem__):
        own = [at for at in words if text.words[at].isalpha()]
        for at in sorted({*own[:1], *rng.sample(own, min(1, len(own)))}):
            stop = at + rng.choice((1, 1, 2, 3))
            yield Span(at, stop if all(each in own for each in range(at, stop)) else at + 1)


def _message(example: Example, text: Text) -> Case:
    judged = next(each.names for each in example.scopes if each[1:3] == prompts.LABEL_SPAN)
    true = {each.name for each in example.marks}
    hashes = hashed(features.of_message(text, example.question))
    asked = example.question, example.context
    return Case(MESSAGES, hashes, judged, true, asked, prompts.LABEL_SPAN)


def _words(text: Text, spans: Sequence[Span], asked: tuple[str, str], turn: int) -> Iterator[Case]:
    """Those from one turn on."""
    for at, own in enumerate(features.of_words(text)):
        if text.turn[at] >= turn:
            true = tuple(each.kind for each in spans if each.first <= at < each.stop)
            yield Case(
                WORDS, hashed(own), NAMES[WORDS], true, asked, text.stretch(Span(at, at + 1))
            )


def _of_exchange(exchange: Exchange, text: Text, propose: Propose) -> Iterator[Case]:
    asked = prompts.STATED, exchange.context
    mentions = [text.span(each.start, each.end, each.kind) for each in exchange.mentions]
    values = [text.span(each.start, each.end, each.topic) for each in exchange.statements]
    if values:
        yield from _words(text, mentions, asked, text.turn[-1] - 1)
    for statement, value in zip(exchange.statements, values, strict=True):
        stretch = statement.start, statement.end
        true = {prompts.VALUE, *(each.name for each in properties(statement))}
        hashes = hashed(features.of_value(text, value))
        yield Case(VALUES, hashes, NAMES[VALUES], true, asked, stretch)
        about = prompts.ABOUT, prompts.point_at(exchange.context, *stretch)
        own = exchange.mentions_of(statement)
        for mention, span in zip(exchange.mentions, mentions, strict=True):
            hashes = hashed(features.of_link(text, span, value, mentions, values))
            pointed = prompts.pointed((mention.start, mention.end), stretch)
            yield Case(LINKS, hashes, NAMES[LINKS], NAMES[LINKS] * (mention in own), about, pointed)
    for decoy in _decoys(text, values, propose(exchange.context, text)):
        hashes = hashed(features.of_value(text, decoy))
        yield Case(VALUES, hashes, (prompts.VALUE,), (), asked, text.stretch(decoy))


def _decoys(text: Text, values: Sequence[Span], proposed: Iterable[Span]) -> Iterator[Span]:
    """Those that are no values. Any words may be the yes or no of a sentence that has one."""

    def has_a_figure(span: Span) -> bool:
        return any(map(text.is_number, range(span.first, span.stop)))

    stating = {text.sentence[each.first] for each in values if not has_a_figure(each)}
    for span in proposed:
        is_free = all(span.stop <= each.first or each.stop <= span.first for each in values)
        if is_free and (has_a_figure(span) or text.sentence[span.first] not in stating):
            yield span
