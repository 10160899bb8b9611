"""One reply's statements beside each other: of two readings that cannot both hold, the surer."""

from collections.abc import Sequence
from dataclasses import replace

from knowledge.statements.records import PRICE, Role, Statement

# A yes or no gives way to its opposite, where that was read with this much more certainty.
SURER_BY = 0.15


def reconciled(said: Sequence[Statement]) -> list[Statement]:
    offered = {_subject(each) for each in said if each.offer_ends and each.is_quote}
    # "20 instead of 25": the price that an offer replaces is the one that will return.
    said = [
        replace(each, role=Role.STATES)
        if each.role is Role.WITHDRAWS and not each.offer_ends and _subject(each) in offered
        else each
        for each in said
    ]
    return [each for each in said if not any(_gives_way(each, other, said) for other in said)]


def _subject(statement: Statement) -> tuple[object, ...]:
    return statement.topic, statement.products[-1:], statement.variants[:1], statement.place


def _gives_way(one: Statement, other: Statement, said: Sequence[Statement]) -> bool:
    if one.topic != other.topic or one is other or not (other.is_quote and other.sure):
        return False
    if one.topic == PRICE:
        # A sale or a change that comes with its new price is no more than that price.
        is_news = other.offer_ends or other.is_change
        is_its = {n.text for n in one.products} <= {n.text for n in other.products}
        return bool(one.role is Role.DISCOUNTS and is_news and one.products and is_its)
    if one.number == other.number:
        # A part inherits the rate of its whole, unless it has one of its own.
        return _is_within(one, other) and not isinstance(one.value, bool)
    is_opposite = isinstance(one.value, bool) and one.value is not other.value
    if not (is_opposite and one.place == other.place and one.products == other.products):
        return False
    if one.retailers != other.retailers:
        return one.value is False and bool(other.retailers) and not (one.retailers and one.sure)
    return other.certainty >= one.certainty + SURER_BY or (
        _has_another_place(one, said) and not (_has_another_place(other, said) and one.value)
    )


def _is_within(part: Statement, whole: Statement) -> bool:
    return bool(part.place and whole.place and whole.place.key in part.place.within)


def _has_another_place(statement: Statement, said: Sequence[Statement]) -> bool:
    """Whether its value was surely said of a place that does not contain this one, too.

    In "all of Canada except Nunavut", the no is Nunavut's however it was linked to Canada.
    """
    own = (s for s in said if s.number == statement.number and s.place != statement.place)
    others = [each for each in own if each.sure and not _is_within(statement, each)]
    return any(_is_within(each, statement) != bool(statement.value) for each in others)
