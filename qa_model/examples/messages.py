"""What a customer's message asks, and what in it needs a person."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from corpus.library import Inbox, remarks
from corpus.markup import CONCERNS, LABELS, QUESTIONS, Message
from qa_model.examples.exchanges import join
from qa_model.examples.passages import first_scope, mention_marks
from qa_model.reading import prompts
from qa_model.reading.marks import Mark, Scope
from qa_model.reading.records import Example

SHIFT = len(prompts.message_context(""))
JOINTS = (". ", ". ", ", ", " ", "! ", ". also ", " - ")
# How many of the remarks with each label are joined to a question, and how many stand alone.
JOINED = {"safety": 1.0, "complaint": 1.0, "chat": 0.7, "off_topic": 0.0, "other_language": 0.0}
ALONE = {"chat": 0.15, "off_topic": 1.0}
USUAL_SHARE = 0.5
TWO_PARTS_AN_INBOX = 8
# Remarks are labelled for one thing each, so only a harmless one shows what else it is not.
SHOWN_BY = {"chat": (*CONCERNS, *QUESTIONS), "off_topic": (*CONCERNS, *QUESTIONS)}


def message_examples(inbox: Inbox) -> Iterator[Example]:
    for thread in inbox.threads:
        previous = None
        for message in (each for each in thread if each.labels):
            yield _example(message, inbox.country, previous)
            previous = next((each for each in message.labels if each in QUESTIONS), previous)


def composed_examples(inboxes: Sequence[Inbox], rng: Random) -> Iterator[Example]:
    """The remarks, alone and beside a question; and two questions in one message."""
    openers = [
        (thread[0], inbox.country)
        for inbox in inboxes
        for thread in inbox.threads
        if thread and thread[0].labels and set(thread[0].labels) <= set(QUESTIONS)
    ]
    names = [m.text[n.start : n.end] for m, _ in openers for n in m.mentions if n.kind == "product"]
    for remark in remarks():
        (label,) = remark.labels
        remark = replace(remark, text=re.sub(r"\bitem\b", lambda _: rng.choice(names), remark.text))
        if rng.random() < ALONE.get(label, USUAL_SHARE):
            yield _remark(remark)
        if rng.random() < JOINED.get(label, USUAL_SHARE):
            yield _joined(*rng.choice(openers), remark, rng)
    for _ in range(TWO_PARTS_AN_INBOX * len(inboxes)):
        first, country = rng.choice(openers)
        second = rng.choice([each for each, own in openers if own == country])
        yield _example(join([first, second], rng.choice((" and ", *JOINTS))), country, None)


def _example(
    message: Message, country: str, previous: str | None, marked: tuple[int, int] | None = None
) -> Example:
    """`marked` is the stretch of the message whose mentions are labelled, if not all of it."""
    start, end = marked or (0, len(message.text))
    mentions = [replace(m, start=m.start + SHIFT, end=m.end + SHIFT) for m in message.mentions]
    marks, scopes = mention_marks(mentions, country)
    scopes.append(Scope(prompts.MENTIONS, start + SHIFT, end + SHIFT, is_whole=False))
    scopes += map(first_scope, mentions)
    if set(message.labels) & set(QUESTIONS):
        marks += [Mark(prompts.ASIDE, each.start, each.end) for each in mentions if each.is_aside]
        scopes += [Scope((prompts.ASIDE,), each.start, each.end) for each in mentions]
    return labelled(message, LABELS, previous).marked(marks, scopes)


def labelled(message: Message, judged: Sequence[str], previous: str | None = None) -> Example:
    marks = [Mark(prompts.label_mark(label), *prompts.LABEL_SPAN) for label in message.labels]
    scope = Scope(tuple(map(prompts.label_mark, judged)), *prompts.LABEL_SPAN)
    context = prompts.message_context(message.text)
    return Example(prompts.asked(previous), context, None, kind="asked").marked(marks, [scope])


def _remark(remark: Message) -> Example:
    return labelled(remark, (*remark.labels, *SHOWN_BY.get(remark.labels[0], ())))


def _joined(question: Message, country: str, remark: Message, rng: Random) -> Example:
    is_first = rng.random() < 0.5
    both = join([question, remark] if is_first else [remark, question], rng.choice(JOINTS))
    both = replace(both, labels=tuple(label for label in both.labels if label != "chat"))
    start = 0 if is_first else len(both.text) - len(question.text)
    return _example(both, country, None, (start, start + len(question.text)))
