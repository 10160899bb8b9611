"""A small invented furniture maker, and a way to write more history."""

import csv
from datetime import UTC, datetime, timedelta

from ingest.records import Message

NOW = datetime(2025, 6, 18, 12, tzinfo=UTC)  # a Wednesday
ACCOUNT = "fernwood"
# Days ago, the customer's words, the brand's.
FERNWOOD = [
    (90, "how much is the heron stool", "The Heron stool is £45."),
    (20, "price of the heron stool?", "The Heron stool is £52."),
    (15, "how much is the large heron stool", "The large Heron stool is £70."),
    (12, "what does the slow burn candle cost", "The Slow Burn candle is £16."),
    (11, "how much is the linnet lamp", "The small is £30 and the large is £48."),
    (10, "do you ship to canada", "We do! Shipping to Canada is £18 and takes 7-10 days."),
    (9, "do you ship to brazil", "Sorry, we don't ship to Brazil."),
    (8, "how much is delivery", "Standard delivery is £4.50."),
    (7, "are you sold in heals", "Yes, you can find us in Heals."),
    (300, "how much is the otter bench", "The Otter bench is £210."),
]


def messages(exchanges, account=ACCOUNT):
    """Each exchange in a thread of its own. With None for its age, it has no date."""
    made = []
    for days, asked, reply in exchanges:
        at = None if days is None else NOW - timedelta(days=days)
        thread = f"t{days}-{len(asked)}-{len(reply)}"
        made.append(Message(account, thread, f"c-{thread}", False, asked, at))
        made.append(Message(account, thread, account, True, reply, at and at + timedelta(0, 60)))
    return made


def write_csv(path, exchanges=FERNWOOD):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["thread_id", "timestamp", "sender_id", "text"])
        writer.writerows((m.thread, m.sent_at, m.sender, m.text) for m in messages(exchanges))
    return path
