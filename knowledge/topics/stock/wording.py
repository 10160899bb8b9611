"""Stock in words: a state and the variants that have it, and never a count or a date."""

from collections.abc import Mapping, Sequence
from math import prod

from ingest.records import Stock
from knowledge.topics.phrasebook import Phrasebook, Sentence
from knowledge.words import is_or_are

MOST_LISTED, MOST_OPTIONS = 8, 24
STATES = {
    Stock.IN: Sentence("in_stock", "Yes, {product} {is} in stock {in_variants}."),
    Stock.PRE_ORDER: Sentence(
        "pre_order", "{product} {is} not in stock right now, but can be pre-ordered {in_variants}."
    ),
    Stock.SOLD_OUT: Sentence("sold_out", "Sorry, {product} {is} sold out right now {in_variants}."),
    Stock.DISCONTINUED: Sentence(
        "discontinued", "Sorry, {product} {is} discontinued {in_variants}."
    ),
}
LACKING = Sentence("variants_sold_out", "Not in stock: {variants}.")
OTHERS = Sentence("variants_in_stock", "We do have {variants}.")
SENTENCES = (*STATES.values(), LACKING, OTHERS)


def word_stock(
    name: str, meant: Mapping[str, Stock], others: Sequence[str], say: Phrasebook
) -> str | None:
    """`meant` has the variants asked about, and `others` those in stock beside them.

    None where they are too many to tell.
    """
    state = min(meant.values(), key=list(Stock).index)
    having = [variant for variant, own in meant.items() if own is state]
    lacking = [variant for variant in meant if variant not in having]
    if len(meant) == 1:
        subject, variants = f"{name} ({having[0]})" if having[0] else name, ""
    elif not (lacking or state.can_be_bought or others):
        subject, variants = name, f"in {_listed(having)}" * (len(having) <= MOST_LISTED)
    elif len(having) <= MOST_LISTED:
        subject, variants = name, f"in {_listed(having)}"
    elif (grid := _by_option(list(meant))) and len(lacking) <= MOST_LISTED:
        subject, variants = (
            name,
            f"in {grid}" + (f", but for {_listed(lacking)}" if lacking else ""),
        )
    else:
        return None
    sentence = say(STATES[state], product=subject, in_variants=variants, **{"is": is_or_are(name)})
    if state is Stock.IN and lacking and max(len(having), len(lacking)) <= MOST_LISTED:
        sentence += " " + say(LACKING, variants=_listed(lacking))
    if state is not Stock.IN and others:
        sentence += " " + say(OTHERS, variants=_listed(others[:MOST_LISTED]))
    return sentence


def _by_option(variants: Sequence[str]) -> str | None:
    """As "Red and Blue, each in S, M and L", where there is every such pair."""
    parts = [each.split(" / ") for each in variants]
    options = [list(dict.fromkeys(column)) for column in zip(*parts, strict=False)]
    is_whole = prod(map(len, options)) == len(variants) and len(set(map(len, parts))) == 1
    is_short = sum(map(len, options)) <= MOST_OPTIONS
    return ", each in ".join(map(_listed, options)) if is_whole and is_short else None


def _listed(names: Sequence[str]) -> str:
    names = [each or "the regular one" for each in names]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
