"""A message's mentions, put right by the names that the account is known to use."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.dialogue.understanding.hearing import Heard, Named
from knowledge.catalogue.finding import FOR
from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.names import SIZES, name_words, tells_apart
from knowledge.catalogue.variants import COLOURS, HOLDERS, QUALIFIERS
from knowledge.places.resolving import names_a_place
from knowledge.statements.links import SIZE
from knowledge.statements.mentions import JOINS
from knowledge.topics.stock.options import AFTER_IN, is_telling, option_words
from knowledge.topics.topic import Topic
from knowledge.words import words
from qa_model.reading.marks import LIKELY

NEAR_WORDS, STORY_WORDS, SURELY_ASKED = 3, 15, 0.85
OPTION = re.compile(r"(?: in(?: size)?| size|(?<=size)) (?!(?:an?|the|stock)\b)(\w+)\b", re.I)


def mended(heard: Heard, lexicon: Lexicon, topic: Topic) -> Heard:
    """A name that was cut short, or taken for something else, becomes one whole mention."""
    mentions = [_to_its_core(_as_size(each), heard.text, lexicon) for each in heard.mentions]
    mentions = [_as_named(each, lexicon, topic) for each in mentions]
    spans = [lexicon.widened(heard.text, m.start, m.end) for m in mentions if m.kind == "product"]
    known = [span for span in spans if lexicon.knows(heard.text[slice(*span)])]
    whole = lexicon.names_in(heard.text) if "product" in topic.mentions else ()
    for start, end in sorted({*known, *whole}, key=lambda span: span[1] - span[0]):
        within = [each for each in mentions if each.start < end and each.end > start]
        if all(_lies_in(each, start, end, heard.text, topic) for each in within):
            is_aside = any(each.is_aside for each in within) or (not within and bool(spans))
            chance = max((each.probability for each in within), default=0.0)
            named = Named("product", heard.text[start:end], start, end, chance, is_aside)
            mentions = [each for each in mentions if each not in within] + [named]
    is_unnamed = not any(m.kind in topic.mentions and m.probability >= LIKELY for m in mentions)
    if "retailer" in topic.mentions and is_unnamed and (shop := lexicon.shop_in(heard.text)):
        mentions = [m for m in mentions if m.end <= shop[0] or m.start >= shop[1]]
        mentions.append(Named("retailer", heard.text[slice(*shop)], *shop, 0.0))
    products = [m for m in mentions if m.kind == "product" and not m.is_aside]
    known_ones = [each for each in products if lexicon.knows(each.text)]
    kept = (m for m in mentions if _counts(m, lexicon) and not _is_story(m, known_ones, heard.text))
    sized = [_with_its_size(each, mentions, heard.text) for each in kept]
    sized += _options_after(sized, heard.text, lexicon) if "product" in topic.mentions else []
    sized += _options_anywhere(replace(heard, mentions=tuple(sized)), lexicon, topic)
    return replace(heard, mentions=tuple(sorted(sized, key=lambda each: each.start)))


def _options_after(mentions: Sequence[Named], text: str, lexicon: Lexicon) -> list[Named]:
    """A listed colour or size that follows a name, as in "in pink", and that the reader missed."""
    ends = (each.end for each in mentions if each.kind in ("product", "variant"))
    found = {each.span(1) for end in ends if (each := OPTION.match(text, end))}
    return [
        Named("variant", text[start:end], start, end, 0.0)
        for start, end in found
        if lexicon.options.issuperset(name_words(text[start:end]))
        if all(each.end <= start or each.start >= end for each in mentions)
    ]


def _options_anywhere(heard: Heard, lexicon: Lexicon, topic: Topic) -> list[Named]:
    """The reader marks a size or a colour only where it would change the price."""
    if not topic.needs_options:
        return []
    text, known = heard.unmarked, set(option_words(" / ".join(sorted(lexicon.options))))
    spans = {each.span(1) for each in AFTER_IN.finditer(text)}
    for word in re.finditer(r"(?<!['’\w])\w+(?:[./-]\w+)*[\"”]?", text):
        own = option_words(word[0])
        is_listed = own and all(each in known and len(each) > 1 for each in own)
        may_be_one = any(map(is_telling, own)) or set(own) & QUALIFIERS - {"no"}
        # Other figures and qualifiers count only near a name, since stories are full of them.
        gaps = (text[min(word.end(), m.end) : max(word.start(), m.start)] for m in heard.mentions)
        is_near = min((len(gap.split()) for gap in gaps), default=0) < NEAR_WORDS - 1
        if is_listed or set(own) & (SIZES | COLOURS) or (may_be_one and is_near):
            spans = {span for span in spans if span[0] != word.start()} | {word.span()}
    return [Named("variant", text[start:end], start, end, 0.0) for start, end in sorted(spans)]


def _is_story(mention: Named, known: Sequence[Named], text: str) -> bool:
    """A name or a size that is not sure, and stands far from the known product that is asked."""
    if mention.kind not in ("product", "variant") or mention in known or not known:
        return False
    gaps = (text[min(mention.end, m.end) : max(mention.start, m.start)] for m in known)
    is_far = min(len(gap.split()) for gap in gaps) > NEAR_WORDS and len(text.split()) > STORY_WORDS
    is_for = mention.text == "4" and all(each.start > mention.start for each in known)
    return mention.probability < SURELY_ASKED and (is_far or is_for)


def _with_its_size(mention: Named, mentions: Sequence[Named], text: str) -> Named:
    """A variant takes in the word before it that makes it another, as in "extra large"."""
    before = re.search(r"([^\W\d_]{2,}) $", text[: mention.start])
    if mention.kind != "variant" or not before:
        return mention
    is_free = all(
        m.end <= before.start() or m.probability < LIKELY
        for m in mentions
        if m.start < mention.start
    )
    is_sizing = is_free and set(name_words(before[1])) <= SIZES | QUALIFIERS
    start = before.start() if is_sizing else mention.start
    return replace(mention, start=start, text=text[start : mention.end])


def _lies_in(mention: Named, start: int, end: int, text: str, topic: Topic) -> bool:
    """But for what it comes in, as in "bag of", and for options that are found by themselves."""
    outside = text[mention.start : start] + " " + text[end : mention.end]
    return set(words(outside)) <= HOLDERS or (topic.needs_options and _is_an_option(outside))


def _is_an_option(text: str) -> bool:
    own = option_words(re.sub(r"\b(?:size|sz)\b", "", text, flags=re.I))
    return bool(own) and all(map(is_telling, own))


def _to_its_core(mention: Named, text: str, lexicon: Lexicon) -> Named:
    """A known name sheds an unknown word beside it that the reader was not sure of."""
    if mention.kind != "product" or not mention.core or lexicon.knows(mention.text):
        return mention
    start, end = mention.core
    shed = set(name_words(mention.text)) - set(name_words(text[start:end]))
    is_telling = any(map(tells_apart, shed)) or shed & lexicon.options or FOR.search(mention.text)
    is_harmless = lexicon.knows(text[start:end]) and not is_telling
    return replace(mention, text=text[start:end], start=start, end=end) if is_harmless else mention


def _as_named(mention: Named, lexicon: Lexicon, topic: Topic) -> Named:
    """In a question on prices, a product's name is no place or shop."""
    if topic.needs_options and not lexicon.knows(mention.text):
        own = name_words(mention.text)
        if _is_an_option(mention.text) or (own and lexicon.options.issuperset(own)):
            return replace(mention, kind="variant", is_aside=False)
    is_mistaken = mention.kind in ("place", "retailer") and "product" in topic.mentions
    is_known = is_mistaken and lexicon.knows(mention.text) and not names_a_place(mention.text)
    return replace(mention, kind="product") if is_known else mention


def _as_size(mention: Named) -> Named:
    size = SIZE.fullmatch(mention.text) if mention.kind in ("condition", "product") else None
    rest = name_words(mention.text.replace(size["size"], " ")) if size else ()
    is_whole = size and (mention.kind == "condition" or set(rest) <= HOLDERS)
    return replace(mention, kind="variant", text=size["size"]) if size and is_whole else mention


def _counts(mention: Named, lexicon: Lexicon) -> bool:
    """A faint name of nothing known is dropped, unless it may make another product or size."""
    if mention.probability >= LIKELY or mention.kind not in ("product", "variant"):
        return True
    if mention.kind == "variant" and mention.probability >= JOINS:
        return True
    own = name_words(mention.text)
    return any(map(tells_apart, own)) or (lexicon.knows(mention.text) and len(own[0]) > 2)
