"""`dmdesk serve`."""

import logging
from contextlib import closing

from bot.assistant import RasaAssistant
from bot.home import open_store
from bot.server.run import check_settings, serve
from bot.settings import Settings
from bot.sharing import sharing
from knowledge.accounts import account_names

logger = logging.getLogger(__name__)


def run_server(settings: Settings, *, host: str, port: int) -> None:
    check_settings(settings)
    with closing(open_store(settings)) as store:
        for name in {each.name for each in settings.brand.accounts} - set(account_names(store)):
            logger.warning("The account %s has no history, so its questions go to agents.", name)
        with closing(RasaAssistant(settings, store)) as assistant, sharing(settings, assistant):
            serve(settings, store, assistant, host=host, port=port)
