"""The login, and the checks that every request passes before its body is read."""

import logging
from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Form, HTTPException, Request, Response
from fastapi.responses import HTMLResponse, PlainTextResponse, RedirectResponse

from bot.console.pages.rendering import POLICY, render
from bot.console.visits import Visits
from bot.desk.monitoring import log_failure
from bot.meta.signature import matches

logger = logging.getLogger(__name__)

MAX_FORM_BYTES, MAX_UPLOAD_BYTES = 256 * 1024, 2 * 1024**3
MAX_NAME = 60
HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
FROM_ELSEWHERE = "This form came from another site, or from an earlier login. Load the page again."
EXPIRED = "Your login had ended, so nothing was sent or changed. Log in and do it again."

Field = Annotated[str, Form()]


class Guard:
    def __init__(self, password: str, port: int) -> None:
        self._password, self._visits = password, Visits()
        self._cookie = f"dmdesk-{port}"  # browsers share a host's cookies among its ports

    async def __call__(
        self, request: Request, proceed: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        request.state.visit = self._visits.find(request.cookies.get(self._cookie, ""))
        try:
            response = _refusal(request) or await proceed(request)
        except Exception as error:
            log_failure("console", error)
            response = PlainTextResponse("That did not work. See dmdesk's log.", 500)
        response.headers.update(HEADERS)
        return response

    async def show_login(self, expired: bool = False) -> Response:
        return _login_page(problem=EXPIRED if expired else "")

    async def log_in(self, request: Request, password: Field = "", name: Field = "") -> Response:
        address = request.client.host if request.client else ""
        name = " ".join("".join(filter(str.isprintable, name)).split())[:MAX_NAME]
        if self._visits.must_wait(address):
            return _login_page(name, "Too many wrong passwords. Wait a minute.", 429)
        if not matches(password, self._password):
            self._visits.note_failure(address)
            logger.warning("Refused a wrong password for the console.")
            return _login_page(name, "That is not the console's password.", 401)
        response, token = RedirectResponse("/", 303), self._visits.start(name or "console")
        is_secure = request.url.scheme == "https"
        response.set_cookie(self._cookie, token, httponly=True, secure=is_secure, samesite="lax")
        return response

    async def log_out(self, request: Request) -> Response:
        self._visits.end(request.cookies[self._cookie])
        return RedirectResponse("/login", 303)


async def check_csrf(request: Request) -> None:
    if request.method == "POST":
        given = (await request.form()).get("csrf")
        if not matches(given if isinstance(given, str) else None, request.state.visit.csrf):
            raise HTTPException(403, FROM_ELSEWHERE)


def _refusal(request: Request) -> Response | None:
    path, headers = request.scope["path"], request.headers
    if path != "/login" and not request.state.visit:
        return RedirectResponse(
            "/login?expired=true" if request.method == "POST" else "/login", 303
        )
    if request.method != "POST":
        return None
    if headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return PlainTextResponse(FROM_ELSEWHERE, 403)
    if "Transfer-Encoding" in headers:
        return PlainTextResponse("A form must state its length.", 411)
    limit = MAX_UPLOAD_BYTES if path == "/import" else MAX_FORM_BYTES
    if int(headers.get("Content-Length", 0)) > limit:
        return PlainTextResponse(f"That is over the limit of {limit // 1024:,} KiB.", 413)
    return None


def _login_page(name: str = "", problem: str = "", status: int = 200) -> Response:
    return HTMLResponse(render("login", name=name, problem=problem), status)
