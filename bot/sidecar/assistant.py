"""The assistant with all of its parts running."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from bot.desk.cards.scopes import unless_in_question
from bot.desk.monitoring import RESTARTS
from bot.dialogue.conversation import Dialogue
from bot.dialogue.turn import Assistant, DialogueState, Said, Turn
from bot.dialogue.understanding.hearing import hear
from bot.dialogue.wording.voice import in_voice
from bot.home import bundle
from bot.home.opening import locales_of, open_knowledge, policy_of, voice_of
from bot.home.settings import Settings
from bot.shops.orders import Orders
from bot.sidecar.environment import ensure_environment
from bot.sidecar.model import ensure_model
from bot.sidecar.process import Act, Sidecar
from knowledge.catalogue.names import name_words
from knowledge.history.accounts import account_names
from knowledge.history.lookup import Knowledge
from knowledge.places.gazetteer import load_gazetteer
from knowledge.store.database import Store
from knowledge.topics.findings import Finding, Question
from knowledge.topics.topic import Entry
from qa_model.terminal import track

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Parts:
    dialogue: Dialogue
    knowledge: Knowledge
    sidecar: Sidecar
    model: Path
    act: Act


class RasaAssistant:
    """It starts with the first `recover`, which installs or trains what is missing.

    With `reads_first` that also reads a small history, since nothing will in the background.
    """

    def __init__(
        self,
        settings: Settings,
        store: Store,
        project: Path = bundle.ROOT,
        *,
        reads_first: bool = False,
    ) -> None:
        self._reads_first = reads_first
        self._settings, self._store, self._project = settings, store, project
        self._resources = ExitStack()
        self._loaded: _Parts | None = None

    @property
    def ready(self) -> bool:
        return self._loaded is not None and self._loaded.sidecar.ready

    @property
    def knowledge(self) -> Knowledge:
        return self._parts.knowledge

    def take_turn(self, account: str, text: str, state: DialogueState, now: datetime) -> Turn:
        turn = self._parts.dialogue.take_turn(account, text, state, now)
        voice = voice_of(self._settings, self._store, account)
        turn = replace(turn, reader=self.knowledge.reader.version)
        turn = unless_in_question(self._store, self._settings, account, turn, now)
        return in_voice(turn, state, voice, self._settings.brand.phrasebook(account))

    def screen(self, messages: Sequence[Said]) -> list[bool]:
        return self._parts.dialogue.screen(messages)

    def prepare(self, messages: Sequence[Said]) -> None:
        self._parts.dialogue.prepare(messages)

    def look_up(self, account: str, question: Question, now: datetime) -> Finding:
        return self.knowledge.look_up(account, question, now)

    def read_ahead(self) -> bool:
        """Once all is read it settles the catalogues, so that no question need."""
        if self.knowledge.read_ahead():
            return True
        for account in dict.fromkeys(each.name for each in self._settings.brand.accounts):
            if self.knowledge.is_quick_to_read(account):
                self.knowledge.lexicon(account, self._settings.now())
        return False

    def follow(self, settings: Settings) -> None:
        self._settings = settings
        if parts := self._loaded:
            knowledge = parts.knowledge
            knowledge.policy, knowledge.locales = policy_of(settings), locales_of(settings)
            knowledge.phrasebook = settings.brand.phrasebook
            with_orders = frozenset(n for n, s in settings.brand.shop.items() if s.has_credentials)
            self._loaded = replace(parts, dialogue=replace(parts.dialogue, with_orders=with_orders))

    def recover(self) -> None:
        if self._loaded is None:
            self._loaded = self._load()
            self.follow(self._settings)
        elif not self.ready:
            logger.warning("Rasa has stopped. Starting it again.")
            RESTARTS.inc()
            self._loaded.sidecar.start()
            self._loaded.sidecar.load(self._loaded.model, self._loaded.act)

    def close(self) -> None:
        self._resources.close()

    @property
    def _parts(self) -> _Parts:
        if self._loaded is None:
            raise RuntimeError("The assistant has not been started.")
        return self._loaded

    def _load(self) -> _Parts:
        rasa = ensure_environment(self._settings.env)
        model = ensure_model(rasa, self._project)
        logger.info("Starting Rasa and loading the reader")
        sidecar = self._resources.enter_context(closing(Sidecar(rasa)))
        sidecar.start()
        # Our own libraries are imported here, while Rasa imports TensorFlow on another core.
        from bot.sidecar.actions import LookUp, LookUpOrder, acting

        knowledge = load_knowledge(self._settings, self._store)
        orders = LookUpOrder(
            lambda *given: Orders(self._settings, self._store, *given).find,
            lambda account: knowledge.phrasebook(account),
        )
        act = acting(LookUp(knowledge), orders)
        if self._reads_first:
            for account in filter(knowledge.is_quick_to_read, account_names(self._store)):
                knowledge.read_all(account, track)
        sidecar.load(model, act)
        dialogue = Dialogue(knowledge.listener, sidecar, knowledge)
        return _Parts(dialogue, knowledge, sidecar, model, act)


@contextmanager
def open_assistant(
    settings: Settings, store: Store, project: Path = bundle.ROOT
) -> Iterator[Assistant]:
    """An assistant that is ready, with Rasa on `project`."""
    with closing(RasaAssistant(settings, store, project, reads_first=True)) as assistant:
        assistant.recover()
        yield assistant


def load_knowledge(settings: Settings, store: Store) -> Knowledge:
    """With all that a first question would otherwise wait for."""
    knowledge = open_knowledge(settings, store)
    hear(knowledge.listener, "Ready?")
    knowledge.coverage("Ready?", Entry("Ready?", "Yes."))
    load_gazetteer()
    name_words("2 kg")
    return knowledge
