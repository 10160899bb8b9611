"""The checks that every request passes before its body is read."""

from collections.abc import Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from bot.console.pages.rendering import POLICY
from bot.desk.monitoring import log_failure

MAX_FORM_BYTES, MAX_UPLOAD_BYTES = 256 * 1024, 2 * 1024**3
HEADERS = {
    "Content-Security-Policy": (
        f"{POLICY}; script-src 'self'; connect-src 'self'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
FROM_ELSEWHERE = "This form came from another site, or from an earlier login. Load the page again."


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    try:
        response = _refusal(request) or await proceed(request)
    except Exception as error:
        log_failure("console", error)
        response = PlainTextResponse(
            "That did not work, through no fault of yours. Try again.", 500
        )
    response.headers.update(HEADERS)
    if request.url.scheme == "https" and (cookie := response.headers.get("Set-Cookie")):
        response.headers["Set-Cookie"] = f"{cookie}; secure"
    return response


def _refusal(request: Request) -> Response | None:
    headers = request.headers
    if request.method != "POST":
        return None
    if headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        return PlainTextResponse(FROM_ELSEWHERE, 403)
    if "Transfer-Encoding" in headers:
        return PlainTextResponse("A form must state its length.", 411)
    limit = MAX_UPLOAD_BYTES if request.scope["path"] == "/import" else MAX_FORM_BYTES
    if int(headers.get("Content-Length", 0)) > limit:
        return PlainTextResponse(f"That is over the limit of {limit // 1024:,} KiB.", 413)
    return None
