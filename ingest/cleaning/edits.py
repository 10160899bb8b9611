"""Putting edits in the place of their messages.

Meta's archive keeps a message as it was sent, and adds its new text as a later one.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from difflib import SequenceMatcher

from ingest.records import Message

MARK = " (edited)"
TIME_TO_EDIT = timedelta(minutes=16)  # Meta allows 15
MAX_MESSAGES_BACK, COMPARED_CHARACTERS = 20, 300
MIN_LIKENESS, CLEAR_LEAD = 0.5, 0.1


def with_edits_applied(thread: Iterable[Message]) -> list[Message]:
    """Where it is not clear which message an edit replaces, none of them keeps its text."""
    said: list[Message] = []
    for message in thread:
        if message.source_id or message.conversation_id or not message.text.endswith(MARK):
            said.append(message)
            continue
        edit = replace(message, text=message.text.removesuffix(MARK).rstrip())
        originals = _originals(said, edit)
        if not originals:
            said.append(edit)
        elif len(originals) == 1 and not _may_be_a_new_answer(said, originals[0], edit):
            said[originals[0]] = replace(said[originals[0]], text=edit.text)
        else:
            for index in originals:
                said[index] = replace(said[index], text="")
            said.append(replace(edit, text=""))
    return said


def _originals(said: list[Message], edit: Message) -> list[int]:
    """The positions of the messages that it may replace."""
    recent = range(max(0, len(said) - MAX_MESSAGES_BACK), len(said))
    likeness = {at: _likeness(said[at], edit) for at in recent if _is_editable(said[at], edit)}
    best = max(likeness.values(), default=0)
    if best >= MIN_LIKENESS:
        found = [at for at in likeness if best - likeness[at] < CLEAR_LEAD]
    else:
        # Of the brand's, only a figure does harm by staying.
        found = [at for at in likeness if not edit.from_brand or re.search(r"\d", said[at].text)]
    # A question that was answered before its edit stays, since the answer is to it.
    return [at for at in found if edit.from_brand or not any(m.from_brand for m in said[at:])]


def _is_editable(message: Message, edit: Message) -> bool:
    if not (message.text and message.sent_at and edit.sent_at):
        return False
    is_own = (message.sender, message.from_brand) == (edit.sender, edit.from_brand)
    return is_own and edit.sent_at - message.sent_at <= TIME_TO_EDIT


def _likeness(message: Message, edit: Message) -> float:
    before, after = (each.text[:COMPARED_CHARACTERS].lower() for each in (message, edit))
    return SequenceMatcher(None, before, after, autojunk=False).ratio()


def _may_be_a_new_answer(said: list[Message], original: int, edit: Message) -> bool:
    """Other exports mark a message in its place, where "It's $9" is like any earlier answer."""
    is_asked = any(not each.from_brand and each.text for each in said[original:])
    is_asked = is_asked and not re.match(r"(?i)\W*(?:thank|ok|great)[^?]*$", said[-1].text)
    before, after = (set(re.findall(r"\b[A-Z]\w{3,}", m.text[1:])) for m in (said[original], edit))
    return edit.from_brand and is_asked and not (before and before == after)
