"""Which products a clause names: the reader's span, set against the names that the brand has."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from knowledge.labels import whole_variant
from knowledge.names import PACKAGING, SIZE, without_sizes
from knowledge.places import Mention, mentions
from knowledge.words import PLUS, words
from qa_model import prompts
from qa_model.records import Reader, Reading

HOW_MUCH = re.compile(r"^\w+ mu?ch (?:4|for|is) (?=\w)", re.I)
LIST_SEPARATOR = re.compile(r",? (?:and|&|or|\+) (?:the |an? )?|, (?:the )?", re.I)


@dataclass(frozen=True)
class Ask:
    """`context` is the clause with the story around it, where the subject may be.

    `names` are the stretches of the message that name products which the account has priced.
    """

    intent: str
    clause: str
    context: str | None = None
    names: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return self.context or self.clause

    def names_in(self, text: str) -> list[str]:
        return sorted({name for name in self.names if name in text}, key=text.index)


def split_products(ask: Ask) -> list[Ask]:
    """ "The lamp and the large rug" is one question for each."""
    clause, cuts = ask.clause, [0]
    for first, second in pairwise(ask.names_in(clause)):
        between = clause.index(first) + len(first), clause.index(second)
        if separators := list(LIST_SEPARATOR.finditer(clause, *between)):
            cuts += separators[-1].span()
    if len(cuts) == 1:
        return [ask]
    pieces = (clause[a:b] for a, b in zip(cuts[::2], [*cuts[1::2], None], strict=True))
    return [replace(ask, intent="ask_price", clause=piece, context=None) for piece in pieces]


def read_product(reader: Reader, ask: Ask) -> tuple[str | None, str | None]:
    """The product and the variant."""
    questions = (prompts.ASKED_PRODUCT, prompts.ASKED_VARIANT)
    named, sized = reader.read([(question, ask.text) for question in questions])
    product, variant = _widened(named, ask), whole_variant(sized, ask.text)
    product = product and HOW_MUCH.sub("", product)
    if product and all(SIZE.fullmatch(word) or word in PACKAGING for word in words(product)):
        product, variant = None, product if variant in (None, product) else f"{product} {variant}"
    own = ask.names_in(ask.clause)
    if len(own) == 1 and (not product or product not in ask.clause):
        product = own[0]
    elif not product and len(anywhere := ask.names_in(ask.text)) == 1:
        product = anywhere[0]
    if product and variant:
        product = re.sub(rf"^(?:an? |the )?{re.escape(variant)} (?:of|for) ", "", product)
    if variant and any(variant in name for name in ask.names_in(product or "")):
        variant = None
    if variant and any(m.wording == variant and is_market(variant, ask.text) for m in _places(ask)):
        variant = None
    return product, variant


def less_variant(product: str | None, variant: str | None) -> str | None:
    """The name that another variant would go with."""
    rest = re.sub(rf"\b{re.escape(variant)}\b", "", product or "") if variant else product
    return without_sizes(re.sub(r"\b\d+[ -]\w+ (?=\w)", "", rest or "")) or product


def is_market(place: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:in|for|to|from) (?:the )?{re.escape(place)}", text))


def _places(ask: Ask) -> list[Mention]:
    return [each for each in mentions(ask.text, None) if not each.place.population]


def _widened(reading: Reading, ask: Ask) -> str | None:
    """A span that lies across part of a known name takes in all of it."""
    if reading.answer is None:
        return None
    start, end = reading.start, reading.end
    for name in ask.names:
        for found in re.finditer(re.escape(name), ask.text):
            if found.start() < reading.end and reading.start < found.end():
                start, end = min(start, found.start()), max(end, found.end())
    return ask.text[start : end + bool(PLUS.match(ask.text, end))]
