"""The reader, the knowledge and each account's habits, as a home's settings have them."""

from dataclasses import replace
from datetime import UTC, timedelta, tzinfo
from typing import TYPE_CHECKING

from bot.home.errors import UserError
from bot.home.settings import Settings, Wording
from ingest.cleaning.voice import Voice
from knowledge.facts.settle import Policy
from knowledge.history.accounts import account_names, account_state, learned_voice
from knowledge.history.saved_sheets import stamp_of
from knowledge.statements.locale import Locale
from knowledge.store.database import Store
from qa_model.reader import BertNetReader, SecondOpinion, load_reader
from qa_model.reading.records import Reader

if TYPE_CHECKING:
    from knowledge.history.lookup import Knowledge


def choose_account(known: list[str], named: str | None) -> str:
    """With no history at all, any name will do: every question is then handed off."""
    if not known or named in known:
        return named or ""
    if named is None and len(known) == 1:
        return known[0]
    problem = f"There is no account {named!r}" if named else "Name the account with --account"
    raise UserError(f"{problem}. This home has: {', '.join(known)}.")


def open_reader(settings: Settings) -> BertNetReader | SecondOpinion:
    """The reader that the settings name, or else the shipped one."""
    own = settings.brand.reader
    reader = load_reader(own and settings.env.home / own.expanduser())
    return reader if reader.marks else SecondOpinion(load_reader(), reader)


def open_knowledge(settings: Settings, store: Store, reader: Reader | None = None) -> "Knowledge":
    from knowledge.history.adding import refresh_derived
    from knowledge.history.lookup import Knowledge

    refresh_derived(store)
    rules = policy_of(settings), locales_of(settings), settings.brand.phrasebook
    return Knowledge(store, reader or open_reader(settings), *rules)


def policy_of(settings: Settings) -> Policy:
    brand = settings.brand
    days = timedelta(days=brand.conflict_days), timedelta(days=brand.max_age_days)
    return Policy(*days, brand.product_links)


def locales_of(settings: Settings) -> dict[str, Locale]:
    return {name: Locale(**own.model_dump()) for name, own in settings.brand.locale.items()}


def locale_of(settings: Settings, store: Store, account: str) -> Locale:
    """The learned locale, with whatever the settings put in its place."""
    state = account_state(store, account)
    chosen = locales_of(settings).get(account, Locale())
    return (state.locale if state else Locale()).with_settings(chosen)


def sheet_stamp(settings: Settings) -> str:
    return stamp_of(open_reader(settings).version, policy_of(settings), locales_of(settings))


def voice_of(settings: Settings, store: Store, account: str) -> Voice:
    """The learned voice, with whatever the settings put in its place."""
    chosen = settings.brand.voice.get(account, Wording()).model_dump(
        exclude={"sentences"}, exclude_none=True
    )
    return replace(learned_voice(store, account), **chosen)


def zone_of(settings: Settings, store: Store) -> tzinfo:
    """The brand's own: its office's, or else its first account's."""
    if settings.brand.office:
        return settings.brand.office.timezone
    names = [*(each.name for each in settings.brand.accounts), *account_names(store)]
    locales = (locale_of(settings, store, name) for name in names)
    return next((each.zone for each in locales if each.timezone), UTC)
