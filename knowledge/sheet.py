"""The price sheet: all that an account has told its customers, as the bot would now look it up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, time, timedelta

from sqlalchemy import func, select

from ingest.records import Passage
from knowledge.derivation import Track, untracked
from knowledge.lines import Line, Status
from knowledge.lookup import Knowledge
from knowledge.records import (
    Finding,
    NoFact,
    Policy,
    Question,
    Reason,
    Statement,
    Topic,
)
from knowledge.retrieval import Shelf
from knowledge.rulings import Ruled, rulings_on
from knowledge.saved_sheets import load_sheet, save_sheet, stamp_of
from knowledge.store.tables import PassageRow, RulingRow
from knowledge.subjects import (
    is_worth_reading,
    price_questions,
    shipping_questions,
    stockist_questions,
    worth_reading,
)

PASSAGES_AT_ONCE = 25


def price_sheet(
    knowledge: Knowledge, account: str, now: datetime, track: Track = untracked
) -> list[Line]:
    """The saved sheet while it holds. Settling it again reads only the passages that are new."""
    shelf = knowledge.shelf(account, now)
    if shelf is None:
        return []
    stamp = stamp_of(knowledge.reader.version, knowledge.policy)
    if (lines := load_sheet(shelf.store, account, stamp, now)) is None:
        lines = _settle(knowledge, shelf, track)
        span = now, _next_change(shelf, lines, knowledge.policy)
        save_sheet(shelf.store, account, shelf.revision, stamp, span, lines)
    return lines


def conflicts_since(
    knowledge: Knowledge, account: str, start: datetime, now: datetime
) -> list[Line]:
    """The conflicting lines that a reply after `start` has made so."""
    if (shelf := knowledge.shelf(account, now)) is None:
        return []
    recent = [each for each in shelf.everything(since=start) if is_worth_reading(each)]
    lines: dict[str, Line] = {}
    for question in questions_in(knowledge, shelf, recent):
        if _is_conflict(line := _line(account, knowledge.look_up(account, question, now))):
            before = _line(account, knowledge.look_up(account, question, start))
            lines |= {line.id: line} if line and not _is_conflict(before) else {}
    return list(lines.values())


def _is_conflict(line: Line | None) -> bool:
    return line is not None and line.status is Status.CONFLICTING


def _next_change(shelf: Shelf, lines: list[Line], policy: Policy) -> datetime:
    """When time alone may alter it. A price that is announced for a day starts at midnight."""
    midnight = datetime.combine(shelf.now.date() + timedelta(days=1), time(), shelf.now.tzinfo)
    said = [each for line in lines for each in line.fact.timeline]
    moments = [midnight, *(each.offer_ends for each in said)]
    moments += [each.said_at + policy.max_age for each in said if each.said_at]
    with shelf.store.read() as session:
        for column in (PassageRow.said_at, RulingRow.made_at):
            moments.append(session.scalar(select(func.min(column)).where(column > shelf.now)))
    return min(moment for moment in moments if moment and moment >= shelf.now)


def _settle(knowledge: Knowledge, shelf: Shelf, track: Track) -> list[Line]:
    account, now = shelf.account, shelf.now
    questions = questions_in(knowledge, shelf, worth_reading(shelf), track)
    lines: dict[str, Line] = {}
    for index in track(range(len(questions)), f"Settling {account}"):
        finding = knowledge.look_up(account, questions[index], now)
        if (line := _line(account, finding)) and line.fact.topic is questions[index].topic:
            lines.setdefault(line.id, line)
    covered = {statement for line in lines.values() for statement in line.fact.timeline}
    for line in _ruled_lines(knowledge, shelf, covered):
        lines.setdefault(line.id, line)
    order = list(Topic)
    return sorted(lines.values(), key=lambda n: (order.index(n.fact.topic), n.subject.lower()))


def questions_in(
    knowledge: Knowledge, shelf: Shelf, passages: Sequence[Passage], track: Track = untracked
) -> list[Question]:
    """The questions that these passages may answer."""
    questions: list[Question] = []
    reader = knowledge.reader
    for first in track(range(0, len(passages), PASSAGES_AT_ONCE), f"Reading {shelf.account}"):
        chunk = passages[first : first + PASSAGES_AT_ONCE]
        questions += price_questions(reader, chunk)
        questions += shipping_questions(reader, chunk, shelf.profile.home)
        questions += stockist_questions(reader, chunk)
    return list(dict.fromkeys(questions))


def _line(account: str, finding: Finding) -> Line | None:
    if not isinstance(finding, NoFact):
        return Line(account, finding)
    # The draft for a longer or a vaguer name is another subject's fact, which has its own line.
    is_own = finding.reason not in (Reason.LONGER_NAME, Reason.NEVER_STATED)
    fact = finding.draft or finding.past
    return Line(account, fact, finding.reason) if fact and is_own else None


def _ruled_lines(knowledge: Knowledge, shelf: Shelf, covered: set[Statement]) -> Iterator[Line]:
    """The rulings on subjects that the history is silent on, such as most of a price list."""
    groups: defaultdict[tuple[Topic, str, str, str], list[Ruled]] = defaultdict(list)
    for each in (ruled for topic in Topic for ruled in rulings_on(shelf, topic)):
        ruling = each.ruling
        groups[ruling.topic, ruling.subject, ruling.variant, ruling.service].append(each)
    for (topic, subject, variant, service), group in groups.items():
        if group[-1].statement not in covered:
            inquiry = knowledge.inquiry(shelf, Question(topic, service=service))
            found = inquiry.conclude([r.statement for r in group], subject or None, variant or None)
            yield from filter(None, [_line(shelf.account, found)])
