"""Which messages of an import are stored already, though they came in another form.

A spreadsheet drops a time's seconds and its offset. Meta's API and its archive name threads and
senders differently, but agree on the words and the second.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from ingest.records import Message
from knowledge.statements.locale import Locale
from knowledge.store.database import in_parts
from knowledge.store.tables import AccountRow, MessageRow

SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)


class _Stored(NamedTuple):
    key: str
    thread: str
    sender: str
    sender_id: str | None
    from_brand: bool
    text: str
    sent_at: datetime


@dataclass
class SortedOut:
    """`stored` has the keys that the others have here. `ids` are senders' that those lacked."""

    new: dict[str, Message]
    stored: set[str]
    ids: dict[str, str] = field(default_factory=dict)

    def pass_ids_on(self, session: Session) -> None:
        """So that a customer can still be found by her id, in the copy that is kept."""
        for key, sender_id in self.ids.items():
            session.execute(update(MessageRow).filter_by(key=key).values(sender_id=sender_id))


def sort_out(
    session: Session, account: str, given: Mapping[str, Message], raw: Mapping[str, Message]
) -> SortedOut:
    """`raw` has each message by its key as the file dated it, before it was put in a time zone."""
    asked = (select(MessageRow.key).where(MessageRow.key.in_(part)) for part in in_parts([*given]))
    known = {key for query in asked for key in session.scalars(query)}
    found = SortedOut({k: m for k, m in given.items() if k not in known}, known)
    row = session.get(AccountRow, account)
    if not (row and (times := [m.sent_at for m in found.new.values() if m.sent_at])):
        return found
    query = select(*(getattr(MessageRow, name) for name in _Stored._fields)).where(
        MessageRow.account == account,
        MessageRow.conversation_id.is_(None),
        MessageRow.sent_at.between(min(times) - DAY, max(times) + DAY),
    )
    others = [_Stored(*row) for row in session.execute(query) if row.key not in found.stored]
    locale = Locale(timezone=row.timezone)
    copies = _resaved(found.new, others, raw, locale)
    taken = set(copies.values())
    left = {key: each for key, each in found.new.items() if key not in copies}
    copies |= _renamed(left, [each for each in others if each not in taken])
    # What is new in such a thread goes on from what is stored of it.
    threads = {given[key].thread: copy.thread for key, copy in copies.items()}
    senders = {(given[key].thread, given[key].sender): copy.sender for key, copy in copies.items()}
    new = {
        key: replace(
            each,
            thread=threads.get(each.thread, each.thread),
            sender=senders.get((each.thread, each.sender), each.sender),
        )
        for key, each in found.new.items()
        if key not in copies
    }
    lacking = (
        (copy.key, given[key].sender_id) for key, copy in copies.items() if not copy.sender_id
    )
    ids = {key: sender_id for key, sender_id in lacking if sender_id}
    return SortedOut(new, found.stored | {each.key for each in copies.values()}, ids)


def _resaved(
    new: Mapping[str, Message], others: list[_Stored], raw: Mapping[str, Message], locale: Locale
) -> dict[str, _Stored]:
    """In the same thread at the same minute, of UTC or of the account's clock."""
    alike: defaultdict[tuple[object, ...], list[_Stored]] = defaultdict(list)
    for each in others:
        alike[each.thread, *_said(each)].append(each)
    copies = {}
    for key, message in new.items():
        own = alike.get((message.thread, *_said(message)), [])
        times = [each for each in (message.sent_at, raw[key].sent_at) if each]
        if copy := next((s for s in own if any(_is_at(s.sent_at, t, locale) for t in times)), None):
            copies[key] = copy
            own.remove(copy)
    return copies


def _is_at(stored: datetime, given: datetime, locale: Locale) -> bool:
    on_the_clock = stored + (stored.astimezone(locale.zone).utcoffset() or timedelta())
    within = SECOND if stored.second and given.second else MINUTE
    return any(abs(each - given) < within for each in (stored, on_the_clock))


def _renamed(new: Mapping[str, Message], others: list[_Stored]) -> dict[str, _Stored]:
    """At the same second in another thread, where both sides' messages show it to be the same."""
    alike: defaultdict[tuple[object, ...], list[_Stored]] = defaultdict(list)
    for each in others:
        alike[int(each.sent_at.timestamp()), *_said(each)].append(each)
    pairs = [
        (key, each, copy)
        for key, each in new.items()
        if each.sent_at
        for copy in alike.get((int(each.sent_at.timestamp()), *_said(each)), ())
    ]
    votes = Counter((m.thread, copy.thread, m.from_brand) for _, m, copy in pairs if m.text)
    return {
        key: copy
        for key, each, copy in pairs
        if all(votes[each.thread, copy.thread, side] for side in (True, False))
    }


def _said(message: Message | _Stored) -> tuple[bool, str]:
    """Exports differ in their quotation marks and line breaks."""
    return message.from_brand, "".join(filter(str.isalnum, message.text)) or message.text
