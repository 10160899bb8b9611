"""`dmdesk facts add` and `dmdesk facts sale`."""

import getpass
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime

from bot.cli.display import plain, print_rows
from bot.cli.facts.ruling import if_meant
from bot.curation.ruling import Added, Dates, Verdicts
from bot.curation.sheet import line_value
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.opening import choose_account, locale_of, open_knowledge
from bot.home.settings import Settings
from knowledge.facts.rulings import Ruling
from knowledge.history.accounts import account_names
from knowledge.statements.locale import Locale
from knowledge.statements.records import STANDARD, Origin


def add_fact(
    settings: Settings,
    account: str | None,
    given: tuple[str, str, str],
    condition: str | None,
    dates: Dates,
    *,
    yes: bool,
) -> None:
    with _agent(settings, account) as (by, name):
        added = if_meant(
            lambda meant: by.add(name, *given, condition, dates, is_meant=meant), yes=yes
        )
        _show(added, locale_of(settings, by.store, name))


def add_sale(
    settings: Settings, account: str | None, reduction: str, products: Sequence[str], dates: Dates
) -> None:
    with _agent(settings, account) as (by, name):
        _show(by.sale(name, reduction, products, dates), locale_of(settings, by.store, name))


@contextmanager
def _agent(settings: Settings, account: str | None) -> Iterator[tuple[Verdicts, str]]:
    with closing(open_store(settings)) as store:
        known = sorted({*account_names(store), *settings.brand.shop})
        if not (name := choose_account(known, account)):
            raise UserError("This home has no account yet. Name one with --account.")
        yield Verdicts(settings, store, open_knowledge(settings, store), getpass.getuser()), name


def _show(added: Added, locale: Locale) -> None:
    rows = [("Added", _described(each, locale)) for each in added.rulings]
    rows += [("Now", f"{n.id} {n.subject}: {line_value(n)}, {n.status}") for n in added.lines]
    rows += [("", added.note)] * bool(added.note)
    if added.is_in_shop:
        rows.append(("Note", "The shop gives this too, and holds again from its next read."))
    rows += [("Drafts", f"{added.revised} waiting updated")] * bool(added.revised)
    print_rows([(label, plain(text)) for label, text in rows])


def _described(ruling: Ruling, locale: Locale) -> str:
    def when(word: str, moment: datetime | None) -> str:
        return f" {word} {moment.astimezone(locale.zone):%a %d %b %Y %H:%M %Z}" if moment else ""

    unnamed = "everything" if ruling.origin is Origin.SALE else "home"
    part = ruling.variant or (ruling.service if ruling.service != STANDARD else "")
    subject = (ruling.subject or unnamed) + (f" ({part})" if part else "")
    dates = when("from", ruling.starts) + when("until", ruling.ends)
    return f"{ruling.topic.replace('_', ' ')}, {subject}: {ruling.value}{dates}"
