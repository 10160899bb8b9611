"""Logging in and out, and the people who may."""

import logging
import re
import secrets
from importlib.resources import files
from typing import Annotated

from fastapi import Form, HTTPException, Request, Response

from bot.console.access import people
from bot.console.access.people import Role
from bot.console.routing import (
    Access,
    Asked,
    Done,
    Field,
    Section,
    person_of,
    route,
)
from bot.home.errors import UserError

logger = logging.getLogger(__name__)

SCRIPT = files("bot.console.pages").joinpath("console.js").read_text("utf-8")
EXPIRED = "Your login had ended, so nothing was sent or changed."
Password = Annotated[str, Form()]


class Logins(Section):
    @route("GET", "/console.js", Access.ANYONE)
    def script(self) -> Response:
        return Response(SCRIPT, media_type="text/javascript")

    @route("GET", "/login", Access.ANYONE)
    def form(self, request: Request, expired: bool = False, next: Asked = "") -> Response:
        return self.show(request, "access/login", problem=EXPIRED * expired, next=next)

    @route("POST", "/login", Access.ANYONE)
    def log_in(
        self, request: Request, password: Password = "", name: Field = "", next: Field = ""
    ) -> Response:
        address = request.client.host if request.client else ""
        try:
            token = people.log_in(self.store, self.settings, name, password, address)
        except UserError as error:
            logger.warning("Refused a login to the console.")
            raise HTTPException(
                429 if isinstance(error, people.TooManyGuesses) else 401, str(error)
            ) from None
        request.session.update(login=token, csrf=secrets.token_urlsafe())
        return Done(next if re.fullmatch(r"/(?![/\\])[!-~]*", next) else "/")

    @route("POST", "/logout", Access.AGENTS)
    def log_out(self, request: Request) -> Response:
        people.log_out(self.store, request.session["login"])
        request.session.clear()
        return Done("/login")

    @route("GET", "/password", Access.AGENTS)
    def own(self, request: Request) -> Response:
        return self.show(
            request, "access/password", is_owner=person_of(request).name == people.OWNER
        )

    @route("POST", "/password", Access.AGENTS)
    def change_own(self, request: Request, old: Password = "", new: Password = "") -> Response:
        name, address = person_of(request).name, request.client.host if request.client else ""
        people.log_out(self.store, people.log_in(self.store, self.settings, name, old, address))
        people.change_person(self.store, name, password=new or " ")
        request.session["login"] = people.log_in(self.store, self.settings, name, new, address)
        return Done("/password", "Your password is changed, and your other logins have ended.")


class People(Section):
    @route("GET", "/settings/people")
    def listing(self, request: Request) -> Response:
        return self.show(request, "settings/people", people=people.list_people(self.store))

    @route("POST", "/settings/people")
    def add(
        self, role: Annotated[Role, Form()], name: Field = "", password: Password = ""
    ) -> Response:
        people.add_person(self.store, name, role, password)
        return Done("/settings/people", f"{name} can now log in.")

    @route("POST", "/settings/people/change")
    def change(
        self, role: Annotated[Role, Form()], name: Field = "", password: Password = ""
    ) -> Response:
        people.change_person(self.store, name, role, password)
        return Done("/settings/people", f"Saved for {name}.")

    @route("POST", "/settings/people/remove")
    def remove(self, name: Field = "") -> Response:
        people.remove_person(self.store, name)
        return Done("/settings/people", f"{name} can no longer log in.")
