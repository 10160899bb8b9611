"""Keeping an erasure from bringing an old value back, where the erased reply had changed it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from knowledge.lines import Line
from knowledge.lookup import Knowledge
from knowledge.records import Fact, Finding, Question
from knowledge.rulings import add_rulings
from knowledge.sheet import questions_in
from knowledge.store.database import Store
from knowledge.verdicts import retire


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
        if shelf := knowledge.shelf(account, now):
            for question in questions_in(knowledge, shelf, shelf.in_thread(thread)):
                before[account, question] = knowledge.look_up(account, question, now)
    retired: list[Line] = []
    yield retired
    for (account, question), was in before.items():
        found = knowledge.look_up(account, question, now)
        if isinstance(found, Fact) and not (isinstance(was, Fact) and was.value == found.value):
            retired.append(Line(account, found))
            add_rulings(store, account, [retire(retired[-1], author, now)])
