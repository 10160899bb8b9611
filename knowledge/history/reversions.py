"""Keeping an erasure from bringing an old value back, where the erased reply had changed it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from knowledge.facts.lines import Line
from knowledge.facts.sheet import questions_on
from knowledge.facts.verdicts import retire
from knowledge.history.lookup import Knowledge
from knowledge.history.rulings import add_rulings
from knowledge.history.sheets import everything_in
from knowledge.store.database import Store
from knowledge.topics.findings import Fact, Finding, Question


@contextmanager
def reversions_retired(
    store: Store,
    knowledge: Knowledge,
    threads: Iterable[tuple[str, str]],
    author: str,
    now: datetime,
) -> Iterator[list[Line]]:
    """Around the erasure of `threads`, by account. The list then holds the retired facts."""
    before: dict[tuple[str, Question], Finding] = {}
    for account, thread in threads:
        knowledge.read_all(account)
        if book := knowledge.book(account, now):
            own = (each for each in everything_in(book) if each.passage.thread == thread)
            before |= {(account, each): book.look_up(each) for each in questions_on(book, own)}
    retired: list[Line] = []
    yield retired
    for (account, question), was in before.items():
        found = knowledge.look_up(account, question, now)
        if isinstance(found, Fact) and not (isinstance(was, Fact) and was.value == found.value):
            retired.append(Line(account, found))
            add_rulings(store, account, [retire(retired[-1], author, now)])
