"""`dmdesk serve`."""

import logging
from contextlib import ExitStack, closing

from bot.desk.privacy.retention import describe_retention
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.settings import Settings
from bot.server.listening import listen
from bot.server.run import check_settings, serve
from bot.sidecar.assistant import RasaAssistant
from bot.sidecar.sharing import sharing
from knowledge.history.accounts import account_names

logger = logging.getLogger(__name__)


def run_server(
    settings: Settings, *, host: str, port: int, console: tuple[str, int] | None = None
) -> None:
    check_settings(settings)
    password = settings.env.console_password
    if console and not password:
        raise UserError("Set DMDESK_CONSOLE_PASSWORD, or leave --console-port out.")
    if console and console[1] == port != 0:
        raise UserError("The console needs a port of its own. Choose another --console-port.")
    with closing(open_store(settings)) as store, ExitStack() as stack:
        known = {*account_names(store), *settings.brand.shop}
        for name in {each.name for each in settings.brand.accounts} - known:
            logger.warning("The account %s has no history, so its questions go to agents.", name)
        logger.info("%s", describe_retention(store, settings))
        assistant = stack.enter_context(closing(RasaAssistant(settings, store)))
        stack.enter_context(sharing(settings, assistant))
        if console and password:
            from bot.console.app import serving_console

            listener = stack.enter_context(listen(*console, flag="--console-"))
            secret = password.get_secret_value()
            stack.enter_context(serving_console(settings, store, assistant, listener, secret))
            logger.info("The console is on %s port %d.", *listener.getsockname()[:2])
        serve(settings, store, assistant, host=host, port=port)
