"""The assistant with all of its parts running."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from bot import bundle
from bot.dialogue.answering import Answerer
from bot.dialogue.conversation import Dialogue
from bot.dialogue.turn import Assistant, DialogueState, Turn
from bot.dialogue.voice import in_voice
from bot.home import open_knowledge, open_reader, voice_of
from bot.settings import Settings
from bot.sidecar.actions import LookUp, serve_action
from bot.sidecar.environment import ensure_environment
from bot.sidecar.model import ensure_model
from bot.sidecar.process import Sidecar, start_sidecar
from knowledge.store.database import Store

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class RunningAssistant:
    dialogue: Dialogue
    sidecar: Sidecar
    settings: Settings
    store: Store

    @property
    def ready(self) -> bool:
        return self.sidecar.alive

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        turn = self.dialogue.take_turn(account, text, state, now)
        voice = voice_of(self.settings, self.store, account)
        return in_voice(turn, state, voice, self.settings.brand.disclosure)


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
            dialogue = Dialogue(screen, sidecar, answerer.names_in)
            yield RunningAssistant(dialogue, sidecar, settings, store)


def load_answerer(settings: Settings, store: Store) -> Answerer:
    reader = open_reader(settings)
    return Answerer(reader, open_knowledge(settings, store, reader))
