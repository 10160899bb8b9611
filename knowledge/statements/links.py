"""Which of a passage's mentions one value belongs to, and how surely."""

import re
from collections.abc import Sequence
from dataclasses import replace

from knowledge.statements.mentions import FAINT, JOINS, Mention
from knowledge.statements.notes import SURE, Noted, Notes, View
from knowledge.statements.records import PRICE, Name
from knowledge.words import QUANTITY, words
from qa_model.reading.marks import LIKELY
from qa_model.reading.prompts import CUSTOMER

# A mention goes to another value whose claim on it is this much stronger.
OUTBID = 0.2
# Beside a mention that is this sure, one that is not likely is no rival.
BEYOND_DOUBT = 0.9
# These often come in parts, so one that is faint counts even beside one that is not.
PARTED = ("variant", "condition")
# This many characters on either side of a name are kept, in case they are part of it.
BESIDE = 40
# A size, which the reader takes as often for a price's condition as for its variant.
SIZE = re.compile(rf"(?:for )?(?:an? )?(?P<size>{QUANTITY.pattern})(?: \w+)?", re.I)


class Links:
    def __init__(self, view: View, notes: Notes, value: Noted) -> None:
        self._view, self._notes = view, notes
        shares = value.belongs
        read = [
            (mention, self._share(mention, share, notes, shares))
            for at, (mention, share) in enumerate(zip(notes.mentions, shares, strict=True))
            if not _is_outbid(at, value, notes)
        ]
        is_price = value.topic == PRICE
        self._shares = {self._as_size(m) if is_price else m: share for m, share in read}

    def share(self, mention: Mention) -> float:
        """The best of those with the same words."""
        own = words(self.text(mention))
        alike = (m for m in self._shares if m.kind == mention.kind and words(self.text(m)) == own)
        return max(map(self._shares.__getitem__, alike))

    def own(self, kind: str) -> list[Mention]:
        return [m for m, share in self._shares.items() if m.kind == kind and share >= LIKELY]

    def rivals(self, kind: str) -> list[Mention]:
        """Those that it may belong to instead."""
        faint = (m for m in self._shares if m.kind == kind and 1 - SURE <= self.share(m) < LIKELY)
        return list(faint) if self.best(kind) < BEYOND_DOUBT else []

    def best(self, kind: str) -> float:
        return max((share for m, share in self._shares.items() if m.kind == kind), default=0)

    def is_unclear(self, kind: str) -> bool:
        """A mention that is only likely will do, if the passage has no other of its kind."""
        named = [m for m in self._shares if m.kind == kind and m.probability >= LIKELY]
        names = [set(words(self.text(each))) for each in named]
        is_alone = all(one & other for one in names for other in names)
        return bool(named) and 1 - SURE <= self.best(kind) < (LIKELY if is_alone else SURE)

    def text(self, mention: Mention) -> str:
        return self._view.context[mention.start : mention.end]

    def names(self, mentions: Sequence[Mention]) -> tuple[Name, ...]:
        return tuple(dict.fromkeys(map(self._name, mentions)))

    def whole(self, mentions: Sequence[Mention]) -> list[Mention]:
        """Two with only a space between them are one."""
        whole: list[Mention] = []
        for each in mentions:
            if whole and not self._view.context[whole[-1].end : each.start].strip():
                whole[-1] = replace(whole[-1], end=each.end)
            else:
                whole.append(each)
        return whole

    def latest(self, mentions: Sequence[Mention]) -> list[Mention]:
        """Less those that came before a customer named another, with no word in common."""
        asked = [each for each in mentions if not self._view.is_brands(each.start)]
        turn = self._view.context.rfind(CUSTOMER, 0, asked[-1].start) if asked else 0
        last = {word for each in mentions if each.start > turn for word in words(self.text(each))}
        return [m for m in mentions if m.start > turn or last & set(words(self.text(m)))]

    @staticmethod
    def _share(mention: Mention, share: float, notes: Notes, shares: Sequence[float]) -> float:
        """Where no other of its kind belongs, it matters less whether its words are a mention."""
        is_alone = not any(
            each.kind == mention.kind and min(each.probability, own) >= LIKELY
            for each, own in zip(notes.mentions, shares, strict=True)
        )
        floor = FAINT if mention.kind in ("place", "condition") else JOINS
        is_named = mention.probability >= (floor if is_alone or mention.kind in PARTED else LIKELY)
        return share if is_named else min(share, mention.probability / 2)

    def _as_size(self, mention: Mention) -> Mention:
        found = SIZE.fullmatch(self._view.context, mention.start, mention.end)
        if not (found and mention.kind == "condition"):
            return mention
        return Mention("variant", *found.span("size"), mention.probability)

    def _name(self, mention: Mention) -> Name:
        taken = [(each.start, each.end) for each in self._notes.values]
        taken += [(m.start, m.end) for m in self.own("variant") if m.probability >= LIKELY]
        start = max([0, mention.start - BESIDE, *(b for _, b in taken if b <= mention.start)])
        end = min([mention.end + BESIDE, *(a for a, _ in taken if a >= mention.end)])
        context, is_brands = self._view.context, self._view.is_brands(mention.start)
        before, after = context[start : mention.start], context[mention.end : end]
        return Name(self.text(mention), is_brands, before, after)


def _is_outbid(at: int, value: Noted, notes: Notes) -> bool:
    """Whether a mention is rather another value's, while this one has a better of that kind."""
    floor, kind = value.belongs[at] + OUTBID, notes.mentions[at].kind
    others = (each for each in notes.values if each.topic == value.topic)
    own = (share for m, share in zip(notes.mentions, value.belongs, strict=True) if m.kind == kind)
    return max(own) >= floor and any(each.belongs[at] >= floor for each in others)
