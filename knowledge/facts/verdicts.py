"""What an agent can say of a line of the price sheet, as rulings."""

from dataclasses import replace
from datetime import datetime

from knowledge.catalogue.names import name_words
from knowledge.catalogue.priced import Naming
from knowledge.catalogue.products import Catalogue
from knowledge.facts.errors import Improbable, VerdictError
from knowledge.facts.lines import Line
from knowledge.facts.rulings import Ruling
from knowledge.statements.records import PRICE, Origin
from knowledge.statements.values.money import Money, is_own, write_money
from knowledge.statements.values.types import Value, write_value
from knowledge.topics.findings import Reason
from knowledge.topics.registry import parse_value, topic_named

MAX_CONDITION_CHARACTERS = 200
MAX_NAME_CHARACTERS = 100
MAX_AMOUNT = 10**12
# A misplaced point or a lost digit makes a price ten times off, and no sale does.
IMPROBABLE_FACTOR = 4


def confirm(line: Line, author: str, now: datetime) -> Ruling:
    if line.doubt is Reason.COMING:
        raise VerdictError("That value has yet to start. To give one for now, correct it.")
    if line.fact.evidence[0].offer_ends:
        raise VerdictError(
            "That value is an offer, and a confirmed fact would outlast it. "
            "To set the regular value, correct it (`dmdesk facts correct`)."
        )
    ruling = _ruling(line, write_value(line.fact.value), Origin.CONFIRMED, author, now)
    is_for_a_time = (last := line.fact.evidence[0]).origin is Origin.CONFIRMED and last.may_last
    return (
        replace(ruling, ends=last.may_last, condition=last.condition) if is_for_a_time else ruling
    )


def retire(line: Line, author: str, now: datetime) -> Ruling:
    return _ruling(line, write_value(line.fact.value), Origin.RETIRED, author, now)


def correct(
    line: Line, text: str, condition: str | None, currency: str | None, author: str, now: datetime
) -> Ruling:
    """A bare amount is in the account's `currency`. With None, the fact's condition stays."""
    value = value_meant(line.fact.topic, text, currency)
    checked_condition(condition)
    if condition is None and isinstance(value, bool) and value != line.fact.value:
        condition = ""
    return _ruling(line, write_value(value), Origin.CONFIRMED, author, now, condition)


def value_meant(topic: str, text: str, currency: str | None) -> Value:
    text = text.strip()
    value = parse_value(topic, text)
    if isinstance(value, Money) and value.amount > MAX_AMOUNT:
        raise VerdictError(f"An amount is at most {MAX_AMOUNT:,}.")
    if currency and isinstance(value, Money) and value.amount and not value.sign:
        value = parse_value(topic, value.hedge + write_money(value.amount, currency))
    if value is None or (topic == PRICE and isinstance(value, Money) and not value.amount):
        raise VerdictError(
            f"{text!r} is no value for this fact. Give {topic_named(topic).values.example}."
        )
    if isinstance(value, Money) and not is_own(value.sign, currency):
        raise VerdictError(f"{text} is not in the account's currency, {currency}.")
    return value


def check_probable(ruling: Ruling, was: Value | None) -> None:
    value = parse_value(ruling.topic, ruling.value)
    if isinstance(value, Money) and isinstance(was, Money):
        low, high = sorted((value.amount, was.amount))
        if low and high >= IMPROBABLE_FACTOR * low:
            raise Improbable(f"It has been {was.text}. Is {value.text} really meant?")


def checked_condition(condition: str | None) -> str | None:
    if len(condition or "") > MAX_CONDITION_CHARACTERS:
        raise VerdictError(f"A condition has at most {MAX_CONDITION_CHARACTERS} characters.")
    return condition or None


def merge(line: Line, other: Line) -> Naming:
    """`line` keeps its name."""
    names = _product(line), _product(other)
    if line.account != other.account or names[0] == names[1]:
        raise VerdictError("Give the ids of two different products of one account.")
    return Naming(*names, is_same=True)


def split(line: Line, name: str) -> Naming:
    """`name` is one that the product has gone by, and becomes a product of its own."""
    product = _product(line)
    others = [each for each in line.fact.also_known_as if name_words(each) != name_words(product)]
    if not (own := next((each for each in others if name_words(each) == name_words(name)), None)):
        known = f"Its other names are: {', '.join(others)}." if others else "It has no other."
        raise VerdictError(f"{name!r} is not another name of {product}. {known}")
    return Naming(product, own, is_same=False)


def add_name(line: Line, name: str, catalogue: Catalogue | None) -> Naming:
    product, name = _product(line), " ".join(name.split())
    if not name_words(name) or len(name) > MAX_NAME_CHARACTERS:
        raise VerdictError(
            f"A name has a word in it, and at most {MAX_NAME_CHARACTERS} characters."
        )
    owner = catalogue.find(name).sure if catalogue else None
    if owner and owner.name != product and owner.group.uses(name_words(name)):
        raise VerdictError(f"{name!r} is a name of {owner.name}. If they are one, merge them.")
    return Naming(product, name, is_same=True)


def _product(line: Line) -> str:
    if "product" not in topic_named(line.fact.topic).mentions or not line.fact.subject:
        raise VerdictError(f"{line.subject} is not a product.")
    return line.fact.subject


def _ruling(
    line: Line, value: str, origin: Origin, author: str, now: datetime, condition: str | None = None
) -> Ruling:
    fact = line.regular
    regular, usual = fact.evidence[0], fact.condition
    # The condition of a value for a few days went with that value.
    ends = regular.may_last if regular.origin is Origin.CONFIRMED else None
    kept = (None if ends else usual) if condition is None else condition or None
    subject, variant = fact.subject or "", fact.variant or ""
    return Ruling(fact.topic, subject, value, origin, author, now, variant, fact.service, kept)
