"""A message's mentions, put right by the names that the account is known to use."""

from dataclasses import replace

from bot.dialogue.hearing import Heard, Named
from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.names import name_words, tells_apart
from knowledge.statements.links import SIZE
from knowledge.topics.topic import Topic
from qa_model.marks import LIKELY


def mended(heard: Heard, lexicon: Lexicon, topic: Topic) -> Heard:
    """A name that was cut short, or taken for something else, becomes one whole mention."""
    mentions = list(map(_as_size, heard.mentions))
    spans = [lexicon.widened(heard.text, m.start, m.end) for m in mentions if m.kind == "product"]
    known = [span for span in spans if lexicon.knows(heard.text[slice(*span)])]
    whole = lexicon.names_in(heard.text) if "product" in topic.mentions else ()
    for start, end in sorted({*known, *whole}, key=lambda span: span[1] - span[0]):
        within = [each for each in mentions if each.start < end and each.end > start]
        if all(start <= each.start and each.end <= end for each in within):
            is_aside = any(each.is_aside for each in within) or (not within and bool(spans))
            chance = max((each.probability for each in within), default=0.0)
            named = Named("product", heard.text[start:end], start, end, chance, is_aside)
            mentions = [each for each in mentions if each not in within] + [named]
    kept = (each for each in mentions if _counts(each, lexicon))
    return replace(heard, mentions=tuple(sorted(kept, key=lambda each: each.start)))


def _as_size(mention: Named) -> Named:
    size = SIZE.fullmatch(mention.text) if mention.kind in ("condition", "product") else None
    is_whole = size and (mention.kind == "condition" or size["size"] == mention.text)
    return replace(mention, kind="variant", text=size["size"]) if size and is_whole else mention


def _counts(mention: Named, lexicon: Lexicon) -> bool:
    """A faint name of nothing known is dropped, unless it may make another product or size."""
    if mention.probability >= LIKELY or mention.kind not in ("product", "variant"):
        return True
    own = name_words(mention.text)
    return any(map(tells_apart, own)) or (lexicon.knows(mention.text) and len(own[0]) > 2)
