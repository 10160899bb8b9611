"""The console on the fictional brand, after a made-up fortnight. What is sent goes nowhere."""

import logging
import secrets
import threading
from dataclasses import replace
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random
from typing import Any

from bot.cli.demo.brand import lumora
from bot.console.access.people import Role, add_person
from bot.console.app import serving_console
from bot.console.sections.history import Replayed, replay_job
from bot.curation.pressing import Press, act
from bot.curation.ruling import Verdicts
from bot.desk.cards.drafts import version_of
from bot.desk.cards.life import Action
from bot.desk.cards.views import Card, queued_cards
from bot.desk.delivery.outbox import send_next
from bot.desk.delivery.outcomes import Outcome
from bot.desk.intake.events import Event
from bot.desk.intake.queue import enqueue
from bot.desk.kinds import EventKind, SendStatus
from bot.desk.turns.worker import work_next
from bot.dialogue.turn import Assistant
from bot.home.live import Live
from bot.home.settings import Settings
from bot.proof.autonomy.standings import EarnedAutonomy
from bot.proof.replay.report import replay
from bot.server.chores import Chores
from bot.server.listening import listen, on_signals
from bot.server.loops import Loop, repeating
from bot.sidecar.assistant import open_assistant
from knowledge.history.derivation import Track
from knowledge.history.sheets import price_sheet
from knowledge.store.database import Store
from knowledge.topics.topic import Entry

logger = logging.getLogger(__name__)

HOST, DAYS = "127.0.0.1", 14
# From then on the bot sends by itself.
AUTOMATIC_DAYS = 4


def serve_demo(own: Settings, port: int) -> None:
    given, stop = own.env.console_password, threading.Event()
    with (
        listen(HOST, port, flag="--console-") as listener,
        lumora(own) as (settings, store, script),
        open_assistant(settings, store) as assistant,
    ):

        def replayed(track: Track) -> Replayed:
            return Replayed(
                script["account"], replay(settings, assistant, [script["account"]], track)
            )

        replay_job(store).start("Replaying", replayed, settings.now())
        logger.info("Playing a fortnight of its customers")
        logging.getLogger("bot.desk").setLevel(logging.WARNING)
        _Fortnight(settings, store, assistant, script).play()
        live, password = Live(settings), secrets.token_urlsafe(9)
        live.followers.append(assistant.follow)
        live.change({}, {} if given else {"DMDESK_CONSOLE_PASSWORD": password})

        loops = [
            Loop("outbox", partial(_send, store, settings)),
            Loop("assistant", assistant.recover, 1),
        ]
        with (
            on_signals(stop.set),
            repeating(*loops, *Chores(store, settings, assistant).own_loops()),
            serving_console(live, store, assistant, listener),
        ):
            shown = "DMDESK_CONSOLE_PASSWORD" if given else password
            print(f"Open http://{HOST}:{listener.getsockname()[1]} and log in with {shown}")
            print("Nothing is sent to anyone, or kept. Ctrl-C ends the demo.", flush=True)
            stop.wait()


def _send(store: Store, settings: Settings) -> bool:
    return send_next(store, settings, lambda _: Outcome(SendStatus.SENT))


class _Fortnight:
    """The real desk takes each message, at a clock that is set back."""

    def __init__(self, settings: Settings, store: Store, assistant: Assistant, script: Any) -> None:
        self._settings, self._store, self._assistant = settings, store, assistant
        self._script, self._random, self._customers = script, Random(0), count(1001)
        self._now = settings.now()

    def play(self) -> None:
        script, lead = self._script, self._by(timedelta(DAYS))
        for name in script["agents"]:
            add_person(self._store, name, Role.AGENT, secrets.token_urlsafe())
        for entry in script["answers"].items():
            lead.save(script["account"], Entry(*entry))
        for day in range(DAYS - 1, 0, -1):
            for hours in sorted(self._random.sample(range(12), self._random.randint(3, 7)))[::-1]:
                text, reply = self._random.choice(script["everyday"])
                ago = timedelta(day, hours=hours)
                if card := self._write(text, ago, "auto" if day <= AUTOMATIC_DAYS else "suggest"):
                    self._answer(card, ago - timedelta(minutes=self._random.randint(2, 40)), reply)
        self._today()

    def _today(self) -> None:
        """A discount for one customer, a correction, and the cards that wait."""
        script = self._script
        for minutes, (text, reply) in zip(count(200, -10), script["today"]):
            if (card := self._write(text, ago := timedelta(minutes=minutes))) and reply is not None:
                self._answer(card, ago - timedelta(minutes=5), reply)
        lead, (subject, value) = self._by(timedelta(minutes=20)), script["correction"]
        lines = price_sheet(lead.knowledge, script["account"], lead.settings.now())
        for line in (each for each in lines if each.subject.lower() == subject):
            lead.correct(line, value, None)

    def _write(self, text: str, ago: timedelta, mode: str = "suggest") -> Card | None:
        settings, customer = self._at(ago, mode), str(next(self._customers))
        inbox, handle = (
            settings.brand.accounts[0],
            f"@{self._random.choice(self._script['handles'])}{customer[2:]}",
        )
        event = Event(
            customer, EventKind.MESSAGE, inbox.platform, inbox.id, settings.now(), customer
        )
        enqueue(self._store, settings, [replace(event, text=text, handle=handle)])
        work_next(self._store, settings, self._assistant, EarnedAutonomy(settings), hurry=True)
        _send(self._store, settings)
        cards = queued_cards(self._store, settings, 0, 50)
        return next((each for each in cards if each.customer_id == customer), None)

    def _answer(self, card: Card, ago: timedelta, reply: str) -> None:
        """With no reply of her own, the agent sends the draft, or else dismisses the card."""
        action = Action.EDIT if reply else Action.SEND if card.draft else Action.DISMISS
        agent, settings = self._random.choice(self._script["agents"]), self._at(ago)
        press = Press(action, card.draft_id, agent, version_of(card.draft or ""), reply)
        act(self._store, settings, self._assistant, press)
        _send(self._store, settings)

    def _by(self, ago: timedelta) -> Verdicts:
        return Verdicts(self._at(ago), self._store, self._assistant.knowledge, "owner")

    def _at(self, ago: timedelta, mode: str = "suggest") -> Settings:
        env = self._settings.env.model_copy(update={"now": self._now - ago})
        return Settings(env=env, brand=self._settings.brand.model_copy(update={"mode": mode}))
