"""Wording that the brand has approved for an everyday question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from knowledge.statements.records import Origin, Role, Statement
from knowledge.statements.values.durations import Duration
from knowledge.statements.values.money import Money
from knowledge.statements.values.types import WORDING, write_value
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, best_known, doubted
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Asked, Entry, Record, Topic
from knowledge.words import words

# The matcher's chance from which an answer is sent, and from which it is a draft.
COVERED, MAY_BE_COVERED = 0.7, 0.3
# Short of being sure, it must give the answer this many times the odds of any other.
SURE, AHEAD = 0.95, 2.5


class SavedAnswer(Topic):
    """A question has the customer's `words`, or else a saved question as its `product`."""

    name, title, order = "saved_answer", "Saved answer", 90
    label, mark = "saved", "saved answer"
    mentions, is_matched = (), True
    values = WORDING

    def ask(self, asked: Asked) -> list[Question]:
        return [Question(self.name, words=asked.words)]

    def look_up(self, question: Question, record: Record) -> Finding:
        if not question.words:
            return self._of(
                self.by_question(record).get(key_of(question.product or ""), ()), record
            )
        if not ((standing := self.standing(record)) and record.judge):
            return NoFact(Reason.NEVER_STATED)
        chances = record.judge.coverage(question.words, list(standing))
        (chance, entry), *others = sorted(zip(chances, standing, strict=True), reverse=True)
        rival = next((own for own, each in others if each.answer != entry.answer), 0.0)
        is_ahead = chance >= SURE or chance * (1 - rival) >= AHEAD * rival * (1 - chance)
        if chance < MAY_BE_COVERED:
            return NoFact(Reason.NOT_COVERED)
        found = self._of(standing[entry], record)
        return (
            found
            if chance >= COVERED and is_ahead
            else NoFact(Reason.NOT_COVERED, best_known(found))
        )

    def by_question(self, record: Record) -> dict[str, list[Statement]]:
        """Every ruling on each, oldest first."""
        found: dict[str, list[Statement]] = {}
        for each in sorted(record.said(self.mark), key=lambda s: (s.dated, s.number)):
            found.setdefault(key_of(each.products[0].text), []).append(each)
        return found

    def standing(self, record: Record) -> dict[Entry, list[Statement]]:
        own = self.by_question(record).values()
        return {entry_of(said[-1]): said for said in own if not said[-1].origin.is_ending}

    def _of(self, said: Sequence[Statement], record: Record) -> Finding:
        if not said:
            return NoFact(Reason.NEVER_STATED)
        ruling, entry = said[-1], entry_of(said[-1])
        replies = () if ruling.origin.is_ending else _replies(ruling, record)
        found = record.conclude(self, [*said, *replies], entry.question)
        if not isinstance(found, Fact):
            return found
        return doubted(found, Reason.OUTDATED) if any(_outdated(entry, record)) else found


def key_of(question: str) -> str:
    return " ".join(sorted(words(question)))


def entry_of(ruling: Statement) -> Entry:
    return Entry(ruling.products[0].text, write_value(ruling.value or False))


def _replies(ruling: Statement, record: Record) -> Iterator[Statement]:
    found = record.judge.replies_since(entry_of(ruling), ruling.when) if record.judge else ()
    for passage, agrees in found:
        said = replace(ruling, passage=passage, span=passage.reply, origin=Origin.REPLY)
        said = replace(said, listing=None, replaced_at=None)
        yield said if agrees else replace(said, value=None, role=Role.MAY_STATE, sure=False)


def _outdated(entry: Entry, record: Record) -> Iterator[Statement]:
    """Its prices, rates and times that are not what the facts now say."""
    topics = {topic.mark: topic for topic in all_topics().values()}
    said = [s for s in (record.judge.statements_in(entry) if record.judge else ()) if s.is_quote]
    for each in (each for each in said if isinstance(each.value, Money | Duration)):
        product, variant = (n[-1].text if n else None for n in (each.products, each.variants))
        place = each.place.name if each.place else None
        asked = Question(topics[each.topic].name, product, variant, place, service=each.service)
        found = record.look_up(asked)
        is_a_guess = isinstance(found, NoFact) and found.reason is Reason.LONGER_NAME
        fact = None if is_a_guess else best_known(found)
        if fact and all(fact.value != own.value for own in said if own.topic == each.topic):
            yield each


TOPIC = SavedAnswer()
