"""A thread as Meta's Conversations API gives it, to messages."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from pydantic import AliasChoices, AwareDatetime, BaseModel, Field, TypeAdapter, ValidationError

from ingest.histories.said import IN_A_GROUP, NOTICE, read_said, split_turns, tidied, worth_keeping
from ingest.pointers import MEDIA, to_link, to_node
from ingest.records import UNANSWERED, ExportError, Message

FIELDS = "id,created_time,from,message,attachments,shares,story,is_unsupported"
INCOMPLETE = "in a part of its thread that Meta gives incompletely"


@dataclass(frozen=True)
class FetchedThread:
    """`entries` are Meta's JSON objects, newest first. `is_cut` says that older ones may exist."""

    id: str
    entries: list[object]
    is_cut: bool


class _Sender(BaseModel, coerce_numbers_to_str=True):
    id: str
    name: str | None = Field(None, validation_alias=AliasChoices("name", "username"))


class _Shared(BaseModel, coerce_numbers_to_str=True):
    id: str = ""
    link: str = ""


_SHARED = TypeAdapter(list[_Shared])


class Entry(BaseModel, coerce_numbers_to_str=True):
    """One message."""

    id: str
    created_time: AwareDatetime
    sender: _Sender = Field(alias="from")
    message: str | None = None
    attachments: object = None
    shares: object = None
    story: object = None
    is_unsupported: object = None

    @property
    def is_attached(self) -> bool:
        parts = (self.attachments, self.shares, self.story, self.is_unsupported)
        return any(part and part != {"data": []} for part in parts)

    @property
    def points_at(self) -> str | None:
        """The story that it replies to, or the one thing that it shares."""
        story = self.story.get("reply_to") if isinstance(self.story, dict) else None
        shares = self.shares.get("data") if isinstance(self.shares, dict) else None
        try:
            (shared,) = _SHARED.validate_python([story] if story else shares)
        except ValueError:
            return None
        return to_node(MEDIA, shared.id) or to_link(shared.link)


def read_fetched(
    thread: FetchedThread, account: str, own_ids: Collection[str], skipped: Counter[str]
) -> list[Message]:
    """Oldest first. `own_ids` are the ids under which the account writes."""
    readable = list(up_to_a_gap(thread.entries))
    unread = len(thread.entries) - len(readable)
    skipped[INCOMPLETE] += unread
    entries = list({entry.id: entry for entry in reversed(readable)}.values())
    entries.sort(key=lambda entry: entry.created_time)
    if reason := _why_left_out({entry.sender.id for entry in entries}, own_ids):
        skipped[reason] += len(entries)
        return []
    spoken, pointing = [], dict[Message, str | None]()
    for entry in entries:
        name = tidied(entry.sender.name or entry.sender.id)
        said = read_said(name, entry.created_time, entry.message or "", attached=entry.is_attached)
        skipped.update([said.left_out] if said.left_out else [])
        if said.left_out != NOTICE:
            from_brand = entry.sender.id in own_ids
            sender = account if from_brand else name
            message = Message(account, thread.id, sender, from_brand, said.text, said.sent_at)
            spoken.append(replace(message, sender_id=entry.sender.id))
            pointing |= {spoken[-1]: entry.points_at} if said.points else {}
    whole = _from_first_whole_question(spoken) if thread.is_cut or unread else spoken
    skipped[INCOMPLETE] += sum(bool(each.text) for each in spoken[: len(spoken) - len(whole)])
    return list(worth_keeping(whole, pointing))


def up_to_a_gap(entries: list[object]) -> Iterator[Entry]:
    """Across a message without details, a reply could join the wrong question."""
    for raw in entries:
        try:
            yield Entry.model_validate(raw)
        except ValidationError:
            return


def _why_left_out(senders: set[str], own_ids: Collection[str]) -> str | None:
    customers = senders.difference(own_ids)
    if len(customers) == len(senders) == 2:
        raise ExportError(
            f"Neither sender in a thread has the account's id ({', '.join(sorted(own_ids))}). "
            "Give it the `id` that Meta's webhook has as entry.id."
        )
    if len(customers) > 1:
        return IN_A_GROUP
    return UNANSWERED if customers == senders else None


def _from_first_whole_question(messages: list[Message]) -> list[Message]:
    """Under half a question ("the mini one" is cut off), a price would be another product's."""
    partial_turns = 1 if messages and messages[0].from_brand else 2
    return [message for turn in split_turns(messages)[partial_turns:] for message in turn]
