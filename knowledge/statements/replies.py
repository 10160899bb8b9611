"""One reply's statements beside each other: of two readings that cannot both hold, the surer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from knowledge.statements.records import PRICE, Role, Statement
from knowledge.statements.values.money import Money
from knowledge.words import words

# A yes gives way to a no that was read with this much more certainty.
SURER_BY = 0.15


def reconciled(said: Sequence[Statement]) -> list[Statement]:
    said = [_as_regular(each, said) for each in _without_headings(said)]
    return [each for each in said if not any(_gives_way(each, other, said) for other in said)]


def _as_regular(statement: Statement, said: Sequence[Statement]) -> Statement:
    """In "20 instead of 25", the price that an offer replaces is the one that will return."""
    offers = [s for s in said if s.offer_ends and s.is_quote and _subject(s) == _subject(statement)]
    if statement.role is Role.WITHDRAWS and not statement.offer_ends and offers:
        return replace(statement, role=Role.STATES)
    if offers and statement.starts and not (statement.started_by or statement.offer_ends):
        return replace(statement, starts=None, is_change=False)  # "after that, 25"
    own = statement.value
    amounts = (each.value.amount for each in offers if isinstance(each.value, Money))
    is_higher = isinstance(own, Money) and any(each < own.amount for each in amounts)
    is_regular = is_higher and statement.is_quote and statement.offer_ends and not statement.starts
    return replace(statement, offer_ends=None, may_last=None) if is_regular else statement


def _without_headings(said: Sequence[Statement]) -> Iterator[Statement]:
    """A name that two products of the reply bear beside their own is that of their kind."""
    named = [each for each in said if each.topic == PRICE and len(each.products) > 1]
    prices = [(each.value, {tuple(words(n.text)) for n in each.products}) for each in named]
    headings = {
        name
        for (value, own), (other, theirs) in combinations(prices, 2)
        if value != other and own - theirs and theirs - own
        for name in own & theirs
        if not any(set(name) & set(each) for each in own ^ theirs)
    }
    for each in said:
        kept = tuple(name for name in each.products if tuple(words(name.text)) not in headings)
        yield replace(each, products=kept or each.products)


def _subject(statement: Statement) -> tuple[object, ...]:
    return statement.topic, statement.products[-1:], statement.variants[:1], statement.place


def _gives_way(one: Statement, other: Statement, said: Sequence[Statement]) -> bool:
    if one.topic != other.topic or one is other or not (other.is_quote and other.sure):
        return False
    if one.topic == PRICE:
        # A sale that comes with its new price is no more than that price.
        is_news = other.offer_ends or other.is_change
        is_its = {n.text for n in one.products} <= {n.text for n in other.products}
        return bool(one.role is Role.DISCOUNTS and is_news and one.products and is_its)
    if one.number == other.number:
        if one.value is True and _is_a_heading(one, other):
            return True
        # A part inherits the rate of its whole, unless it has one of its own.
        return _is_within(one, other) and not isinstance(one.value, bool)
    if not isinstance(one.value, bool):
        # Of two rates for one place, that which is another place's too was linked too widely.
        is_rival = one.place and (one.place, one.service) == (other.place, other.service)
        return bool(is_rival) and _is_shared(one, said) and not _is_shared(other, said)
    is_opposite = one.value is not other.value
    if not (is_opposite and one.place == other.place and one.products == other.products):
        return False
    if one.retailers != other.retailers:
        return one.value is False and bool(other.retailers) and not (one.retailers and one.sure)
    return (one.value and other.certainty >= one.certainty + SURER_BY) or (
        _has_another_place(one, said) and not (_has_another_place(other, said) and one.value)
    )


def _is_a_heading(whole: Statement, part: Statement) -> bool:
    """A continent, in a yes that goes on to name a group of its countries, or only some."""
    if not (whole.place and part.place and _is_within(part, whole)):
        return False
    return whole.place.is_a_continent and (part.is_only or not part.place.country)


def _is_within(part: Statement, whole: Statement) -> bool:
    return bool(part.place and whole.place and whole.place.key in part.place.within)


def _elsewhere(statement: Statement, said: Sequence[Statement]) -> Iterator[Statement]:
    """Its own value, as it was surely said of other places."""
    own = (each for each in said if each.number == statement.number and each.sure)
    return (each for each in own if each.place != statement.place)


def _is_shared(statement: Statement, said: Sequence[Statement]) -> bool:
    return any(not _is_within(each, statement) for each in _elsewhere(statement, said))


def _has_another_place(statement: Statement, said: Sequence[Statement]) -> bool:
    """Whether its value was surely said of a place that does not contain this one, too.

    In "all of Canada except Nunavut", the no is Nunavut's however it was linked to Canada.
    """
    others = (each for each in _elsewhere(statement, said) if not _is_within(statement, each))
    return any(_is_within(each, statement) != bool(statement.value) for each in others)
