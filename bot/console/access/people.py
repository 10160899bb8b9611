"""People, their passwords and their logins. The owner's password is DMDESK_CONSOLE_PASSWORD."""

import hashlib
import hmac
import secrets
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, select

from bot.console.access.tables import KeyRow, LoginRow, PersonRow
from bot.desk.timers import forget_rested, give_back, machine_now, take_turn
from bot.home.errors import UserError
from bot.home.settings import Settings
from bot.meta.signature import matches
from knowledge.store.database import Store, add_if_new

OWNER = "owner"
LIFETIME = timedelta(hours=12)
SHORTEST_PASSWORD, LONGEST_PASSWORD, LONGEST_NAME = 10, 200, 60
# For each address: this many wrong passwords at once, and then one in each interval.
GUESSES, GUESS_INTERVAL, GUESSING = 10, timedelta(seconds=30), "console guesses "
HASHER = PasswordHasher()


class Role(StrEnum):
    LEAD = "lead"
    AGENT = "agent"


@dataclass(frozen=True)
class Person:
    name: str
    role: Role

    @property
    def is_lead(self) -> bool:
        return self.role is Role.LEAD


class TooManyGuesses(UserError):
    pass


def list_people(store: Store) -> list[Person]:
    with store.read() as session:
        rows = session.scalars(select(PersonRow).order_by(PersonRow.key))
        return [Person(row.name, Role(row.role)) for row in rows]


def add_person(store: Store, name: str, role: Role, password: str) -> None:
    name = " ".join(name.split())
    if not (name.isprintable() and 0 < len(name) <= LONGEST_NAME):
        raise UserError(f"A name has 1 to {LONGEST_NAME} characters.")
    own = {"key": name.casefold(), "name": name, "role": role, "password_hash": _hashed(password)}
    with store.write() as session:
        if own["key"] == OWNER or not add_if_new(session, PersonRow, **own):
            raise UserError(f"There is someone called {name} already.")


def change_person(store: Store, name: str, role: Role | None = None, password: str = "") -> None:
    """A new password ends all of her logins."""
    hashed = password and _hashed(password)
    with store.write() as session:
        if not (row := session.get(PersonRow, name.casefold())):
            raise UserError(f"There is nobody called {name}.")
        row.role, row.password_hash = role or row.role, hashed or row.password_hash


def remove_person(store: Store, name: str) -> None:
    """What she has ruled and sent keeps her name."""
    with store.write() as session:
        session.execute(delete(PersonRow).filter_by(key=name.casefold()))


def log_in(store: Store, settings: Settings, name: str, password: str, address: str) -> str:
    """The token of a new login. The owner's password is the owner's, whatever name is typed."""
    with store.write() as session:
        if not take_turn(session, GUESSING + address, GUESS_INTERVAL, burst=GUESSES):
            raise TooManyGuesses("Too many wrong passwords. Wait a minute.")
        row = session.get(PersonRow, " ".join(name.split()).casefold())
    if row and _verifies(row.password_hash, password):
        key, secret = row.key, row.password_hash
    elif matches(password, secret := _owners(settings)):
        key = OWNER
    else:
        if not row:
            HASHER.hash(password)  # or the time taken would tell which names exist
        raise UserError("That name and password do not match.")
    token, now = secrets.token_urlsafe(), machine_now()
    with store.write() as session:
        give_back(session, GUESSING + address, GUESS_INTERVAL)
        session.execute(delete(LoginRow).where(LoginRow.ends_at < now))
        stamp = _stamp(token, secret)
        session.add(
            LoginRow(digest=_digest(token), person=key, stamp=stamp, ends_at=now + LIFETIME)
        )
    forget_rested(store, GUESSING, GUESSES * GUESS_INTERVAL)
    return token


def person_with(store: Store, settings: Settings, token: str) -> Person | None:
    with store.read() as session:
        login = session.get(LoginRow, _digest(token))
        if not login or login.ends_at < machine_now():
            return None
        if login.person == OWNER:
            person, secret = Person(OWNER, Role.LEAD), _owners(settings)
        elif row := session.get(PersonRow, login.person):
            person, secret = Person(row.name, Role(row.role)), row.password_hash
        else:
            return None
        return person if matches(login.stamp, _stamp(token, secret)) else None


def log_out(store: Store, token: str) -> None:
    with store.write() as session:
        session.execute(delete(LoginRow).filter_by(digest=_digest(token)))


def cookie_key(store: Store) -> str:
    with store.write() as session:
        add_if_new(session, KeyRow, name="cookies", value=secrets.token_urlsafe())
        return session.get_one(KeyRow, "cookies").value


def _owners(settings: Settings) -> str:
    given = settings.env.console_password
    return given.get_secret_value() if given else ""


def _hashed(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise UserError(f"A password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    return HASHER.hash(password)


def _verifies(hashed: str, password: str) -> bool:
    try:
        return HASHER.verify(hashed, password)
    except VerificationError:
        return False


def _stamp(token: str, secret: str) -> str:
    """Without the token, which is not stored, it says nothing of the password."""
    return hmac.digest(token.encode(), secret.encode(), "sha256").hex()


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
