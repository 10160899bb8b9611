"""One product's variants, and all that says whether each can be had."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise, zip_longest

from ingest.records import Stock
from knowledge.catalogue.names import difference, name_words, respelt
from knowledge.catalogue.priced import Product
from knowledge.catalogue.variants import HOLDERS, REGULAR
from knowledge.statements.records import PRICE, STOCK, Origin, Role, Statement
from knowledge.topics.findings import Fact, Question
from knowledge.topics.stock.options import AFTER_IN, fits, is_exact, is_telling, option_words
from knowledge.topics.topic import Record

A_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Row:
    """A variant under its listed names, with the latest word of the list or the shop on it."""

    product: str
    variant: str
    listed: Statement | None


class Shelf:
    """`product` is None for a name that was never priced."""

    def __init__(self, name: str, product: Product | None, record: Record) -> None:
        self.name, self._product, self._record = name, product, record
        stated = (s for s in record.said(STOCK) if s.products and self._is_recent(s))
        self._said = [each for each in stated if self._may_concern(each)]
        known = (*(record.said_of(product) if product else ()), *self._said)
        self.rows = _rows([each for each in known if not each.starts or each.starts <= record.now])
        self._options = {word for each in self.rows for word in option_words(each.variant)}

    def named(self, words: str) -> tuple[Sequence[Row], list[str]]:
        """The rows of the listed name that is meant, and the words that are left to pick one."""
        names = {each.product: set(option_words(each.product)) for each in self.rows}
        own = set(option_words(self.name))
        vocabulary = self._options.union(own, *names.values())
        in_order = respelt(option_words(words), vocabulary)
        asked = set(in_order)
        fitting = [name for name in names if names[name] - own <= asked] or list(names)
        name = max(fitting, key=lambda each: len(names[each] & asked), default=self.name)
        left = {w for w in asked - names.get(name, own) if w in self._options or self._counts(w)}
        # What follows a listed number says what it measures, as in "32 waist".
        after = (word for number, word in pairwise(in_order) if number.isdigit() and number in left)
        left -= {word for word in after if not (word in self._options or is_telling(word))}
        return [each for each in self.rows if each.product == name], [
            w for w in in_order if w in left
        ]

    def statements(self, row: Row) -> list[Statement]:
        said = (self._for(row, each) for each in self._said if not each.origin.source.is_listed)
        return list(filter(None, (row.listed, *said)))

    def state(self, fact: Fact) -> Stock:
        latest = fact.evidence[0]
        if latest.listing and latest.listing.stock:
            return latest.listing.stock
        prices = self._record.said_of(self._product) if self._product else ()
        gone = (s for s in prices if s.role is Role.DISCONTINUES and s.passage == latest.passage)
        return Stock.IN if fact.value else Stock.DISCONTINUED if any(gone) else Stock.SOLD_OUT

    def _counts(self, word: str) -> bool:
        is_its_name = self._product and self._product.has(word)
        return word not in HOLDERS | REGULAR and (is_telling(word) or not is_its_name)

    def _is_recent(self, statement: Statement) -> bool:
        return statement.origin is not Origin.REPLY or self._record.now - statement.when <= A_DAY

    def _may_concern(self, statement: Statement) -> bool:
        if self._product and not statement.origin.source.is_listed:
            return self._product in self._record.catalogue.concerned(statement)
        return self._is_its_own(statement)

    def _is_its_own(self, statement: Statement) -> bool:
        names = [each.text for each in statement.products]
        if self._product and not statement.origin.source.is_listed:
            return all(self._record.catalogue.find(each).sure is self._product for each in names)
        found = (difference(name_words(self.name), name_words(each)) for each in names)
        return any(each.is_none for each in found)

    def _for(self, row: Row, statement: Statement) -> Statement | None:
        """A reply gives a variant's stock only if it names that variant and no other."""
        own = set(option_words(row.variant))
        named = {word for each in statement.variants for word in option_words(each.text)}
        if statement.origin is not Origin.REPLY:
            return statement if named <= own else None
        passage = statement.passage
        text = f"{passage.earlier} {passage.asked} {passage.reply}"
        named |= {word for each in AFTER_IN.findall(text) for word in option_words(each)}
        named |= {w for w in option_words(text) if w in self._options or is_telling(w)}
        named -= set(option_words(self.name))
        if named & self._options and not named & own:
            return None
        is_plain = not (statement.starts or statement.condition) and self._is_its_own(statement)
        return replace(statement, sure=statement.sure and named == own and is_plain)


def meant(rows: Sequence[Row], asked: Sequence[str]) -> list[Row]:
    """ "Blue" is taken for "light blue" only where the product comes in no plain blue."""
    options = (set(option_words(each)) for row in rows for each in row.variant.split(" / "))
    whole = {word for each in options if each <= set(asked) for word in each}
    return [row for row in rows if fits(asked, row.variant) and is_exact(whole, row.variant)]


def kept_options(rows: Sequence[Row], asked: Collection[str], before: str) -> list[str]:
    """After "white, medium", "and in rust?" is still about the medium."""
    columns = zip_longest(*(row.variant.split(" / ") for row in rows), fillvalue="")
    known = [set(option_words(" / ".join(column))) for column in columns]
    open_ = set[str]().union(*(own for own in known if own.isdisjoint(asked)))
    return [word for word in option_words(before) if word in open_ and asked]


def shortage(product: Product, variant: str | None, record: Record) -> Stock | None:
    """For a price's answer: its state, where that is known and it is not in stock."""
    listed = (each.listing.stock for each in record.said_of(product) if each.listing)
    if not record.said(STOCK) and all(each in (None, Stock.IN) for each in listed):
        return None
    found = record.look_up(Question(STOCK, product.name, variant))
    return found.stock if isinstance(found, Fact) else None


def _rows(said: Sequence[Statement]) -> list[Row]:
    """Those of the list or the shop, whichever spoke last."""
    listed = sorted(_of_stock(said), key=lambda each: (each.dated, each.number))
    latest = {
        (each.products[0].text, "".join(name.text for name in each.variants)): each
        for each in listed
        if each.origin.source is listed[-1].origin.source
    }
    held = {names: each for names, each in latest.items() if not each.origin.is_ending}
    return [Row(*names, each if each.topic == STOCK else None) for names, each in held.items()]


def _of_stock(said: Sequence[Statement]) -> Iterator[Statement]:
    """A listed price that has ended, or tells no stock, stays as it is."""
    for each in said:
        stock = not each.origin.is_ending and each.listing and each.listing.stock
        if each.topic == PRICE and each.origin.source.is_listed and not stock:
            yield each
        elif stock and each.products:
            bare = Statement(STOCK, stock.can_be_bought, each.passage, stock, each.products)
            own = {"origin": each.origin, "number": each.number, "listing": each.listing}
            yield replace(bare, variants=each.variants, **own)  # type: ignore[arg-type]
