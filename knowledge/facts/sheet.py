"""The price sheet: all that an account has told its customers, as the bot would now look it up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from knowledge.facts.book import Book
from knowledge.facts.lines import Line
from knowledge.statements.locale import Locale
from knowledge.statements.records import Statement
from knowledge.topics.findings import Finding, NoFact, Question, Reason
from knowledge.topics.registry import all_topics


def sheet_of(
    account: str, book: Book, kept_ids: Mapping[str, Question] | None = None
) -> list[Line]:
    """`kept_ids` has ids that were given out under other names, each with its question."""
    said = (each for topic in all_topics().values() for each in book.said(topic.mark))
    lines = {line.id: line for line in lines_on(account, book, said)}
    wholes = {_standing(n) for n in lines.values() if not n.fact.variant}
    earlier: defaultdict[str, list[str]] = defaultdict(list)
    for kept, question in (kept_ids or {}).items():
        if line := line_of(account, book.look_up(question), book.locale):
            is_own = line.fact.topic == question.topic
            earlier[line.id] += [kept] * is_own
            lines |= {line.id: line} if is_own else {}
    shown = [
        replace(line, kept_ids=tuple(sorted(earlier[key], key=lambda kept: kept != key)))
        for key, line in lines.items()
        # A variant at the price of the whole product needs no line of its own.
        if earlier[key] or not (line.fact.variant and _standing(line) in wholes)
    ]
    order = list(all_topics())
    return sorted(shown, key=lambda line: (order.index(line.fact.topic), line.subject.lower()))


def _standing(line: Line) -> tuple[object, ...]:
    return (
        line.fact.subject,
        line.fact.value,
        line.doubt,
        line.fact.coming and line.fact.coming.value,
    )


def lines_on(account: str, book: Book, statements: Iterable[Statement]) -> list[Line]:
    """Those that these statements bear on."""
    lines: dict[str, Line] = {}
    for question in questions_on(book, statements):
        line = line_of(account, book.look_up(question), book.locale)
        if line and line.fact.topic == question.topic:
            lines.setdefault(line.id, line)
    return list(lines.values())


def questions_on(book: Book, statements: Iterable[Statement]) -> list[Question]:
    topics = {topic.mark: topic for topic in all_topics().values()}
    questions = (q for each in statements for q in topics[each.topic].questions_on(each, book))
    return list(dict.fromkeys(questions))


def line_of(account: str, finding: Finding, locale: Locale) -> Line | None:
    if not isinstance(finding, NoFact):
        return Line(account, finding, locale=locale)
    fact = finding.draft or finding.past
    # The draft for a longer name is another subject's fact, which has its own line.
    return (
        Line(account, fact, finding.reason, locale=locale)
        if fact and finding.reason is not Reason.LONGER_NAME
        else None
    )
