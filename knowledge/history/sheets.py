"""An account's price sheet from the store, and what has changed on it."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from knowledge.facts.book import Book
from knowledge.facts.lines import Line, Status
from knowledge.facts.settle import SHOP_HOLDS
from knowledge.facts.sheet import lines_on, sheet_of
from knowledge.history.accounts import account_state
from knowledge.history.derivation import Track, untracked
from knowledge.history.lookup import Knowledge
from knowledge.history.saved_sheets import load_sheet, save_sheet, stamp_of
from knowledge.statements.records import SALE, Origin, Statement
from knowledge.store.tables import KeptIdRow, NamingRow, PassageRow, RulingRow
from knowledge.topics.findings import Question
from knowledge.topics.registry import all_topics, topic_named

LONGEST_SAVED = timedelta(days=1)


def price_sheet(
    knowledge: Knowledge, account: str, now: datetime, track: Track = untracked
) -> list[Line]:
    """The saved sheet while it holds. Settling it again reads only the passages that are new."""
    store = knowledge.store
    stamp = stamp_of(knowledge.reader.version, knowledge.policy, knowledge.locales)
    if (lines := load_sheet(store, account, stamp, now)) is not None:
        return lines
    knowledge.read_all(account, track)
    state, book = account_state(store, account), knowledge.book(account, now)
    if not (state and book):
        return []
    with store.read() as session:
        rows = session.scalars(select(KeptIdRow).filter_by(account=account).order_by(KeptIdRow.id))
        kept = {row.id: Question(**row.question) for row in rows}
    lines = sheet_of(account, book, kept)
    save_sheet(store, account, state.revision, stamp, (now, _next_change(knowledge, book)), lines)
    return lines


def conflicts_since(
    knowledge: Knowledge, account: str, start: datetime, now: datetime
) -> list[Line]:
    """The conflicting lines that a reply after `start` has made so."""
    if knowledge.is_quick_to_read(account):
        knowledge.read_all(account)
    before, book = knowledge.book(account, start), knowledge.book(account, now)
    if not (before and book):
        return []
    recent = [each for each in everything_in(book) if each.said_at and each.said_at > start]
    lines = [each for each in lines_on(account, book, recent) if each.status is Status.CONFLICTING]
    old = (
        {each.id for each in sheet_of(account, before) if each.status is Status.CONFLICTING}
        if lines
        else set()
    )
    return [each for each in lines if each.id not in old]


def going_stale(knowledge: Knowledge, account: str, now: datetime, within: timedelta) -> list[Line]:
    """The lines that are sent now, and that age alone will soon turn into drafts. Oldest first."""

    def last_said(line: Line) -> datetime:
        return max(each.when for each in line.fact.evidence)

    sound = (each for each in price_sheet(knowledge, account, now) if not each.doubt)
    ageing = (each for each in sound if not topic_named(each.fact.topic).max_age)
    soon = (each for each in ageing if last_said(each) + knowledge.policy.max_age < now + within)
    return sorted(soon, key=last_said)


def differences(knowledge: Knowledge, account: str, now: datetime) -> list[Line]:
    """The lines on which agents last quoted something else than the list or the shop says."""
    if not (book := knowledge.book(account, now)):
        return []
    quoted = (each for each in everything_in(book) if each.origin is Origin.REPLY)
    return [each for each in lines_on(account, book, quoted) if each.other_quote]


def everything_in(book: Book) -> list[Statement]:
    return [each for topic in all_topics().values() for each in book.said(topic.mark)]


def _next_change(knowledge: Knowledge, book: Book) -> datetime:
    """When time alone may alter the sheet."""
    ages = {book.policy.max_age, *(topic.max_age for topic in all_topics().values())}
    moments: list[datetime | None] = [book.now + LONGEST_SAVED]
    for each in (*everything_in(book), *book.said(SALE)):
        moments += [each.offer_ends, each.may_last, each.starts, each.started_by, each.replaced_at]
        moments += [each.when + age for age in ages if age]
    moments.append(book.shop_read_at and book.shop_read_at + SHOP_HOLDS)
    with knowledge.store.read() as session:
        for column in (PassageRow.said_at, RulingRow.made_at, NamingRow.made_at):
            moments.append(session.scalar(select(func.min(column)).where(column > book.now)))
    return min(moment for moment in moments if moment and moment >= book.now)
