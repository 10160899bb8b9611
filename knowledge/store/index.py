"""The inverted index. A look-up costs about the same however many passages there are."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, func, insert, select
from sqlalchemy.orm import aliased

from knowledge.store.tables import PassageRow, TermRow

HAS_MONEY, HAS_DURATION, ABOUT_SHIPPING = "#money", "#duration", "#shipping"
# These narrow a search down without a look at their own long lists. They are stored.
BITS = {HAS_MONEY: 1, HAS_DURATION: 2, ABOUT_SHIPPING: 4}
UNDATED = -(2**62)
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# A term with this many passages is common, and is not counted further.
COMMON = 200

ACCOUNT = bindparam("account", type_=TermRow.account.type)


def add_terms(
    connection: Connection,
    account: str,
    passages: Iterable[tuple[int, datetime | None, Sequence[str]]],
) -> None:
    """Each passage is its id, its date and its terms."""
    rows = []
    for passage_id, said_at, terms in passages:
        marks = sum(bit for mark, bit in BITS.items() if mark in terms)
        own = {"account": account, "moment": _moment(said_at), "passage_id": passage_id}
        rows += [{"term": term, "marks": marks, **own} for term in terms]
    if rows:
        connection.execute(insert(TermRow), rows)


def newest_with(
    connection: Connection,
    account: str,
    required: Sequence[Collection[str]],
    now: datetime,
    limit: int,
) -> list[Row[Any]]:
    """The rows of the newest passages up to `now` that have a term from each of `required`.

    It walks back through the rarest group's passages, and tests each for the others.
    """
    marks = {term for group in required for term in group if len(group) == 1 and term in BITS}
    groups = [list(group) for group in required if not marks.issuperset(group)]
    if len(groups) > 1:
        groups.sort(
            key=lambda g: connection.scalar(_count(), {"account": account, "terms": g}) or 0
        )
    rarest, *others = groups or [[min(marks)]]
    values = {"account": account, "now": _moment(now), "limit": limit}
    values |= {"marks": sum(map(BITS.__getitem__, marks))}
    values |= {f"group_{number}": group for number, group in enumerate(others)}
    query = _newest(len(others))
    found = {row for term in rarest for row in connection.execute(query, values | {"term": term})}
    return sorted(found, key=lambda r: (_moment(r.said_at), r.thread, r.id), reverse=True)[:limit]


def terms_starting(connection: Connection, account: str, letter: str) -> Sequence[str]:
    values = {"account": account, "first": letter, "last": letter + "\uffff"}
    return connection.scalars(_terms_between(), values).all()


def _moment(at: datetime | None) -> int:
    return (at - EPOCH) // timedelta.resolution if at else UNDATED


@cache
def _count() -> Select[int]:
    chosen = TermRow.account == ACCOUNT, TermRow.term.in_(bindparam("terms", expanding=True))
    some = select(TermRow.passage_id).where(*chosen).limit(COMMON)
    return select(func.count()).select_from(some.subquery())


@cache
def _newest(other_groups: int) -> Select[Any]:
    marks = bindparam("marks", type_=TermRow.marks.type)
    query = (
        select(*PassageRow.__table__.columns)
        .join_from(TermRow, PassageRow)
        .where(TermRow.account == ACCOUNT, TermRow.term == bindparam("term"))
        .where(TermRow.moment <= bindparam("now"), TermRow.marks.bitwise_and(marks) == marks)
        .order_by(TermRow.moment.desc(), PassageRow.thread.desc(), PassageRow.id.desc())
    )
    for number in range(other_groups):
        other = aliased(TermRow)
        has_term = select(other.term).where(
            other.account == ACCOUNT,
            other.term.in_(bindparam(f"group_{number}", expanding=True)),
            other.moment == TermRow.moment,
            other.passage_id == TermRow.passage_id,
        )
        query = query.where(has_term.exists())
    return query.limit(bindparam("limit"))


@cache
def _terms_between() -> Select[str]:
    """It steps from each term to the next, where DISTINCT would read all of their rows."""
    lowest = select(func.min(TermRow.term).label("term")).where(TermRow.account == ACCOUNT)
    steps = lowest.where(TermRow.term >= bindparam("first")).cte(recursive=True)
    following = lowest.where(TermRow.term > steps.c.term).correlate(steps).scalar_subquery()
    is_within = steps.c.term <= bindparam("last")
    steps = steps.union_all(select(following).where(is_within))
    return select(steps.c.term).where(steps.c.term <= bindparam("last"))
