"""Connecting Meta, Slack and a shop, and checking each."""

import os
import re
import secrets
from contextlib import suppress
from functools import cached_property
from typing import Annotated, Any

from fastapi import Form, Request, Response

from bot.console.jobs import Job
from bot.console.routing import (
    CHANGED,
    Done,
    Field,
    Section,
    route,
)
from bot.home.errors import EXPECTED_ERRORS, UserError
from bot.server.examining import Result, examine_connections
from bot.shops.syncing import sync_shop
from knowledge.history.derivation import Track
from knowledge.history.imports.shops import last_read
from knowledge.store.digests import text_digest

HERE = "/settings/connections"
INSTAGRAM_LOGIN = "https://graph.instagram.com/v26.0"


class Connections(Section):
    """A secret is never shown again, and a field that is left empty keeps what it had."""

    @route("GET", HERE)
    def page(self, request: Request) -> Response:
        job, settings = self._job.progress(), self.settings
        token = settings.env.meta_verify_token
        return self.show(
            request,
            "settings/connections",
            job=job,
            brand=settings.brand,
            env=settings.env,
            verify_token=token.get_secret_value() if token else None,
            read_at={name: last_read(self.store, name) for name in settings.brand.shop},
            poll=1 if job.is_running else None,
        )

    @route("POST", f"{HERE}/check")
    def check(self) -> Response:
        return self._checked("")

    @route("POST", f"{HERE}/app")
    def set_app(self, app_id: Field = "", secret: Field = "") -> Response:
        given = {"DMDESK_META_APP_ID": app_id, "DMDESK_META_APP_SECRET": secret}
        if not self.settings.env.meta_verify_token:
            given["DMDESK_META_VERIFY_TOKEN"] = secrets.token_urlsafe()
        self.live.change({}, _filled(given))
        return self._checked("The Meta app is saved.")

    @route("POST", f"{HERE}/inbox")
    def set_inbox(
        self,
        account: Field = "",
        platform: Field = "",
        inbox_id: Field = "",
        token: Field = "",
        page_id: Field = "",
        comments: Annotated[bool, Form()] = False,
        human_agent: Annotated[bool, Form()] = False,
        instagram_login: Annotated[bool, Form()] = False,
    ) -> Response:
        if not re.fullmatch("[0-9]+ [0-9]*", f"{inbox_id} {page_id}"):
            raise UserError("An id from Meta is all digits.")
        inboxes = self._inboxes()
        if not (token or inbox_id in inboxes):
            raise UserError("Paste the inbox's access token.")
        old = inboxes.get(inbox_id, {"token_env": f"META_TOKEN_{inbox_id}"})
        own = {
            "name": self.account(account),
            "platform": platform,
            "id": inbox_id,
            "send_id": page_id,
        }
        own["graph_url"] = INSTAGRAM_LOGIN if instagram_login else ""
        kept = {k: v for k, v in old.items() if k != "send_id" and v != INSTAGRAM_LOGIN}
        inboxes[inbox_id] = kept | _filled(own) | {"comments": comments, "human_agent": human_agent}
        self.live.change(
            {("accounts",): list(inboxes.values())}, _filled({old["token_env"]: token})
        )
        return self._checked("The inbox is saved.")

    @route("POST", f"{HERE}/inbox/remove")
    def remove_inbox(self, inbox_id: Field = "") -> Response:
        rest = [each for id_, each in self._inboxes().items() if id_ != inbox_id]
        self.live.change({("accounts",): rest or None})
        return self._checked("The inbox is removed. Its messages stay.")

    @route("POST", f"{HERE}/slack")
    def set_slack(
        self, bot_token: Field = "", app_token: Field = "", channel: Field = "", agents: Field = ""
    ) -> Response:
        given = {"DMDESK_SLACK_BOT_TOKEN": bot_token, "DMDESK_SLACK_APP_TOKEN": app_token}
        given["DMDESK_SLACK_CHANNEL"] = channel
        if not all(value or os.environ.get(name) for name, value in given.items()):
            raise UserError("Slack needs both tokens and the channel.")
        self.live.change(
            {("slack", "agents"): agents.replace(",", " ").split() or None}, _filled(given)
        )
        return self._checked("Slack is saved.")

    @route("POST", f"{HERE}/shop")
    def set_shop(
        self,
        account: Field = "",
        platform: Field = "",
        url: Field = "",
        key: Field = "",
        secret: Field = "",
    ) -> Response:
        account, url = self.account(account), url if "://" in url else f"https://{url}"
        old = self.settings.brand.shop.get(account)
        # Credentials never follow the shop to another address.
        is_same = old and old.url == url.rstrip("/") and old.platform == platform
        own = old.model_dump(exclude_defaults=True) if old and is_same else {}
        stem = (
            f"SHOP_{re.sub('[^A-Z0-9]', '_', account.upper())}_{text_digest(account)[:4].upper()}"
        )
        given = _filled({"key_env": key, "secret_env": secret} if key else {"token_env": secret})
        own = {
            k: v
            for k, v in own.items()
            if not given or k not in ("token_env", "key_env", "secret_env")
        }
        variables = {name: f"{stem}_{name.removesuffix('_env').upper()}" for name in given}
        shop = own | {"platform": platform, "url": url} | variables
        self.live.change(
            {("shop", account): shop}, {variables[name]: given[name] for name in given}
        )
        return self._checked("The shop is saved, and is being read.", account)

    @route("POST", f"{HERE}/shop/read")
    def read_shop(self, account: Field = "", force: Annotated[bool, Form()] = False) -> Response:
        if account not in self.settings.brand.shop:
            raise UserError(CHANGED)
        return self._checked("", account, force=force)

    @route("POST", f"{HERE}/shop/remove")
    def remove_shop(self, account: Field = "") -> Response:
        self.live.change({("shop", account): None})
        return self._checked("The shop is disconnected. After a day its prices give drafts only.")

    @cached_property
    def _job(self) -> Job[list[Result]]:
        return Job(self.store, "checks", list[Result], quotes=False)

    def _inboxes(self) -> dict[str, dict[str, Any]]:
        return {
            each.id: each.model_dump(mode="json", exclude_defaults=True)
            for each in self.settings.brand.accounts
        }

    def _checked(self, notice: str, shop: str = "", *, force: bool = False) -> Response:
        def work(_track: Track) -> list[Result]:
            read = [self._read(shop, force=force)] if shop else []
            return [*read, *examine_connections(self.settings)]

        with suppress(UserError):  # it is running already
            self._job.start("Checking the connections", work, self.settings.now())
        return Done(HERE, notice)

    def _read(self, account: str, *, force: bool) -> Result:
        try:
            synced = sync_shop(self.settings, self.store, account, force=force)
        except EXPECTED_ERRORS as error:
            return Result("Reading the shop", str(error), has_passed=False)
        return Result(
            "Reading the shop", f"{synced.prices:,} prices and {synced.rates} shipping rates."
        )


def _filled(given: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in given.items() if value}
