"""The `rasa` command: Rasa's own command line, run in its environment."""

import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from threading import Thread
from typing import Any

import yaml

from bot.cli.reporting import reported_errors, show_progress
from bot.home.settings import Settings, load_settings
from bot.sidecar.environment import ensure_environment
from bot.sidecar.model import ensure_model
from bot.sidecar.process import Act

TALKS = (["shell"], ["run"])


def main() -> None:
    show_progress()
    with reported_errors():
        sys.exit(forward(sys.argv[1:], load_settings()))


def forward(arguments: list[str], settings: Settings) -> int:
    """Add what a command needs and was not given: a model, the action, a loopback address."""
    rasa = ensure_environment(settings.env)
    given = {argument.partition("=")[0] for argument in arguments}
    is_plain = not given & {"-h", "--help", "actions"}
    talks = is_plain and arguments[:1] in TALKS and "nlu" not in given
    uses_model = is_plain and arguments[:1] in (*TALKS, ["test"])
    added: list[str] = []
    with ExitStack() as stack:
        if uses_model and not given & {"-m", "--model"} and Path("domain.yml").exists():
            added += ["--model", str(ensure_model(rasa, Path.cwd()))]
        if talks and not given & {"-i", "--interface"}:
            added += ["--interface", "127.0.0.1"]
        if talks and "--endpoints" not in given:
            added += ["--endpoints", stack.enter_context(_endpoints(settings))]
        command: list[str | Path] = [rasa.python, "-m", "rasa", *arguments, *added]
        return subprocess.run(command, env=rasa.variables(), check=False).returncode


@contextmanager
def _endpoints(settings: Settings) -> Iterator[str]:
    """An endpoints file for an action server that answers for the home's first account."""
    from bot.home.database import open_store
    from bot.sidecar.actions import LookUp, acting
    from bot.sidecar.assistant import load_knowledge
    from knowledge.history.accounts import account_names

    store = open_store(settings)
    account = next(iter(account_names(store)), "")
    action = LookUp(
        load_knowledge(settings, store),
        lambda: {"account": account, "now": settings.now().isoformat()},
    )
    with serve_actions(acting(action)) as endpoint, NamedTemporaryFile("w", suffix=".yml") as file:
        yaml.safe_dump({"action_endpoint": endpoint}, file)
        file.flush()
        yield file.name


@contextmanager
def serve_actions(act: Act) -> Iterator[dict[str, Any]]:
    """On a free loopback port. Yields Rasa's `action_endpoint` settings."""
    import uvicorn
    from fastapi import FastAPI, HTTPException

    from bot.server.listening import listen

    app, expected = FastAPI(openapi_url=None), secrets.token_urlsafe()

    @app.post("/webhook")
    def call_action(call: dict[str, Any], token: str = "") -> dict[str, Any]:
        if not secrets.compare_digest(token.encode(), expected.encode()):
            raise HTTPException(403)
        if "error" in (result := act(call)):
            raise HTTPException(500)
        return result

    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, lifespan="off"))
    with listen("127.0.0.1", 0) as listener:
        thread = Thread(target=server.run, args=([listener],), name="actions", daemon=True)
        thread.start()
        try:
            yield {
                "url": f"http://127.0.0.1:{listener.getsockname()[1]}/webhook",
                "token": expected,
            }
        finally:
            server.should_exit = True
            thread.join()
