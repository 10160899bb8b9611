"""An archive to the messages of the brand's accounts."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from ingest.histories.archive.files import thread_files
from ingest.histories.archive.owner import file_under
from ingest.histories.archive.threads import Thread, read_threads
from ingest.histories.said import IN_A_GROUP, NOTICE, Said, worth_keeping
from ingest.records import UNANSWERED, Export, ExportError, Message

LAYOUT = "meta archive"


def read_archive(path: Path, accounts: Collection[str], known_accounts: Collection[str]) -> Export:
    """`path` is the ZIP, a folder at any level of it, or the file of one thread."""
    skipped: Counter[str] = Counter()
    threads = [thread for thread in read_threads(thread_files(path), skipped) if thread.said]
    if not threads:
        raise ExportError(
            f"{path} holds no messages from Facebook or Instagram. Their archive has files like "
            "messages/inbox/NAME/message_1.json, if Messages was selected. Import each ZIP of it "
            "by itself, and a spreadsheet as the file itself."
        )
    owners = file_under(threads, accounts, known_accounts)
    messages: list[Message] = []
    for thread in threads:
        owner, account = owners.get(thread.root, (None, ""))
        if reason := _why_left_out(thread, owner):
            skipped[reason] += len(thread.said)
        else:
            skipped.update(said.left_out for said in thread.said if said.left_out)
            spoken = [said for said in thread.said if said.left_out != NOTICE]
            pointing = {
                _message(said, thread, owner, account): said.points_at
                for said in spoken
                if said.points
            }
            written = (_message(said, thread, owner, account) for said in spoken)
            messages += worth_keeping(written, pointing)
    return Export(LAYOUT, sorted(messages, key=lambda each: each.sent_at or 0), +skipped)


def _why_left_out(thread: Thread, owner: str | None) -> str | None:
    senders = {said.sender for said in thread.said}
    if owner is None:
        return "in another owner's part of the archive"
    if len(thread.participants) > 2 or (owner in senders and len(senders) > 2):
        return IN_A_GROUP
    if thread.participants.count(owner) > 1:
        return "in a thread with someone who has the brand's name"
    return None if owner in senders or len(senders) == 1 else UNANSWERED


def _message(said: Said, thread: Thread, owner: str | None, account: str) -> Message:
    from_brand = said.sender == owner
    sender = account if from_brand else said.sender
    return Message(account, thread.id, sender, from_brand, said.text, said.sent_at)
