"""Each topic's canonical question, answered with one span or none."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random

from corpus.library import Inbox
from corpus.markup import Statement
from qa_model.examples.exchanges import Exchange, exchanges_of
from qa_model.reading import prompts
from qa_model.reading.records import Example, Stance

NOT_IN_FORCE = {"old", "future", "personal"}


def canonical_examples(exchange: Exchange) -> Iterator[Example]:
    """One for each subject. Its answer is the last value in force, an offer before the rest."""
    questions: dict[tuple[str, str], list[Statement]] = {}
    for each in exchange.statements:
        subject = _subject(exchange, each)
        if each.topic in prompts.CANONICAL and (subject or not each.targets):
            questions.setdefault((each.topic, subject), []).append(each)
    for (topic, subject), said in questions.items():
        if subject or "{to}" in prompts.CANONICAL[topic]:
            in_force = [each for each in said if not NOT_IN_FORCE & set(each.flags)]
            answer = max(in_force, key=lambda s: ("offer" in s.flags, s.start), default=None)
            question = prompts.canonical(topic, subject)
            span = (answer.start, answer.end) if answer else None
            yield Example(question, exchange.context, span, _stance(answer), f"canonical {topic}")


def absent_examples(exchanges: Sequence[Exchange], rng: Random) -> Iterator[Example]:
    """Each reply with a price, asked about a product of its inbox that the thread never names."""
    for _, group in groupby(exchanges, lambda each: each.inbox.name):
        own = list(group)
        names = [(e.words(m), {*m.ids}) for e in own for m in e.mentions if m.kind == "product"]
        for exchange in (e for e in own if any(s.topic == "price" for s in e.statements)):
            name, ids = rng.choice(names)
            if not ids & {each.split(".")[0] for m in exchange.mentions for each in m.ids}:
                question = prompts.canonical("price", name)
                yield Example(question, exchange.context, None, kind="canonical price")


def canonical_and_raw(inboxes: Sequence[Inbox]) -> list[tuple[Example, Example]]:
    """Replies with one price. A raw example is the second paper's: message against reply."""
    pairs = []
    for exchange in (each for inbox in inboxes for each in exchanges_of(inbox)):
        asked = [each for each in canonical_examples(exchange) if each.kind == "canonical price"]
        if len(exchange.statements) == 1 and asked and (span := asked[0].answer):
            shift, kind = exchange.reply_start, asked[0].kind
            answer = span[0] - shift, span[1] - shift
            raw = Example(exchange.asked.text, exchange.context[shift:], answer, kind=kind)
            pairs.append((asked[0], raw))
    return pairs


def _subject(exchange: Exchange, statement: Statement) -> str:
    last = {each.kind: exchange.words(each) for each in exchange.mentions_of(statement)}
    if statement.topic == "price":
        return " ".join(filter(None, (last.get("product"), last.get("variant"))))
    return (
        "" if last.keys() & {"service", "product"} else last.get("retailer", last.get("place", ""))
    )


def _stance(statement: Statement | None) -> Stance:
    flags = statement.flags if statement else ()
    return Stance.YES if "yes" in flags else Stance.NO if "no" in flags else Stance.NEITHER
