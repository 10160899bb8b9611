"""Several messages that a customer sent in a row, read as one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from knowledge.store.desk_tables import EventRow

THUMBS_UP = "a thumbs-up"
EDITED = "an edit of an earlier message"
# "how much is the" and "large one" are one sentence.
UNFINISHED = re.compile(
    r"\b(?:the|an?|your|ur|is|are|for|to|of|on|in|at|and|does|do|you|u|much|what'?s?|how|ship)$",
    re.I,
)


@dataclass(frozen=True)
class Burst:
    """`notes` name what the bot cannot see. It is false once all of it has been unsent."""

    texts: tuple[str, ...]
    notes: tuple[str, ...]

    def __bool__(self) -> bool:
        return bool(self.texts or self.notes)

    @property
    def text(self) -> str:
        gaps = (" " if UNFINISHED.search(text) else "\n" for text, _ in pairwise(self.texts))
        return "".join(text + next(gaps, "") for text in self.texts)

    @property
    def has_unseen_content(self) -> bool:
        return any(note != THUMBS_UP for note in self.notes)


def read_burst(events: Sequence[EventRow]) -> Burst:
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
        notes.append(EDITED if event.edit or is_unread else event.note)
    return Burst(tuple(filter(None, texts)), tuple(dict.fromkeys(filter(None, notes))))


def is_erased(event: EventRow) -> bool:
    """A message without text always has a note, until it is unsent."""
    return not (event.text or event.note)
