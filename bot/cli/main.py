"""The `dmdesk` command. Each command imports what it needs, so that `--help` is quick."""

import atexit
import gc
import os
import signal
import sys
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.answers import arguments as answer_commands
from bot.cli.desk import arguments as desk_commands
from bot.cli.facts import arguments as fact_commands
from bot.cli.importing import arguments as import_commands
from bot.cli.options import Account, AsJson, Globals, Now, settings_of
from bot.cli.reporting import reported_errors, show_progress
from bot.home.priority import step_back

# These may keep every core busy for minutes, beside a `serve` that has customers waiting.
READING_HISTORY = ("import", "facts", "answers", "replay")
WHOLE_PROCESS = object()

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.add_typer(import_commands.app)
app.add_typer(fact_commands.app, name="facts")
app.add_typer(answer_commands.app, name="answers")
app.add_typer(desk_commands.app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"dmdesk {metadata.version('dmdesk')}")
        raise typer.Exit


@app.callback()
def options(
    context: typer.Context,
    home: Annotated[
        Path | None, typer.Option(help="The brand's settings and data. Default: DMDESK_HOME.")
    ] = None,
    now: Now = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Answer a brand's DMs from its own history, or pass them to agents in Slack."""
    if context.obj is WHOLE_PROCESS and context.invoked_subcommand in READING_HISTORY:
        step_back()
    context.obj = Globals(home, now)
    show_progress(as_service=context.invoked_subcommand == "serve")


@app.command()
def ask(
    context: typer.Context,
    text: Annotated[str | None, typer.Argument(help="A customer's message.")] = None,
    account: Account = None,
    batch: Annotated[
        Path | None, typer.Option(help="A JSON-lines file of conversations to answer instead.")
    ] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Show what auto mode would do with a message. Nothing is sent."""
    from bot.cli.asking.batch import ask_batch
    from bot.cli.asking.chatting import ask_one

    if batch is not None and text is None:
        ask_batch(settings_of(context, now), batch, account)
    elif text is not None and batch is None:
        ask_one(settings_of(context, now), text, account, as_json=as_json)
    else:
        raise typer.BadParameter("give either a message or --batch FILE")


@app.command()
def chat(context: typer.Context, account: Account = None, now: Now = None) -> None:
    """Talk to the assistant as a customer would. Nothing is sent."""
    from bot.cli.asking.chatting import chat_in_terminal

    chat_in_terminal(settings_of(context, now), account)


@app.command()
def replay(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: every account.")] = None,
    html: Annotated[Path | None, typer.Option(help="Also write the report as this page.")] = None,
    today: Annotated[
        bool, typer.Option("--today", help="Ask the last 30 days again with all that is known now.")
    ] = False,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Answer the history's customers from what was known then, and compare with the agents."""
    from bot.cli.asking.replaying import replay_history

    replay_history(settings_of(context, now), account, html, today=today, as_json=as_json)


@app.command("export-qca")
def export_qca(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Gets train.json and dev.json.")] = Path("qca"),
    account: Annotated[str | None, typer.Option(help="Default: every account.")] = None,
    dev_share: Annotated[
        float, typer.Option(min=0, max=1, help="The share of threads for dev.json.")
    ] = 0.2,
    now: Now = None,
) -> None:
    """Write the history as question-context-answer triplets, to tune a reader on."""
    from bot.cli.importing.triplets import export_triplets

    export_triplets(settings_of(context, now), folder, account, dev_share)


@app.command()
def demo(
    context: typer.Context,
    serve: Annotated[bool, typer.Option("--serve", help="Open the web console instead.")] = False,
    console_port: Annotated[int, typer.Option(help="For --serve.")] = 8001,
    now: Now = None,
) -> None:
    """Play a few conversations with a fictional brand. Your own data is not touched."""
    from bot.cli.demo.playing import play_demo
    from bot.cli.demo.serving import serve_demo

    if serve:
        serve_demo(settings_of(context, now), console_port)
    else:
        play_demo(settings_of(context, now))


def main() -> None:
    os.umask(0o077)
    # Nearly all that a command makes lasts, so the collector would mostly walk it in vain.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # So that a backup or an import that is stopped clears up after itself, as it does on Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with reported_errors():
        app(obj=WHOLE_PROCESS)
