"""The public HTTP routes."""

import logging
import re
from dataclasses import dataclass

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import SecretStr
from starlette.middleware.body_limit import RequestBodyLimitMiddleware

from bot.desk import monitoring as metrics
from bot.desk.monitoring import log_failure
from bot.dialogue.turn import Assistant
from bot.home.live import Live
from bot.home.settings import Settings
from bot.meta.signature import is_signed, matches
from bot.meta.webhook import NotAWebhook, parse_webhook
from bot.proof.status import desk_status
from bot.server.intake import Intake
from bot.shops.platforms import is_signed_by
from bot.shops.watching import ask_for_sync
from knowledge.store.database import Store

logger = logging.getLogger(__name__)

# Room for Meta's largest batch, 1,000 events.
MAX_BODY_BYTES = 4 * 1024 * 1024
LOOPBACK = ("127.0.0.1", "::1")
PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
PING = re.compile(rb"webhook_id=\d+")


def create_app(live: Live, store: Store, assistant: Assistant) -> FastAPI:
    routes = _Routes(live, store, assistant, Intake(store, live))
    app = FastAPI(openapi_url=None)
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=MAX_BODY_BYTES)
    app.get("/webhooks/meta")(routes.verify)
    app.post("/webhooks/meta")(routes.receive)
    app.post("/webhooks/shop/{account}")(routes.shop_changed)
    app.get("/healthz")(routes.health)
    app.get("/readyz")(routes.readiness)
    app.get("/metrics")(routes.metrics)
    return app


@dataclass(frozen=True, eq=False)
class _Routes:
    live: Live
    store: Store
    assistant: Assistant
    intake: Intake

    @property
    def settings(self) -> Settings:
        return self.live.settings

    def verify(self, request: Request) -> Response:
        query, token = request.query_params, _reveal(self.settings.env.meta_verify_token)
        if query.get("hub.mode") == "subscribe" and matches(query.get("hub.verify_token"), token):
            return PlainTextResponse(query.get("hub.challenge", ""))
        return PlainTextResponse("The verify token is not DMDESK_META_VERIFY_TOKEN.", 403)

    async def receive(self, request: Request) -> Response:
        """A coroutine, because Starlette gives the raw body in no other way."""
        with metrics.WEBHOOK_SECONDS.time():
            body, signature = await request.body(), request.headers.get("X-Hub-Signature-256")
            status, result = await run_in_threadpool(self._accept, body, signature)
        metrics.WEBHOOKS.labels(result).inc()
        return PlainTextResponse(result, status)

    def _accept(self, body: bytes, signature: str | None) -> tuple[int, str]:
        if not is_signed(body, signature, self.settings.env.app_secrets):
            logger.warning("Refused a webhook that was not signed with DMDESK_META_APP_SECRET.")
            return 403, "bad signature"
        try:
            self.intake.accept(parse_webhook(body, self.settings.now()))
        except NotAWebhook:
            return 400, "not a JSON object"
        except Exception as error:
            log_failure("webhook", error)
            return 503, "not stored"  # Meta delivers it again
        return 200, "stored"

    async def shop_changed(self, account: str, request: Request) -> Response:
        """Its body is only checked, never believed: all that it can do is bring a read sooner."""
        shop, body = self.settings.brand.shop.get(account), await request.body()
        if shop and is_signed_by(shop, body, request.headers):
            await run_in_threadpool(ask_for_sync, self.store, account)
            return PlainTextResponse("noted")
        # WooCommerce saves a webhook only if its unsigned ping is answered.
        if shop and shop.platform == "woocommerce" and PING.fullmatch(body):
            return PlainTextResponse("ok")
        logger.warning("Refused a shop's webhook that was not signed with its secret.")
        return PlainTextResponse("bad signature", 403)

    def health(self) -> Response:
        return PlainTextResponse("ok")

    def readiness(self) -> Response:
        ready = self.assistant.ready
        return PlainTextResponse("ready") if ready else PlainTextResponse("not ready", 503)

    def metrics(self, request: Request) -> Response:
        scheme, _, token = request.headers.get("Authorization", "").partition(" ")
        has_token = scheme == "Bearer" and matches(token, _reveal(self.settings.env.metrics_token))
        if not (has_token or _is_local(request)):
            return PlainTextResponse("From another machine, send DMDESK_METRICS_TOKEN.", 401)
        status = desk_status(self.store)
        for queue in ("undecided", "with_agents", "queued", "unshown"):
            metrics.WAITING.labels(queue).set(getattr(status, queue))
        metrics.PAUSED.set(bool(status.paused_by))
        metrics.TROUBLED.set(len(status.troubles))
        metrics.READY.set(self.assistant.ready)
        return Response(generate_latest(metrics.REGISTRY), media_type=CONTENT_TYPE_LATEST)


def _is_local(request: Request) -> bool:
    """A proxy on this machine would make every request look so, but for the header it adds."""
    is_forwarded = any(name in request.headers for name in PROXY_HEADERS)
    return not is_forwarded and bool(request.client and request.client.host in LOOPBACK)


def _reveal(secret: SecretStr | None) -> str:
    return secret.get_secret_value() if secret else ""
