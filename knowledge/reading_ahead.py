"""Reading passages before anyone asks about them, so that a first question is as quick as any."""

from datetime import datetime

from sqlalchemy import select, update

from knowledge.lookup import Knowledge
from knowledge.retrieval import as_passage
from knowledge.sheet import questions_in
from knowledge.store.database import Store
from knowledge.store.tables import PassageRow
from knowledge.subjects import is_worth_reading

# Most passages need no reading, and are only marked.
CANDIDATES = 100


def read_ahead(store: Store, knowledge: Knowledge, now: datetime) -> bool:
    """Read one passage, and say whether there may be more."""
    # The weights alone, or processes with different back ends would undo each other's marks.
    version = knowledge.reader.version.partition("-")[0]
    is_unread = (PassageRow.read_by < version) | (PassageRow.read_by > version)  # != uses no index
    with store.read() as session:
        rows = session.execute(
            select(PassageRow.__table__).where(is_unread).limit(CANDIDATES)
        ).all()
    done = []
    for row in rows:
        done.append(row.id)
        if is_worth_reading(passage := as_passage(row)):
            if shelf := knowledge.shelf(row.account, now):
                questions_in(knowledge, shelf, [passage])
            break
    if done:
        with store.write() as session:
            session.execute(
                update(PassageRow).where(PassageRow.id.in_(done)).values(read_by=version)
            )
    return bool(done)
