"""Where a customer's message names products that the account has priced."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ingest.records import Passage
from knowledge.everyday import ORDINARY
from knowledge.labels import Label
from knowledge.listed import ruled_names
from knowledge.names import SIZE, proper_part
from knowledge.quotes import read_names
from knowledge.retrieval import Shelf
from knowledge.terms import HAS_MONEY
from knowledge.words import Token, correct, tokens, words
from qa_model.records import Reader

MAX_WORDS = 30
PASSAGES_FOR_A_WORD, MAX_PASSAGES = 8, 12
ASKING = frozenset(words("price prices cost how much hm please pls"))
LEADS_TO_A_PLACE = re.compile(r"\b(?:to|in|from|at) $", re.I)


def spot_names(shelf: Shelf, reader: Reader, text: str) -> list[str]:
    """The stretches of `text` that are a product's name or a telling part of one, in order."""
    found = tokens(text)
    telling = list(dict.fromkeys(t.word for t in found if _is_telling(t.word)))[:MAX_WORDS]
    rare = {word for word in telling if not reader.is_word(word)}
    # A real word is no misspelling.
    spellings = [shelf.spellings(word) if word in rare else {word} for word in telling]
    passages = _likely_passages(shelf, found, spellings, rare)
    labels = [*read_names(reader, passages), *(Label(n, True) for n in ruled_names(shelf, telling))]
    vocabulary = {word for label in labels for word in words(label.text)}
    found = [t._replace(word=correct(t.word, vocabulary)) if t.word in rare else t for t in found]
    spans = [span for label in set(labels) for span in _matches(label, found, text, reader)]
    return [text[start:end] for start, end in _apart(spans)]


def _is_telling(word: str) -> bool:
    return word not in ORDINARY and not SIZE.fullmatch(word) and not word.isdigit()


def _likely_passages(
    shelf: Shelf, found: list[Token], spellings: list[set[str]], rare: set[str]
) -> list[Passage]:
    """Priced passages that share two words in a row with the message, or a rare one."""
    pairs = {pair for pair in pairwise(t.word for t in found) if any(map(_is_telling, pair))}
    rare_ones = {word for group in spellings if group & rare for word in group}
    shared = {}
    for group in spellings:
        for passage in shelf.newest([HAS_MONEY], group, limit=PASSAGES_FOR_A_WORD):
            own = words(f"{passage.earlier} {passage.asked} {passage.reply}")
            shared[passage] = len(pairs.intersection(pairwise(own))) + len(rare_ones & set(own))
    return sorted(filter(shared.get, shared), key=lambda each: -shared[each])[:MAX_PASSAGES]


def _matches(
    label: Label, found: Sequence[Token], text: str, reader: Reader
) -> Iterator[tuple[int, int]]:
    name = [word for word in words(label.text) if word not in ASKING]
    proper = words(proper_part(label.text)) if label.by_brand and label.text[0].isupper() else []
    for first, token in enumerate(found):
        for offset in (at for at, word in enumerate(name) if word == token.word):
            run = _common_run(found[first:], name[offset:], text)
            telling = [each.word for each in run if _is_telling(each.word)]
            is_whole = offset == 0 and len(run) >= len(proper) > 1
            is_rare = any(word in proper and not reader.is_word(word) for word in telling)
            is_place = LEADS_TO_A_PLACE.search(text, 0, token.start)
            if is_whole or len(telling) > 1 or (is_rare and not is_place):
                yield token.start, run[-1].end


def _common_run(found: Sequence[Token], name: Sequence[str], text: str) -> list[Token]:
    run = [found[0]]
    for token, word in zip(found[1:], name[1:], strict=False):
        if token.word != word or re.search(r"[,.?!;]", text[run[-1].end : token.start]):
            break
        run.append(token)
    return run


def _apart(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Spans that overlap, joined."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
