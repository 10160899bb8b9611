"""`dmdesk serve`."""

import logging
import secrets
import sys
from contextlib import ExitStack, closing
from functools import partial

from bot.desk.privacy.retention import describe_retention
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.live import Live
from bot.home.settings import SECRETS_FILE, Settings
from bot.server.checks import check_settings
from bot.server.listening import listen
from bot.server.run import Service, serve
from bot.sidecar.assistant import RasaAssistant
from bot.sidecar.sharing import sharing
from knowledge.history.accounts import account_names

logger = logging.getLogger(__name__)


def run_server(
    settings: Settings, *, host: str, port: int, console: tuple[str, int] | None = None
) -> None:
    if not console:
        check_settings(settings)
    elif console[1] == port != 0:
        raise UserError("The console needs a port of its own. Choose another --console-port.")
    with closing(open_store(settings)) as store, ExitStack() as stack:
        known = {*account_names(store), *settings.brand.shop}
        for name in {each.name for each in settings.brand.accounts} - known:
            logger.warning("The account %s has no history, so its questions go to agents.", name)
        logger.info("%s", describe_retention(store, settings))
        assistant, live = (
            stack.enter_context(closing(RasaAssistant(settings, store))),
            Live(settings),
        )
        live.followers.append(assistant.follow)
        if console:
            from bot.console.app import serving_console

            listener = stack.enter_context(listen(*console, flag="--console-"))
            _ensure_password(live)
            stack.enter_context(serving_console(live, store, assistant, listener))
            logger.info("The console is on %s port %d.", *listener.getsockname()[:2])
        service = Service(live, store, assistant, host=host, port=port, has_console=bool(console))
        service.beside = partial(sharing, assistant=assistant)
        serve(service)


def _ensure_password(live: Live) -> None:
    """It is shown on a terminal only, never in a log."""
    if not live.settings.env.console_password:
        live.change({}, {"DMDESK_CONSOLE_PASSWORD": (password := secrets.token_urlsafe(12))})
        logger.info("The owner's password is in %s.", live.settings.env.home / SECRETS_FILE)
        if sys.stdout.isatty():
            print(f"Log in to the console with the password {password}", flush=True)
