import logging
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path
from threading import Event

import httpx
import pytest

from bot.desk.tables import DraftRow, TurnRow
from bot.desk.turns import ordering
from bot.home.errors import UserError
from bot.home.live import Live
from bot.server.run import Service, serve
from tests.fakes.assistant import GREETING, PRICE
from tests.fakes.desk import PAGE
from tests.fakes.loopback import DEADLINE_SECONDS, HOST, eventually
from tests.fakes.meta import ACCESS_TOKEN, APP_SECRET, VERIFY_TOKEN, graph_error, post_webhook
from tests.fakes.slack import APP_TOKEN, BOT_TOKEN

CALLER = """
import logging, sys, threading
from bot.home.database import open_store
from bot.server.run import Service, serve
from bot.home.live import Live
from bot.home.settings import load_settings
from tests.fakes.assistant import ScriptedAssistant

logging.basicConfig(level="INFO", stream=sys.stdout, format="%(message)s")
settings = load_settings()
parts = Live(settings), open_store(settings), ScriptedAssistant()
serve(Service(*parts, host="127.0.0.1", port=0))
print("returned with", threading.active_count(), "thread")
"""


def write(url, text, **fields):
    assert post_webhook(url, PAGE.webhook(PAGE.message(text, **fields))).status_code == 200


def test_messages_stored_before_the_assistant_was_ready_are_answered_after_a_restart(desk):
    desk.assistant.ready = False
    with desk.serving() as url:
        write(url, "price?")
    assert desk.rows(TurnRow) == []
    desk.assistant.ready = True
    with desk.serving():
        assert eventually(desk.meta.texts) == [PRICE]


def test_stopping_first_finishes_what_was_acknowledged(desk, slack):
    desk.configure(burst_seconds=60)
    with desk.serving() as url:
        write(url, "price?")
        write(url, "anyone?", customer="7002")
    assert (desk.meta.texts("7001"), len(slack.cards)) == ([PRICE], 1)


def test_an_assistant_that_cannot_start_ends_the_service_with_its_error(desk):
    def fail():
        raise UserError("Rasa did not start")

    desk.assistant.ready, desk.assistant.recover = False, fail
    with pytest.raises(UserError, match="Rasa did not start"):
        serve(Service(Live(desk.settings), desk.store, desk.assistant, host=HOST, port=0))


def test_an_assistant_that_stays_down_is_asked_regardless(desk, monkeypatch):
    monkeypatch.setattr(ordering, "PATIENCE", 0 * ordering.PATIENCE)
    with desk.serving() as url:
        write(url, "hello")
        eventually(desk.meta.texts)
        desk.assistant.ready = False
        write(url, "price?")
        eventually(lambda: desk.meta.texts() == [GREETING, PRICE])


def test_drafts_made_without_slack_are_posted_once_it_is_set_up(desk, slack):
    desk.setenv(DMDESK_SLACK_BOT_TOKEN="", DMDESK_SLACK_APP_TOKEN="", DMDESK_SLACK_CHANNEL="")
    with desk.serving() as url:
        write(url, "anyone?")
        eventually(lambda: desk.rows(DraftRow))
    assert slack.calls == []
    desk.setenv(**slack.env)
    with desk.serving():
        slack.card("anyone?")


def test_while_slack_is_down_customers_are_answered_and_cards_wait(desk, slack):
    slack.down = True
    with desk.serving() as url:
        write(url, "anyone?")
        write(url, "price?", customer="7002")
        eventually(lambda: PRICE in desk.meta.texts())
        slack.down = False
        assert slack.edit(slack.card("anyone?"), "Here!") is None
        eventually(lambda: "Here!" in desk.meta.texts())


@pytest.mark.parametrize("variable", ["DMDESK_SLACK_BOT_TOKEN", "DMDESK_SLACK_APP_TOKEN"])
def test_a_token_that_slack_refuses_is_named(desk, slack, variable):
    desk.setenv(**{variable: "wrong"})
    with pytest.raises(UserError, match=f"Slack refused {variable}"):
        serve(Service(Live(desk.settings), desk.store, desk.assistant, host=HOST, port=0))


def test_a_taken_port_is_a_clear_error(desk):
    with socket.create_server((HOST, 0)) as taken, pytest.raises(UserError, match="--port"):
        serve(
            Service(
                Live(desk.settings),
                desk.store,
                desk.assistant,
                host=HOST,
                port=taken.getsockname()[1],
            )
        )


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_every_thread_and_serve_returns(desk, slack, number):
    options = {"cwd": Path(__file__).parents[3], "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"DMDESK_HOME": str(desk.home)}
    with subprocess.Popen([sys.executable, "-uc", CALLER], env=env, **options) as process:
        try:
            line = next(line for line in process.stdout if line.startswith("Listening"))
            write(f"http://{HOST}:{line.split()[4].rstrip(',')}", "anyone?")
            slack.card("anyone?")
            process.send_signal(number)
            output, _ = process.communicate(timeout=DEADLINE_SECONDS)
        finally:
            process.kill()
    assert (process.returncode, output.splitlines()[-1]) == (0, "returned with 1 thread")


def test_even_debug_logs_hold_no_message_text_and_no_secret(desk, slack, caplog):
    caplog.set_level(logging.DEBUG)
    desk.meta.script.append(graph_error(551))
    with desk.serving() as url:
        query = f"hub.mode=subscribe&hub.verify_token={VERIFY_TOKEN}"
        with httpx.HTTPTransport() as unlogged:
            unlogged.handle_request(httpx.Request("GET", f"{url}/webhooks/meta?{query}")).read()
        write(url, "crash MARKER-731")
        slack.edit(slack.card("failed and"), "MARKER-732")
        slack.card("MARKER-732", "was sent")
    ours = [record for record in caplog.records if not record.name.startswith("websockets")]
    logged = "\n".join(map(logging.Formatter().format, ours))
    assert "RuntimeError" in logged
    for secret in ("MARKER", VERIFY_TOKEN, APP_SECRET, ACCESS_TOKEN, BOT_TOKEN, APP_TOKEN):
        assert secret not in logged


def test_a_turn_that_hangs_holds_up_no_other_customer(desk):
    released = Event()
    desk.assistant.during_turn = lambda: desk.assistant.heard[1:] or released.wait(DEADLINE_SECONDS)
    with desk.serving() as url:
        post_webhook(url, PAGE.webhook(PAGE.message("hello", "1")))
        eventually(lambda: desk.assistant.heard)
        post_webhook(url, PAGE.webhook(PAGE.message("price?", "2")))
        assert eventually(desk.meta.texts) == [PRICE]
        released.set()
