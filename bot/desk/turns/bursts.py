"""Several messages that a customer sent in a row, read as one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol, TypeVar

from ingest.cleaning.personal import HANDLE

# The notes on a message that hide nothing from the bot.
THUMBS_UP, MENTION = "a thumbs-up", "a mention in their story"
TAP, GET_STARTED, COMMENT = "a tapped button", "the Get Started button", "a public comment"
POINTING = {
    "post": "a shared post",
    "reel": "a shared reel",
    "story": "an answer to your story",
    "advert": "from an advert",
    "product": "a product of your shop",
    "link": "a link",
}
SEEN = {THUMBS_UP, MENTION, TAP, GET_STARTED, COMMENT, *POINTING.values()}
EDITED = "an edit of an earlier message"
# What a message that came from an advert or a link refers to.
REFERRED = "referral"
MAX_MESSAGES = 500
# "how much is the" and "large one" are one sentence.
UNFINISHED = re.compile(
    r"\b(?:the|an?|your|ur|is|are|for|to|of|on|in|at|and|does|do|you|u|much|what'?s?|how|ship)$",
    re.I,
)


class Written(Protocol):
    """A stored event, as far as it matters here."""

    @property
    def text(self) -> str: ...
    @property
    def note(self) -> str | None: ...
    @property
    def mid(self) -> str | None: ...
    @property
    def edit(self) -> int: ...
    @property
    def points_at(self) -> str | None: ...
    @property
    def is_comment(self) -> bool: ...
    @property
    def is_screened(self) -> bool: ...


Row = TypeVar("Row", bound=Written)


@dataclass(frozen=True)
class Burst:
    """`notes` name what came with the texts. It is false once all of it has been unsent."""

    texts: tuple[str, ...]
    notes: tuple[str, ...]
    posts: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.texts or self.notes)

    @property
    def text(self) -> str:
        """A comment is without the friends that it tags."""
        gaps = (" " if UNFINISHED.search(text) else "\n" for text, _ in pairwise(self.texts))
        whole = "".join(text + next(gaps, "") for text in self.texts)
        return HANDLE.sub("", whole).strip() if COMMENT in self.notes else whole

    @property
    def has_unseen_content(self) -> bool:
        return len(self.posts) > 1 or not SEEN.issuperset(self.notes)


def next_burst(pending: Sequence[Row]) -> list[Row]:
    """DMs come first, then comments that nobody has read. Those under one post go together."""
    direct = [event for event in pending if not event.is_comment]
    ranked = sorted(pending, key=lambda event: event.is_screened)
    comments = (event for event in pending if event.points_at == ranked[0].points_at)
    return (_up_to_a_post(direct) or list(comments))[:MAX_MESSAGES]


def _up_to_a_post(direct: list[Row]) -> list[Row]:
    """Words that came with a post are about that, so they are a turn of their own."""
    for at, event in enumerate(direct):
        if event.points_at and not is_wordless(event.text):
            has_words = any(not is_wordless(each.text) for each in direct[:at])
            others = [each for each in direct[at + 1 :] if each.edit and each.mid == event.mid]
            return direct[:at] if has_words else [*direct[: at + 1], *others]
    return direct


def read_burst(events: Sequence[Written]) -> Burst:
    """`events` are in the order they were written. The last edit takes its message's place."""
    kept = [event for event in events if not is_erased(event)]
    originals = {event.mid for event in kept if not event.edit}
    edits = {e.mid: e for e in sorted(kept, key=lambda event: event.edit) if e.edit and e.mid}
    texts, notes = [], []
    for event in kept:
        latest = edits.get(event.mid or "", event)
        if event.edit and (event.mid in originals or latest is not event):
            continue
        texts.append(latest.text.strip() or event.text.strip())
        is_unread = latest.edit and not latest.text.strip()
        notes += [EDITED] if event.edit or is_unread else (event.note or "").split("; ")
    posts = dict.fromkeys(event.points_at for event in kept if event.points_at)
    return Burst(tuple(filter(None, texts)), tuple(dict.fromkeys(filter(None, notes))), (*posts,))


def is_erased(event: Written) -> bool:
    """A message without text always has a note, until it is unsent."""
    return not (event.text or event.note)


def is_wordless(text: str) -> bool:
    """Emoji alone, where "?" or "$?" may ask something."""
    return not re.search(r"[^\W_]|[?$£€₹₦💲]", text)
