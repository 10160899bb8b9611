"""The list of imports, with what each of them brought."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from knowledge.history.derivation import Change
from knowledge.store.database import Store, in_parts
from knowledge.store.tables import ImportedRow, ImportRow


@dataclass(frozen=True)
class Entry:
    file: str
    layout: str
    made_at: datetime
    author: str | None = None


@dataclass(frozen=True)
class Logged:
    """`added` counts the new messages, or the new and changed prices."""

    id: int
    file: str
    layout: str
    accounts: list[str]
    added: int
    made_at: datetime
    author: str | None = None


def logged_imports(store: Store) -> list[Logged]:
    """Oldest first."""
    with store.read() as session:
        return list(map(logged, session.scalars(select(ImportRow).order_by(ImportRow.id))))


def logged(row: ImportRow) -> Logged:
    return Logged(row.id, row.file, row.layout, row.accounts, row.added, row.made_at, row.author)


def log_import(session: Session, entry: Entry, accounts: Sequence[str], added: int) -> int:
    session.add(row := ImportRow(**asdict(entry), accounts=sorted(accounts), added=added))
    session.flush()
    return row.id


def log_messages(
    session: Session, entry: Entry, changes: Sequence[Change], stored: Collection[str]
) -> None:
    """Of the messages that were `stored` already, it holds those that only imports hold."""
    added = {key for each in changes for key in each.added}
    dated = {key for each in changes for key in each.undated}
    held = set(added)
    for keys in in_parts(sorted(stored)):
        query = select(ImportedRow.key).where(ImportedRow.key.in_(keys), ImportedRow.holds)
        held.update(session.scalars(query))
    import_id = log_import(session, entry, [each.account for each in changes], len(added))
    for keys in in_parts(sorted(held | dated)):
        rows = [{"key": key, "holds": key in held, "dated": key in dated} for key in keys]
        session.connection().execute(insert(ImportedRow).values(import_id=import_id), rows)
