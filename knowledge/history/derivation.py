"""Changing the history, with its passages kept in step.

The slow part is worked out first and then written in one transaction, in which only the threads
that came out differently are touched. So on SQLite a running desk waits for the writing alone.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from functools import cache
from typing import Any, cast

from sqlalchemy import Select, delete, func, insert, select, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from ingest.cleaning.passages import Derived, Habits, derive_passages
from ingest.cleaning.personal import brand_words
from ingest.cleaning.templates import Edge, Template
from ingest.records import Message, Passage
from knowledge.history.reading import PASSAGE_COLUMNS
from knowledge.history.saved_sheets import note_change
from knowledge.statements.locale import Locale, learn_locale
from knowledge.statements.records import LONG_AGO
from knowledge.store.database import Store, in_parts
from knowledge.store.digests import text_digest
from knowledge.store.tables import (
    AccountRow,
    AutomaticRow,
    KeptRow,
    MessageRow,
    PassageRow,
    RulingRow,
    TemplateRow,
)

# Raise this with any change to how passages or locales are made from messages.
DERIVATION = 5
# Whoever changes messages holds this lock, from reading them until the change is written.
HISTORY_LOCK = "history"
# Below this an account's templates and currency are learned again with every change.
FEW_PASSAGES = 300
MESSAGE_FIELDS = [each.name for each in fields(Message)]
READING_COLUMNS = PassageRow.read_by, PassageRow.notes
PASSAGE_FIELDS = [each.name for each in fields(Passage)]

# Yields the steps of a long job, and may show how far it has come.
Track = Callable[[Sequence[int], str], Iterable[int]]


def untracked(steps: Sequence[int], _description: str) -> Iterable[int]:
    return steps


@dataclass(frozen=True)
class Change:
    """`added` has messages by key, and `removed` the thread of each key that goes.

    The `undated` keys get `as_of`, and the `misdated` lose theirs.
    With `whole`, the account's habits are learned again.
    """

    account: str
    added: Mapping[str, Message] = field(default_factory=dict)
    removed: Mapping[str, str] = field(default_factory=dict)
    undated: Collection[str] = ()
    as_of: datetime | None = None
    whole: bool = False
    misdated: Collection[str] = ()


@dataclass(frozen=True)
class _Plan:
    """`learned` and `templates` are None where the account's stay as they are."""

    change: Change
    old: list[Passage]
    new: list[Passage]
    learned: dict[str, Any] | None
    templates: Counter[Template] | None


def apply_changes(
    store: Store, changes: Sequence[Change], also: Callable[[Session], object] = lambda _: None
) -> None:
    """All or nothing, with whatever `also` writes after them. The caller holds HISTORY_LOCK."""
    with store.read() as session:
        plans = [_plan(session, change) for change in changes]
    with store.write() as session:
        for plan in plans:
            session.execute(store.insert_new(AccountRow).values(name=plan.change.account))
            _write_passages(session, plan)
            _write_messages(session, plan.change)
            _write_account(session, plan)
        also(session)


def _plan(session: Session, change: Change) -> _Plan:
    account = session.get(AccountRow, change.account)
    if account is None or change.whole or _is_unsettled(session, account):
        return _plan_whole(session, change)
    threads = sorted({*change.removed.values(), *(each.thread for each in change.added.values())})
    messages = _messages(session, change, threads)
    derived = derive_passages(messages, _habits(session, account, threads))
    old, new = _differences(_passages(session, change.account, threads), derived.passages)
    return _Plan(change, old, new, None, None)


def _plan_whole(session: Session, change: Change) -> _Plan:
    derived = derive_passages(_messages(session, change, None))
    locale = learn_locale(derived.passages)
    if not locale.currency:
        query = select(RulingRow.value).filter_by(account=change.account)
        values = session.scalars(query.order_by(RulingRow.id.desc()).limit(FEW_PASSAGES))
        listed = [Passage("", "", "", value, None) for value in values]
        locale = learn_locale([*derived.passages, *listed])
    old, new = _differences(_passages(session, change.account, None), derived.passages)
    learned = _learned(derived, locale)
    if session.scalar(select(KeptRow.key).filter_by(account=change.account).limit(1)):
        account = session.get_one(AccountRow, change.account)
        # What has expired showed the locale better than the rest may.
        learned |= {name: own for name in asdict(locale) if (own := getattr(account, name))}
    return _Plan(change, old, new, learned, derived.templates)


def _is_unsettled(session: Session, account: AccountRow) -> bool:
    enough = select(PassageRow.id).filter_by(account=account.name).offset(FEW_PASSAGES).limit(1)
    return account.derivation != DERIVATION or session.scalar(enough) is None


def _learned(derived: Derived, locale: Locale) -> dict[str, Any]:
    habits = {"removed": dict(derived.removed), "greets_by_name": derived.greets_by_name}
    return asdict(locale) | asdict(derived.voice) | habits | {"derivation": DERIVATION}


def _habits(session: Session, account: AccountRow, threads: Sequence[str]) -> Habits:
    @cache
    def is_brand_word(word: str) -> bool:
        """Passages have lost their names, so a word in another thread's reply is no name."""
        query = select(PassageRow.thread, PassageRow.reply).filter_by(account=account.name)
        query = query.where(PassageRow.reply.icontains(word, autoescape=True))
        found = session.execute(query.limit(100))
        return any(word in brand_words(reply) for own, reply in found if own not in changing)

    changing = set(threads)
    rows = session.scalars(select(TemplateRow).filter_by(account=account.name))
    templates = Counter({Template(cast(Edge, r.edge), r.wording): r.count for r in rows})
    return Habits(templates, account.greets_by_name, is_brand_word)


def _rows(
    session: Session,
    query: Select[Any],
    column: InstrumentedAttribute[str],
    threads: Sequence[str] | None,
) -> Iterator[Any]:
    """Those of the threads, or with None all."""
    if threads is None:
        yield from session.execute(query)
    for part in in_parts(threads or ()):
        yield from session.execute(query.where(column.in_(part)))


def _messages(session: Session, change: Change, threads: Sequence[str] | None) -> list[Message]:
    """The messages as they will be after the change, oldest first."""
    when = func.coalesce(MessageRow.sent_at, MessageRow.as_of)
    columns = [when if name == "sent_at" else getattr(MessageRow, name) for name in MESSAGE_FIELDS]
    query = select(MessageRow.key, *columns).filter_by(account=change.account)
    rows = _rows(session, query.order_by(MessageRow.id), MessageRow.thread, threads)
    keyed = {key: Message(*values) for key, *values in rows if key not in change.removed}
    keyed |= change.added
    for key in (each for each in change.misdated if each in keyed):
        keyed[key] = replace(keyed[key], sent_at=None)
    for key in change.undated:
        keyed[key] = replace(keyed[key], sent_at=keyed[key].sent_at or change.as_of)
    automatic = set(session.scalars(select(AutomaticRow.digest)))
    messages = [_as_evidence(each, automatic) if automatic else each for each in keyed.values()]
    return sorted(messages, key=lambda message: message.sent_at or LONG_AGO)


def _as_evidence(message: Message, automatic: Collection[str]) -> Message:
    """What the bot sent by itself is no evidence, so it comes back from an export without text."""
    is_imported_reply = message.from_brand and message.conversation_id is None
    is_automatic = is_imported_reply and text_digest(message.text) in automatic
    return replace(message, text="") if is_automatic else message


def _passages(session: Session, account: str, threads: Sequence[str] | None) -> list[Passage]:
    query = select(*PASSAGE_COLUMNS).filter_by(account=account).order_by(PassageRow.id)
    return [Passage(*row) for row in _rows(session, query, PassageRow.thread, threads)]


def _differences(old: list[Passage], new: list[Passage]) -> tuple[list[Passage], list[Passage]]:
    """Whole threads, since the order of a thread's undated passages is that of their ids."""
    sides: defaultdict[str, tuple[list[Passage], list[Passage]]] = defaultdict(lambda: ([], []))
    for side, passages in enumerate((old, new)):
        for passage in passages:
            sides[passage.thread][side].append(passage)
    changed = {thread for thread, (before, after) in sides.items() if before != after}
    return [p for p in old if p.thread in changed], [p for p in new if p.thread in changed]


def _write_messages(session: Session, change: Change) -> None:
    for keys in in_parts(list(change.removed)):
        session.execute(delete(MessageRow).where(MessageRow.key.in_(keys)))
    for part in in_parts(list(change.added.items())):
        rows = [_columns(message, MESSAGE_FIELDS) | {"key": key} for key, message in part]
        session.connection().execute(insert(MessageRow), rows)
    for keys in in_parts(list(change.undated)):
        chosen = MessageRow.key.in_(keys) & MessageRow.as_of.is_(None)
        session.execute(update(MessageRow).where(chosen).values(as_of=change.as_of))
    for keys in in_parts(list(change.misdated)):
        session.execute(update(MessageRow).where(MessageRow.key.in_(keys)).values(as_of=None))


def _write_passages(session: Session, plan: _Plan) -> None:
    """A passage that has not changed keeps its notes, though its thread is written anew."""
    account, readings = plan.change.account, dict[Passage, Sequence[object]]()
    for threads in in_parts(sorted({passage.thread for passage in plan.old})):
        own = (PassageRow.account == account) & PassageRow.thread.in_(threads)
        query = select(*READING_COLUMNS, *PASSAGE_COLUMNS).where(own)
        readings |= {Passage(*row[2:]): row[:2] for row in session.execute(query)}
        session.execute(delete(PassageRow).where(own))
    revision = note_change(session, account)
    for passages in in_parts(plan.new):
        rows = [
            _columns(each, PASSAGE_FIELDS)
            | dict(zip(("read_by", "notes"), readings.get(each, ("", None)), strict=True))
            | {"account": account, "read_at": revision}
            for each in passages
        ]
        session.connection().execute(insert(PassageRow), rows)


def _write_account(session: Session, plan: _Plan) -> None:
    if plan.learned is None or plan.templates is None:
        return
    account = plan.change.account
    session.execute(delete(TemplateRow).filter_by(account=account))
    session.add_all(
        TemplateRow(account=account, edge=template.edge, wording=template.wording, count=count)
        for template, count in plan.templates.items()
    )
    session.execute(update(AccountRow).filter_by(name=account).values(plan.learned))


def _columns(record: object, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}
