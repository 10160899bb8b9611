"""A product, and the prices that it is made of."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from knowledge.catalogue.grouping import Group, words_of
from knowledge.catalogue.names import name_words
from knowledge.catalogue.variants import Names
from knowledge.statements.records import Name, Origin, Role, Statement
from knowledge.statements.values.money import Money


class Priced(NamedTuple):
    """All that the catalogue needs of a statement. Many statements share one."""

    products: Names
    variants: Names
    amount: Decimal
    origin: Origin
    terms: str = ""


@dataclass(frozen=True)
class Naming:
    """An agent's word that two names are one product, or that `other` is a product of its own."""

    name: str
    other: str
    is_same: bool


@dataclass(eq=False)
class Product:
    """`priced` gives the variant of each of its prices, which is None for one that names none."""

    group: Group
    priced: dict[Priced, Group | None] = field(default_factory=dict)
    chosen_name: str | None = None

    @cached_property
    def name(self) -> str:
        return self.chosen_name or name_of(self.group)

    @cached_property
    def listed_in(self) -> frozenset[Origin]:
        return frozenset(filter(None, (usage.listed_in for usage in self.group.usages)))

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The words for its maker and its kind that its names lack."""
        said = " ".join(dict.fromkeys(each.terms for each in self.priced))
        return tuple(word for word in name_words(said) if word not in self.group.vocabulary)

    @cached_property
    def variants(self) -> list[Group]:
        return list(dict.fromkeys(filter(None, self.priced.values())))

    def has(self, word: str) -> bool:
        return word in self.group.vocabulary or word in self.terms

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(n.text for usage in self.group.usages for n in usage.names))


class Found(NamedTuple):
    """Only a `sure` product may give a value. Any that is `possible` can hold one back."""

    sure: Product | None = None
    possible: tuple[Product, ...] = ()


def amount_of(statement: Statement) -> Decimal | None:
    return statement.value.amount if isinstance(statement.value, Money) else None


def priced_in(statement: Statement) -> Priced | None:
    """None for a statement that gives no product a price, now or formerly."""
    amount = amount_of(statement)
    names = tuple(name for name in statement.products if words_of(name))
    if amount is None or not names or statement.role not in (Role.STATES, Role.WITHDRAWS):
        return None
    variants = tuple(name for name in statement.variants if words_of(name))
    terms = statement.listing.terms if statement.listing else ""
    return Priced(names, variants, amount, statement.origin.source, terms)


def name_of(group: Group) -> str:
    """A ruling's name, or else the one that the brand uses most, in its fullest form."""
    if ruled := [usage for usage in group.usages if usage.is_ruled]:
        return ruled[0].main.text
    names = [name for usage in group.usages for name in usage.names]
    counts = Counter(words_of(name) for name in names)

    def merit(name: Name) -> tuple[object, ...]:
        own = words_of(name)
        capitals = sum(word[0].isupper() for word in name.text.split()) * (not name.text.isupper())
        return name.by_brand, min(len(own), 2), min(counts[own], 2), capitals, len(own), counts[own]

    best = max(names, key=merit)
    return (group.lead.main if len(words_of(best)) == 1 < len(group.words) else best).text
