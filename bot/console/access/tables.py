"""The console's own tables. Times are by the machine's clock."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from knowledge.store.tables import Base


class PersonRow(Base):
    """`key` is the name in one letter case."""

    __tablename__ = "people"

    key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    role: Mapped[str]
    password_hash: Mapped[str]


class LoginRow(Base):
    """It ends early if the password that its `stamp` was made from changes."""

    __tablename__ = "logins"

    digest: Mapped[str] = mapped_column(primary_key=True)
    person: Mapped[str]
    stamp: Mapped[str]
    ends_at: Mapped[datetime]


class PressRow(Base):
    """A form that was sent, and once it has worked, what came of it."""

    __tablename__ = "presses"

    key: Mapped[str] = mapped_column(primary_key=True)
    path: Mapped[str | None]
    notice: Mapped[str | None]
    made_at: Mapped[datetime]


class KeyRow(Base):
    """What signs the cookies, for all processes."""

    __tablename__ = "console_keys"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
