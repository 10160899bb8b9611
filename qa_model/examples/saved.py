"""The matcher's examples: whether a saved answer covers a message, and a reply agrees with it."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from corpus.library import remarks, training_inboxes
from corpus.saved import Entry, Faq, Part, faqs, standing
from qa_model.reading import prompts
from qa_model.reading.records import Example, Stance

# A message with one of these labels may be answered by a saved answer.
MAY_BE_COVERED = {"policy", "product_info", "deal", "recommend", "spam", "inform", "stockist"}
# A message that no answer covers is the most alike of this many.
DRAWN = 12
JOINED_SHARE = 0.12
JOINS = (" and ", ", also ", " ", " + ", " oh and ")


def saved_examples(part: Part, seed: int = 0) -> list[Example]:
    rng = Random(seed)
    messages = [each for inbox in training_inboxes() for t in inbox.threads for each in t]
    others = [m.text for m in (*messages, *remarks()) if m.labels]
    uncovered = [m.text for m in (*messages, *remarks()) if m.labels and _is_other(m.labels)]
    replies = [each.text for each in messages if not each.labels]
    found = [each for entry in standing(part) for each in _own(entry, "standing ")]
    for faq in faqs(part):
        for entry in faq:
            found += (*_own(entry), *_of_siblings(entry, faq, rng), *_replies(entry, faq, rng))
            found += [_example(entry.question, entry, "its question", True)] * (rng.random() < 0.5)
            strays = (_most_alike(entry, rng.sample(uncovered, n)) for n in (1, DRAWN))
            found += (_example(text, entry, "another matter") for text in strays)
            found += _joined(entry, faq, others, rng)
            reply = prompts.replied(_most_alike(entry, rng.sample(replies, 3)))
            found += [_example(reply, entry, "another reply")] * (rng.random() < 0.5)
    return found


def _is_other(labels: Sequence[str]) -> bool:
    return not MAY_BE_COVERED.intersection(labels)


def _example(
    text: str, entry: Entry, kind: str, fits: bool = False, stance: Stance = Stance.NEITHER
) -> Example:
    context = prompts.saved_context(entry.question, entry.answer)
    return Example(text, context, (0, len(context)) if fits else None, stance, kind)


def _own(entry: Entry, prefix: str = "") -> Iterator[Example]:
    yield from (_example(text, entry, f"{prefix}covered", True) for text in entry.covered)
    yield from (_example(text, entry, f"{prefix}near miss") for text in entry.near)


def _of_siblings(entry: Entry, faq: Faq, rng: Random) -> Iterator[Example]:
    """The messages of the brand's other answers: any, and the covered ones most like this one."""
    others = [each for each in faq if each is not entry]
    texts = [text for each in others for text in (*each.covered, *each.near)]
    ranked = sorted((t for each in others for t in each.covered), key=lambda t: -_shared(entry, t))
    chosen = (*rng.sample(texts, 2), *rng.sample(ranked[:8], 2))
    yield from (_example(text, entry, "another answer's") for text in chosen)


def _joined(entry: Entry, faq: Faq, others: Sequence[str], rng: Random) -> Iterator[Example]:
    """An answer to half of a message is none."""
    asked = [text for text in rng.sample(others, 40) if text.endswith("?")]
    asked += [t for each in faq if each is not entry for t in each.covered[1:2]]
    for text in (each for each in entry.covered if rng.random() < JOINED_SHARE):
        halves = rng.sample([text, rng.choice(asked)], 2)
        yield _example(rng.choice(JOINS).join(halves), entry, "half")


def _replies(entry: Entry, faq: Faq, rng: Random) -> Iterator[Example]:
    for texts, stance in ((entry.agreeing, Stance.YES), (entry.contradicting, Stance.NO)):
        yield from (_example(prompts.replied(t), entry, "reply", True, stance) for t in texts)
    others = [t for e in faq if e is not entry for t in (*e.agreeing, *e.contradicting)]
    reply = prompts.replied(_most_alike(entry, rng.sample(others, 4)))
    yield _example(reply, entry, "another reply")


def _most_alike(entry: Entry, texts: Sequence[str]) -> str:
    return max(texts, key=lambda text: _shared(entry, text))


def _shared(entry: Entry, text: str) -> int:
    return len(_stems(f"{entry.question} {entry.answer}") & _stems(text))


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", text.lower())}
