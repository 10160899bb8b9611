"""An agent's reply, sent and saved as the answer to a question."""

import re

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.drafts import send_edited
from bot.desk.cards.life import Refused
from bot.desk.cards.views import card_to_edit
from bot.home.settings import Settings
from ingest.cleaning.personal import may_be_called, names_in, remove_personal_data
from knowledge.facts.answers import saved
from knowledge.facts.errors import VerdictError
from knowledge.history.rulings import add_rulings, stored_rulings
from knowledge.statements.records import Origin
from knowledge.store.database import Store
from knowledge.store.tables import RulingRow
from knowledge.topics.saved import key_of
from knowledge.topics.topic import Entry

# An email, a handle, or a number too long to be a size or a price.
OWN_DETAIL = re.compile(r"\S*@\S*\w|\w*\d{4}\w*")


def send_and_save(
    store: Store, settings: Settings, draft_id: int, agent: str, entry: Entry, seen: str
) -> None:
    """Nothing is sent unless it can be saved too."""
    card = card_to_edit(store, settings, draft_id, agent)
    written = [each.text for each in (*card.earlier, card.message)]
    if detail := _personal(" ".join(entry), entry.answer, written):
        raise Refused(
            f"A saved answer is for everyone, and this one has “{detail}”. Take that out."
        )
    if card.account not in {each.name for each in accounts_by_id(settings).values()}:
        raise Refused("This card's account is no longer in the settings.")
    try:
        ruling = saved(entry, Origin.CONFIRMED, agent, settings.now())
    except VerdictError as error:
        raise Refused(str(error)) from None
    with store.read() as session:
        known = stored_rulings(session, card.account, RulingRow.topic == ruling.topic).values()
    if any(key_of(each.subject) == key_of(ruling.subject) for each in known):
        raise Refused(
            "That question has a saved answer already, or had one. A lead can change it. "
            "Leave the question empty to send your reply."
        )
    send_edited(store, settings, draft_id, agent, entry.answer, seen)
    add_rulings(store, card.account, [ruling])


def _personal(text: str, reply: str, written: list[str]) -> str | None:
    own = [
        *names_in(written, [reply]),
        *may_be_called(reply),
        *OWN_DETAIL.findall(" ".join(written)),
    ]
    found = (each for each in own if re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text, re.I))
    has_an_order = "[order]" in remove_personal_data(text, (), lambda _: True)
    return next(found, "an order's number" if has_an_order else None)
