"""The price sheet by product, as a lead looks through it."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from functools import cached_property

from sqlalchemy import select

from bot.curation.sheet import line_value
from bot.desk.accounts import accounts_by_id
from bot.desk.intake.posts import Pointed, pointed
from bot.desk.tables import EventRow, TurnRow
from bot.dialogue.wording.facts import title_of
from bot.home.settings import Settings
from knowledge.facts.lines import Line, Status
from knowledge.statements.records import Origin
from knowledge.statements.values.money import Money
from knowledge.store.database import Store
from knowledge.store.tables import PostRow
from knowledge.topics.findings import Reason
from knowledge.topics.registry import topic_named
from knowledge.words import fold

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
LATELY, TURNS_COUNTED = timedelta(days=30), 5000


class State(StrEnum):
    """The most pressing first."""

    CONFLICTING = "Conflicting"
    UNSURE = "To check"
    STALE = "Stale"
    COMING = "Coming"
    CURRENT = "Current"
    CONFIRMED = "Confirmed"
    EXPIRED = "Expired"
    RETIRED = "Retired"

    @property
    def needs_her(self) -> bool:
        return self in (State.CONFLICTING, State.UNSURE, State.STALE)


def state_of(line: Line) -> State:
    if line.doubt is Reason.RETIRED:
        return State.RETIRED
    has_rival = any(each.value != line.fact.value for each in line.fact.timeline)
    is_unsure = line.status is Status.CONFLICTING and (
        line.doubt is Reason.UNCLEAR or not has_rival
    )
    return State.UNSURE if is_unsure else State[line.status.name]


def version_of_lines(lines: Iterable[Line]) -> str:
    """It changes with anything that a verdict on them would rest on."""
    shown = [(each.subject, line_value(each), state_of(each)) for each in lines]
    return hashlib.sha256(str(shown).encode()).hexdigest()[:12]


@dataclass(frozen=True, eq=False)
class Item:
    """A product with all of its variants, or one fact on shipping or a stockist."""

    account: str
    name: str
    is_product: bool
    lines: tuple[Line, ...]

    @cached_property
    def id(self) -> str:
        return self.lines[0].id

    @cached_property
    def state(self) -> State:
        return min(map(state_of, self.lines), key=list(State).index)

    @cached_property
    def other_names(self) -> list[str]:
        known = (name for each in self.lines for name in each.fact.also_known_as)
        return list({fold(each): each for each in known if fold(each) != fold(self.name)}.values())

    @cached_property
    def times(self) -> int:
        """How often agents have been asked about it."""
        said = (s for each in self.lines for s in each.fact.timeline if s.origin is Origin.REPLY)
        return len({each.passage for each in said})

    @cached_property
    def subjects(self) -> list[tuple[str, str, str]]:
        return [(self.account, each.fact.topic, each.subject) for each in self.lines]

    @cached_property
    def searched(self) -> tuple[str, set[str]]:
        own = (f"{n.subject} {title_of(n.fact.topic)} {line_value(n)}" for n in self.lines)
        terms = search_terms(" ".join([*own, *self.other_names]))
        return " ".join(terms), set(terms)

    def has(self, terms: Sequence[str]) -> bool:
        """Part of a word will do, but only the whole of a number."""
        text, whole = self.searched
        return all(each in (whole if each[0].isdigit() else text) for each in terms)

    @property
    def summary(self) -> str:
        shown = [n for n in self.lines if n.fact.topic == self.lines[0].fact.topic]
        amounts = {v.amount: v.text for n in shown if isinstance(v := n.fact.value, Money)}
        if len(shown) > 1 and len(amounts) > 1:
            return f"{amounts[min(amounts)]} to {amounts[max(amounts)]}"
        return line_value(shown[0])


def items_of(lines: Iterable[Line]) -> list[Item]:
    groups: defaultdict[tuple[str, str, str], list[Line]] = defaultdict(list)
    for line in lines:
        is_product = "product" in topic_named(line.fact.topic).mentions
        own = ("", line.fact.subject or "") if is_product else (line.fact.topic, line.subject)
        groups[line.account, *own].append(line)
    return [
        Item(account, name, not topic, tuple(own)) for (account, topic, name), own in groups.items()
    ]


def search_terms(text: str) -> list[str]:
    """ "25.00" is 25, and "&" is "and"."""

    def number(found: re.Match[str]) -> str:
        digits = re.sub(r",(?=\d{3}(?!\d))", "", found[0]).replace(",", ".")
        return f" {digits.rstrip('0').rstrip('.') if '.' in digits else digits} "

    plain = NUMBER.sub(number, re.sub("['’]", "", fold(text)).replace("&", " and "))
    return re.findall(r"\d+(?:\.\d+)*|[^\W\d_]+", plain)


def askers(store: Store, settings: Settings) -> Counter[tuple[str, str, str]]:
    """How many customers were lately given or drafted a fact, by account, topic and subject."""
    query = select(EventRow.account_id, EventRow.conversation_id, TurnRow.claims).join(
        TurnRow.event
    )
    query = query.where(TurnRow.decided_at > settings.now() - LATELY).order_by(TurnRow.id.desc())
    accounts = accounts_by_id(settings)
    with store.read() as session:
        asked = {
            (accounts[inbox].name, each["topic"], each["subject"], customer)
            for inbox, customer, claims in session.execute(query.limit(TURNS_COUNTED))
            for each in (claims or () if inbox in accounts else ())
        }
    return Counter(each[:3] for each in asked)


def posts_showing(store: Store, item: Item) -> list[Pointed]:
    """By an agent's word, by Meta's tags, or by a price that was given on them."""
    names = {fold(each) for each in (item.name, *item.other_names)}
    pointers = {s.passage.about for n in item.lines for s in n.fact.timeline if s.passage.about}
    own = select(PostRow.pointer, PostRow.names, PostRow.tags).filter_by(
        account=item.account, is_own=True
    )
    with store.read() as session:
        named = session.execute(own) if item.is_product else ()
        pointers |= {p for p, given, tags in named if names & set(map(fold, given or tags or ()))}
        return [pointed(session, item.account, each) for each in sorted(pointers)]
