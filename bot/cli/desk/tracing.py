"""`dmdesk replies`."""

from contextlib import closing
from dataclasses import asdict

from rich.text import Text

from bot.cli.display import plain, print_json, print_rows, source_text
from bot.desk.delivery.replies import REMEDIES, Reply, customer_of, find_replies
from bot.dialogue.wording.facts import title_of
from bot.home.database import open_store
from bot.home.settings import Settings


def list_replies(
    settings: Settings, customer: str | None, limit: int, *, corrected: bool, as_json: bool
) -> None:
    with closing(open_store(settings)) as store:
        replies = find_replies(store, settings, customer, corrected=corrected, limit=limit)
    if as_json:
        print_json(list(map(asdict, replies)))
    elif replies:
        print_rows([row for reply in replies for row in _rows(reply)])
    else:
        print("No such reply has been sent.")


def _rows(reply: Reply) -> list[tuple[str, Text]]:
    to = f"{customer_of(reply)} of {reply.account}"
    facts = [f"{f.id} {title_of(f.topic)}, {f.subject}: {f.value}" for f in reply.facts]
    corrected = f"to {reply.corrected_to}. {REMEDIES.get(reply.correction)}"
    return [
        ("Sent", plain(f"{reply.sent_at:%Y-%m-%d %H:%M} UTC to {to}", "bold")),
        ("Reply", plain(reply.text)),
        *(("Fact", plain(fact)) for fact in facts),
        *[("Corrected", plain(corrected, "red"))] * bool(reply.corrected_to),
        *(("Source", source_text(source)) for source in reply.sources),
        ("Reader", plain(reply.reader or "not recorded")),
        ("Approver", plain(f"{reply.approver or 'none: the bot sent it by itself'}\n")),
    ]
