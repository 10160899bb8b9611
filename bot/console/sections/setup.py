"""The first hour's checklist, and the brand's own choices."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import Annotated, NamedTuple
from urllib.parse import urlencode
from zoneinfo import available_timezones

from babel import Locale as Language
from fastapi import Depends, HTTPException, Request, Response
from pydantic import BaseModel
from starlette.datastructures import FormData

from bot.console.routing import (
    CHANGED,
    Asked,
    Done,
    Field,
    Section,
    route,
)
from bot.console.sections.catalogue import PAGE_SECONDS, Catalogue
from bot.console.sections.history import replay_job
from bot.curation.catalogue import State
from bot.desk.privacy.retention import describe_retention, retention_days
from bot.home.errors import UserError
from bot.home.live import Key
from bot.home.office import DAYS
from bot.home.opening import locale_of, voice_of
from bot.home.sentences import all_sentences
from bot.server.examining import MODES
from knowledge.history.accounts import account_names
from knowledge.statements.values.money import currency_of
from knowledge.store.digests import text_digest


class Step(NamedTuple):
    title: str
    path: str
    is_done: bool
    detail: str


async def _whole_form(request: Request) -> FormData:
    return await request.form()


WholeForm = Annotated[FormData, Depends(_whole_form)]


@dataclass(eq=False)
class Setup(Section):
    catalogue: Catalogue

    @route("GET", "/setup")
    def checklist(self, request: Request) -> Response:
        brand, env, known = self.settings.brand, self.settings.env, account_names(self.store)
        sheet, is_current = (
            self.catalogue.sheet(PAGE_SECONDS) if self.assistant.ready else (None, False)
        )
        conflicts = sum(each.state is State.CONFLICTING for each in sheet.items) if sheet else 0
        steps = [
            Step(
                "Bring a history or connect a shop",
                "/import",
                bool(known),
                "Meta's archive of your messages, a spreadsheet, or the address of your shop.",
            ),
            Step(
                "Confirm currency, home and time zone",
                "/settings/locale",
                bool(known) and all(name in brand.locale for name in known),
                "They say what a bare number, “shipping” and “today” mean.",
            ),
            Step(
                "Settle the conflicts",
                "/facts?status=needed",
                bool(known and sheet and not conflicts),
                f"Replies disagree on {conflicts}."
                if conflicts
                else "Where your agents have said different things.",
            ),
            Step(
                "Read the replay",
                "/replay",
                bool(replay_job(self.store).progress().started_at),
                "What the bot would have said, beside what your agents did.",
            ),
            Step(
                "Connect Meta and Slack",
                "/settings/connections",
                bool(brand.accounts and env.app_secrets),
                "Slack is optional: the queue here has the same cards.",
            ),
            Step(
                "Set the voice and hours",
                "/settings/voice",
                bool(brand.office or brand.voice),
                "How the bot greets and hands off, and when the team is there.",
            ),
            Step(
                "Choose a mode",
                "/settings",
                "mode" in brand.model_fields_set,
                "Until you do, nothing reaches a customer without an agent.",
            ),
        ]
        return self.show(
            request,
            "settings/setup",
            steps=steps,
            is_ready=self.assistant.ready,
            poll=None if is_current else 2,
        )


class Preferences(Section):
    @route("GET", "/settings")
    def mode(self, request: Request) -> Response:
        days, stated = (
            retention_days(self.store, self.settings),
            describe_retention(self.store, self.settings),
        )
        return self.show(
            request,
            "settings/mode",
            brand=self.settings.brand,
            modes=MODES,
            days=days,
            retention=stated,
        )

    @route("POST", "/settings/mode")
    def choose_mode(self, mode: Field = "") -> Response:
        self.live.change({("mode",): mode})
        return Done("/settings", MODES[self.settings.brand.mode])

    @route("POST", "/settings/retention")
    def choose_retention(self, days: Field = "") -> Response:
        if days and not re.fullmatch("[1-9][0-9]{0,4}", days):
            raise UserError("Give a number of days, or leave it empty to keep the words for good.")
        self.live.change({("retention_days",): int(days) if days else False})
        return Done("/settings", describe_retention(self.store, self.settings))

    @route("GET", "/settings/locale")
    def locales(self, request: Request) -> Response:
        found = {name: locale_of(self.settings, self.store, name) for name in self.accounts()}
        countries = {
            code: name for code, name in Language("en").territories.items() if currency_of(code)
        }
        return self.show(
            request,
            "settings/locale",
            locales=found,
            confirmed=self.settings.brand.locale,
            version=_version,
            countries=sorted(countries.items(), key=lambda each: each[1]),
            zones=_zones(),
        )

    @route("POST", "/settings/locale")
    def confirm_locale(
        self,
        account: Field = "",
        currency: Field = "",
        home: Field = "",
        timezone: Field = "",
        seen: Field = "",
    ) -> Response:
        _as_seen(self.settings.brand.locale.get(account), seen)
        self.live.change(
            {
                ("locale", self.account(account)): {
                    "currency": currency.upper(),
                    "home": home,
                    "timezone": timezone,
                }
            }
        )
        return Done("/settings/locale", "Confirmed.")

    @route("GET", "/settings/voice")
    def voice(self, request: Request, account: Asked = "") -> Response:
        brand, known = self.settings.brand, self.accounts()
        account = account if account in known else next(iter(known), "")
        return self.show(
            request,
            "settings/voice",
            account=account,
            voice=voice_of(self.settings, self.store, account),
            sentences=all_sentences(),
            say=brand.phrasebook(account),
            office=brand.office,
            hours=brand.office.by_day() if brand.office else {},
            days=DAYS,
            seen={"voice": _version(brand.voice.get(account)), "hours": _version(brand.office)},
            zones=_zones(),
        )

    @route("POST", "/settings/voice")
    def set_voice(
        self,
        form: WholeForm,
        account: Field = "",
        greeting: Field = "",
        sign_off: Field = "",
        seen: Field = "",
    ) -> Response:
        account, usual = self.account(account), self.settings.brand.phrasebook("")
        _as_seen(self.settings.brand.voice.get(account), seen)
        typed = {
            each: " ".join(str(form.get(name, "")).split())
            for name, each in all_sentences().items()
        }
        own = {
            each.name: text for each, text in typed.items() if text not in ("", usual.wording(each))
        }
        chosen = {"greeting": greeting, "sign_off": sign_off} | ({"sentences": own} if own else {})
        self.live.change({("voice", account): chosen})
        return Done(
            f"/settings/voice?{urlencode({'account': account})}",
            "Saved. The next reply is in this voice.",
        )

    @route("POST", "/settings/hours")
    def set_hours(
        self, form: WholeForm, timezone: Field = "", closed: Field = "", seen: Field = ""
    ) -> Response:
        _as_seen(self.settings.brand.office, seen)
        typed = {day[:3]: str(form.get(day, "")).strip() for day in DAYS}
        hours = {day: spans for day, spans in typed.items() if spans.lower() not in ("", "closed")}
        if closed and not hours:
            raise UserError("Closed days need the week's hours too.")
        try:
            days = [date.fromisoformat(each) for each in closed.replace(",", " ").split()]
        except ValueError:
            raise UserError("Write each closed day like 2026-12-25.") from None
        values: dict[Key, object] = {
            ("office",): {"timezone": timezone, "hours": hours, "closed": days} if hours else None
        }
        self.live.change(values)
        return Done(
            "/settings/voice",
            "The hours are saved." if hours else "Saved. The team counts as always there.",
        )


@cache
def _zones() -> list[str]:
    return sorted(each for each in available_timezones() if "/" in each or each == "UTC")


def _version(setting: BaseModel | None) -> str:
    return text_digest(repr(setting))[:12]


def _as_seen(setting: BaseModel | None, seen: str) -> None:
    if seen != _version(setting):
        raise HTTPException(409, CHANGED)
