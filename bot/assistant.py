"""The assistant with all of its parts running."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from bot import bundle
from bot.dialogue.answering import Answerer
from bot.dialogue.conversation import Dialogue
from bot.dialogue.turn import Assistant, DialogueState, Turn
from bot.settings import Settings
from bot.sidecar.actions import LookUp, serve_action
from bot.sidecar.environment import ensure_environment
from bot.sidecar.model import ensure_model
from bot.sidecar.process import Sidecar, start_sidecar
from knowledge.history import refresh_derived
from knowledge.lookup import Knowledge
from knowledge.records import Policy
from knowledge.store.database import Store

if TYPE_CHECKING:
    from qa_model.reader import BertNetReader

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunningAssistant:
    dialogue: Dialogue
    sidecar: Sidecar

    @property
    def ready(self) -> bool:
        return self.sidecar.alive

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        return self.dialogue.take_turn(account, text, state, now)


@contextmanager
def open_assistant(
    settings: Settings, store: Store, project: Path = bundle.ROOT
) -> Iterator[Assistant]:
    """Start Rasa on `project` and load the models, first installing or training what is missing."""
    rasa = ensure_environment(settings.env)
    model = ensure_model(rasa, project)
    logger.info("Starting Rasa and loading the reader")
    with start_sidecar(rasa) as sidecar:
        # PyTorch is imported here, while Rasa imports TensorFlow on another core.
        from bot.screen.classifier import load_screen

        screen = load_screen(project, settings.env.cache)
        answerer = load_answerer(settings, store)
        with serve_action(LookUp(answerer)) as endpoint:
            sidecar.load(model, endpoint)
            yield RunningAssistant(Dialogue(screen, sidecar, answerer.product_in), sidecar)


def open_reader(settings: Settings) -> "BertNetReader":
    """The reader that the settings name, or else the shipped one."""
    from qa_model.reader import load_reader

    own = settings.brand.reader
    return load_reader(own and settings.env.home / own.expanduser())


def load_answerer(settings: Settings, store: Store) -> Answerer:
    refresh_derived(store)
    brand, reader = settings.brand, open_reader(settings)
    policy = Policy(timedelta(days=brand.conflict_days), timedelta(days=brand.max_age_days))
    return Answerer(reader, Knowledge(store, reader, policy))
