"""Putting the brand's own links, emails and addresses back into passages, which have lost all."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from sqlalchemy import select

from ingest.cleaning.personal import COMPILED, LINK
from ingest.records import Passage
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import MessageRow

RESTORED = ("[link]", "[email]", "[address]", "[number]", "[code]")


def with_own_details(
    store: Store, account: str, passages: Sequence[Passage], customers: Mapping[str, str]
) -> list[Passage]:
    """One is the brand's own if it was given to several customers, and none of them wrote it."""
    threads = sorted({p.thread for p in passages if any(each in p.reply for each in RESTORED)})
    given: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    written = []
    columns = MessageRow.thread, MessageRow.from_brand, MessageRow.text
    with store.read() as session:
        for part in in_parts(threads):
            query = select(*columns).filter_by(account=account).where(MessageRow.thread.in_(part))
            for thread, from_brand, text in session.execute(query):
                for placeholder, detail in _details(text) if from_brand else ():
                    given[thread, placeholder].add(detail)
                if not from_brand:
                    written.append(text.lower())
    told, theirs = defaultdict(set), "\n".join(written)
    for (thread, _), details in given.items():
        for detail in details:
            told[detail].add(customers.get(thread))

    def restored(passage: Passage) -> Passage:
        reply = passage.reply
        for placeholder in RESTORED:
            detail, *others = given.get((passage.thread, placeholder)) or [""]
            if len(told[detail] - {None}) > 1 and not others and detail.lower() not in theirs:
                reply = reply.replace(placeholder, detail)
        return replace(passage, reply=reply)

    return list(map(restored, passages))


def customers_of(store: Store, account: str, passages: Sequence[Passage]) -> dict[str, str]:
    """By thread. One customer may have many."""
    query = select(MessageRow.thread, MessageRow.sender).filter_by(
        account=account, from_brand=False
    )
    with store.read() as session:
        parts = in_parts(sorted({each.thread for each in passages}))
        found = (session.execute(query.where(MessageRow.thread.in_(part))) for part in parts)
        return {thread: sender for rows in found for thread, sender in rows}


def _details(text: str) -> Iterator[tuple[str, str]]:
    for placeholder, pattern in (("[link]", LINK), *COMPILED):
        yield from ((placeholder, each[0]) for each in pattern.finditer(text))
        text = pattern.sub(placeholder, text)
