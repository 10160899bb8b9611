"""Asking Meta for a customer's handle, and for the link to her conversation."""

import re
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

from bot.desk.accounts import accounts_by_id
from bot.desk.intake.profiles import next_wanted_profile, note_profile, put_profiles_off
from bot.home.settings import Settings
from bot.meta.fields import Fields, as_object, as_objects, as_text
from bot.meta.graph import access_token
from bot.meta.reading import Graph, GraphError
from knowledge.store.database import Store

SITE = "https://www.facebook.com"
HOSTS = ("facebook.com", "instagram.com")
LONGEST_HANDLE, LONGEST_LINK = 100, 500


def read_next_profile(store: Store, settings: Settings) -> bool:
    """A refusal is final: the card then shows the id alone."""
    if not (wanted := next_wanted_profile(store, settings)):
        return False
    account = accounts_by_id(settings)[wanted.account_id]
    if not access_token(account):
        note_profile(store, wanted.id, None, None)
        return True
    query = {
        "platform": account.platform,
        "user_id": wanted.customer_id,
        "fields": "link,participants",
    }
    try:
        with Graph(settings, account) as graph:
            threads = next(graph.pages(f"/{account.send_id or account.id}/conversations", **query))
    except GraphError as error:
        if error.may_pass:
            put_profiles_off(store, timedelta(seconds=error.wait))
            return False
        threads = []
    found = (_profile(each, wanted.customer_id) for each in as_objects(threads))
    note_profile(store, wanted.id, *next(filter(None, found), (None, None)))
    return True


def handle_of(person: Fields) -> str | None:
    """Instagram gives a username, and Messenger a name."""
    username = as_text(person.get("username"))
    handle = f"@{username}" if username else as_text(person.get("name"))
    return " ".join(handle.split())[:LONGEST_HANDLE] or None


def _profile(thread: Fields, customer_id: str) -> tuple[str | None, str | None] | None:
    people = as_objects(as_object(thread.get("participants")).get("data"))
    person = next((each for each in people if as_text(each.get("id")) == customer_id), None)
    return (handle_of(person), _link(as_text(thread.get("link")))) if person else None


def _link(given: str) -> str | None:
    """Meta gives a path on its own site, and for Instagram often nothing."""
    if not re.fullmatch(rf"[\w/:?=&.%+-]{{1,{LONGEST_LINK}}}", given, re.A):
        return None
    parts = urlsplit(link := urljoin(SITE, given))
    is_metas = ".".join(parts.netloc.split(".")[-2:]) in HOSTS
    return link if parts.scheme == "https" and is_metas else None
