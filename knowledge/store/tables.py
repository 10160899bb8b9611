"""The history tables. Messages and rulings are the record; the rest is derived from them."""

from datetime import UTC, datetime
from secrets import randbelow
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    DateTime,
    Dialect,
    ForeignKey,
    Index,
    MetaData,
    Text,
    TypeDecorator,
    false,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# Ordered by code point on both databases, whatever the server's locale.
PlainText = Text().with_variant(Text(collation="C"), "postgresql")


class UtcDateTime(TypeDecorator[datetime]):
    """An aware time, stored as UTC because SQLite keeps no offset."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # SQLite can only alter constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: UtcDateTime, str: Text}


class AccountRow(Base):
    __tablename__ = "accounts"

    name: Mapped[str] = mapped_column(primary_key=True)
    currency: Mapped[str | None]
    home: Mapped[str | None]
    timezone: Mapped[str | None]
    greeting: Mapped[str | None]
    sign_off: Mapped[str | None]
    # How much personal data of each kind its passages have lost.
    removed: Mapped[dict[str, int] | None] = mapped_column(JSON)
    # Whether its agents open with the customer's name alone, as in "Jo. It's £4."
    greets_by_name: Mapped[bool] = mapped_column(server_default=false())
    # The version of the code that derived its passages; another version derives them again.
    derivation: Mapped[int] = mapped_column(default=0)
    # Counts the changes to its passages, their notes and its rulings. It starts anywhere, so that
    # a running process takes no account for an earlier one of its name, whose import was undone.
    revision: Mapped[int] = mapped_column(default=lambda: randbelow(2**30), server_default="0")


class MessageRow(Base):
    __tablename__ = "messages"
    __table_args__ = (Index(None, "account", "thread"), Index(None, "account", "sent_at"))

    id: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str] = mapped_column(unique=True)
    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"))
    thread: Mapped[str]
    sender: Mapped[str]
    from_brand: Mapped[bool]
    text: Mapped[str]
    sent_at: Mapped[datetime | None]
    # The import's --as-of, for a message that has no date of its own.
    as_of: Mapped[datetime | None]
    source_id: Mapped[str | None]
    reply_to: Mapped[str | None]
    sender_id: Mapped[str | None]
    conversation_id: Mapped[int | None] = mapped_column(index=True)
    settles: Mapped[bool] = mapped_column(server_default=false())
    points_at: Mapped[str | None]


class ErasedRow(Base):
    """The digest of something erased, so that no import or second delivery brings it back.

    While it is `pending`, copies may be left in the history or in the database's free space.
    """

    __tablename__ = "erased"

    digest: Mapped[str] = mapped_column(primary_key=True)
    account: Mapped[str | None]
    said_at: Mapped[datetime | None]
    pending: Mapped[bool] = mapped_column(index=True)


class AutomaticRow(Base):
    """The digest of a reply that only repeated the history, and is no evidence in an export."""

    __tablename__ = "automatic_replies"

    digest: Mapped[str] = mapped_column(primary_key=True)


class RulingRow(Base):
    """A line of a price list or of the shop, or an agent's verdict on a fact.

    Rows are only ever added, but for an import that is undone and a change of `stock`.
    """

    __tablename__ = "rulings"
    __table_args__ = (Index(None, "account", "topic", "subject"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"))
    topic: Mapped[str]
    # A product, a place or a stockist. Empty for shipping at home.
    subject: Mapped[str]
    variant: Mapped[str]
    service: Mapped[str]
    origin: Mapped[str]
    value: Mapped[str]
    condition: Mapped[str | None]
    author: Mapped[str]
    made_at: Mapped[datetime]
    starts: Mapped[datetime | None]
    ends: Mapped[datetime | None]
    is_offer: Mapped[bool] = mapped_column(server_default=false())
    sale_value: Mapped[str | None]
    sale_starts: Mapped[datetime | None]
    sale_ends: Mapped[datetime | None]
    terms: Mapped[str] = mapped_column(server_default="")
    link: Mapped[str | None]
    stock: Mapped[str | None]
    ships_apart: Mapped[bool] = mapped_column(server_default=false())
    import_id: Mapped[int | None] = mapped_column(index=True)


class ImportRow(Base):
    """An import that can be undone. Its id is never given to another."""

    __tablename__ = "imports"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    file: Mapped[str]
    layout: Mapped[str]
    accounts: Mapped[list[str]] = mapped_column(JSON)
    added: Mapped[int]
    made_at: Mapped[datetime]
    author: Mapped[str | None]


class ImportedRow(Base):
    """A message that an import holds, or that it only `dated`. It stays while any holds it."""

    __tablename__ = "imported"

    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"), primary_key=True)
    key: Mapped[str] = mapped_column(
        ForeignKey("messages.key", ondelete="CASCADE"), primary_key=True, index=True
    )
    holds: Mapped[bool]
    dated: Mapped[bool]


class ShopRow(Base):
    """An account's shop at its last good read. Its prices and zones are rulings."""

    __tablename__ = "shops"

    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"), primary_key=True)
    read_at: Mapped[datetime]
    currency: Mapped[str]
    home: Mapped[str | None]
    timezone: Mapped[str | None]
    policies: Mapped[list[list[str]]] = mapped_column(JSON)
    # Whether agents have been told that it has gone unread since.
    is_reported: Mapped[bool] = mapped_column(server_default=false())


class PostRow(Base):
    """Something that messages point at. Of another account's post only the id is kept."""

    __tablename__ = "posts"

    account: Mapped[str] = mapped_column(primary_key=True)
    pointer: Mapped[str] = mapped_column(primary_key=True)
    # As pointers: its permalink, and the post of an advert or the page that it sends people to.
    alias: Mapped[str | None] = mapped_column(index=True)
    leads_to: Mapped[str | None]
    kind: Mapped[str] = mapped_column(server_default="")
    is_own: Mapped[bool] = mapped_column(server_default=false())
    caption: Mapped[str] = mapped_column(server_default="")
    link: Mapped[str | None]
    # The names of its products, by Meta's tags and by an agent.
    tags: Mapped[list[str] | None] = mapped_column(JSON)
    names: Mapped[list[str] | None] = mapped_column(JSON)
    named_by: Mapped[str | None]
    # The id of the inbox through which Meta is to be asked, and when it last was, by the machine.
    wanted_by: Mapped[str | None] = mapped_column(index=True)
    read_at: Mapped[datetime | None]


class NamingRow(Base):
    """An agent's word that two names are one product, or are not. Rows are only ever added."""

    __tablename__ = "namings"

    id: Mapped[int] = mapped_column(primary_key=True)
    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"))
    name: Mapped[str]
    other: Mapped[str]
    is_same: Mapped[bool]
    author: Mapped[str]
    made_at: Mapped[datetime]


class TemplateRow(Base):
    __tablename__ = "templates"

    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"), primary_key=True)
    edge: Mapped[str] = mapped_column(primary_key=True)
    wording: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]


class PassageRow(Base):
    __tablename__ = "passages"
    __table_args__ = (
        Index(None, "account", "thread"),
        Index(None, "read_by", "account", "said_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"))
    thread: Mapped[str] = mapped_column(PlainText)
    earlier: Mapped[str]
    asked: Mapped[str]
    reply: Mapped[str]
    said_at: Mapped[datetime | None]
    settles: Mapped[bool] = mapped_column(server_default=false())
    about: Mapped[str | None] = mapped_column(index=True)
    # The weights that have read it, the account's revision then, and their notes as JSON, if any.
    read_by: Mapped[str] = mapped_column(server_default="")
    read_at: Mapped[int] = mapped_column(server_default="0")
    notes: Mapped[str | None]


class SheetRow(Base):
    """An account's price sheet as it was last settled. Any change to its history deletes it."""

    __tablename__ = "sheets"

    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"), primary_key=True)
    # The reader, the policy and the code that settled it.
    stamp: Mapped[str]
    valid_from: Mapped[datetime]
    valid_until: Mapped[datetime]
    lines: Mapped[str]


class KeptIdRow(Base):
    """A fact's id from before its subject was named anew, and the question that finds it."""

    __tablename__ = "kept_ids"

    id: Mapped[str] = mapped_column(primary_key=True)
    account: Mapped[str] = mapped_column(ForeignKey("accounts.name"))
    question: Mapped[dict[str, Any]] = mapped_column(JSON)


class KeptRow(Base):
    """The statements of a passage that has expired, as JSON. They are part of the record.

    `key` and `thread` are digests, by which the same passage is known if it is imported again.
    """

    __tablename__ = "kept_statements"

    key: Mapped[str] = mapped_column(primary_key=True)
    account: Mapped[str] = mapped_column(index=True)
    thread: Mapped[str] = mapped_column(index=True)
    statements: Mapped[str]
    import_id: Mapped[int | None]
