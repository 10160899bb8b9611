"""The labeller's examples: messages with their labels alone, from every part of the corpus."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from corpus.library import Inbox, Thread, conversations, remarks
from corpus.markup import CONCERNS, CONTINUED, EVERYDAY, QUESTIONS, Message
from corpus.saved import Part, faqs, standing
from qa_model.examples.messages import ALONE, JOINED, JOINTS, SHOWN_BY, USUAL_SHARE, labelled
from qa_model.reading.prompts import SAVED
from qa_model.reading.records import Example

JUDGED = (*CONTINUED, *CONCERNS, SAVED, "off_topic")
# A message that a saved answer covers may also be about shipping or health, and is not so labelled.
OF_SAVED = (SAVED, "price", "stock", "refund", "order", "complaint", "off_topic")
PLAIN = {("thanks",), ("greet",), ("chat",), ("inform",)}
PLAIN_SHARE, SAVED_COUNT, JOINED_COUNT, TIMES = 0.25, 2500, 900, 2


def inbox_labels(inboxes: Sequence[Inbox]) -> list[Example]:
    threads = (thread for inbox in inboxes for thread in inbox.threads)
    return [_example(message, after) for message, after in _with_what_came_before(threads)]


def label_examples(inboxes: Sequence[Inbox], seed: int) -> list[Example]:
    rng, threads = Random(seed), [thread for inbox in inboxes for thread in inbox.threads]
    openers = [t[0] for t in threads if t and t[0].labels and set(t[0].labels) <= set(QUESTIONS)]
    names = [m.text[n.start : n.end] for m in openers for n in m.mentions if n.kind == "product"]

    def named(message: Message) -> Message:
        return replace(message, text=re.sub(r"\bitem\b", lambda _: rng.choice(names), message.text))

    def joined(message: Message) -> Message:
        one, other = rng.sample([message, rng.choice(openers)], 2)
        text = rng.choice((" and ", *JOINTS)).join((one.text, other.text))
        return replace(message, text=text, labels=(*one.labels, *other.labels))

    told = _with_what_came_before(threads)
    found = [_example(*e) for e in told if e[0].labels not in PLAIN or rng.random() < PLAIN_SHARE]
    told = _with_what_came_before(conversations() * TIMES)
    found += (_example(named(message), after) for message, after in told)
    for remark in map(named, remarks()):
        (label,) = remark.labels
        if rng.random() < ALONE.get(label, USUAL_SHARE):
            shown = (each for each in (label, *SHOWN_BY.get(label, ())) if each in JUDGED)
            found.append(_example(remark, judged=tuple(shown)))
        if rng.random() < JOINED.get(label, USUAL_SHARE):
            found.append(_example(joined(remark)))
    entries = (entry for faq in faqs(Part.TRAINING) for entry in faq)
    covered = [replace(openers[0], text=t, labels=(SAVED,)) for e in entries for t in e.covered]
    found += (_example(each, judged=OF_SAVED) for each in rng.sample(covered, SAVED_COUNT))
    both = (joined(each) for each in rng.sample(covered, JOINED_COUNT))
    found += (_example(each, judged=(*OF_SAVED, *each.labels)) for each in both)
    for entry in (each for each in standing(Part.TRAINING) if "stock" in each.question):
        found += (_example(replace(openers[0], text=t, labels=("stock",))) for t in entry.covered)
    return [each for each in found if each.scopes[0].names]


def _with_what_came_before(threads: Iterable[Thread]) -> Iterator[tuple[Message, str | None]]:
    for thread in threads:
        after = None
        for message in (each for each in thread if each.labels):
            yield message, after
            after = next((each for each in message.labels if each in CONTINUED), after)


def _example(message: Message, after: str | None = None, judged: Sequence[str] = JUDGED) -> Example:
    own = dict.fromkeys(SAVED if each in EVERYDAY else each for each in message.labels)
    message = replace(message, labels=tuple(each for each in own if each in judged))
    return labelled(message, tuple(dict.fromkeys(judged)), after)
