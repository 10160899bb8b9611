"""The arguments of the commands that set up and run the desk."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson, Now, settings_of

app = typer.Typer()


@app.command()
def init(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: the imported account.")] = None,
    messenger: Annotated[str | None, typer.Option(metavar="ID", help="The Page's id.")] = None,
    instagram: Annotated[str | None, typer.Option(metavar="ID", help="The account's id.")] = None,
    now: Now = None,
) -> None:
    """Write dmdesk.toml and dmdesk.env in the home, for you to fill in."""
    from bot.cli.initialising import initialise

    initialise(settings_of(context, now), account, {"messenger": messenger, "instagram": instagram})


@app.command()
def doctor(context: typer.Context, now: Now = None) -> None:
    """Check the installation, the settings, Meta and Slack, and say how to fix what is wrong."""
    from bot.cli.doctor import examine

    if not examine(settings_of(context, now)):
        raise typer.Exit(1)


@app.command()
def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(help="The port to listen on.")] = 8000,
    console_port: Annotated[
        int | None, typer.Option(help="Also serve the web console, on this port.")
    ] = None,
    console_host: Annotated[str, typer.Option(help="The console's address.")] = "127.0.0.1",
    now: Now = None,
) -> None:
    """Receive Meta's webhooks, reply, and keep the Slack desk."""
    from bot.cli.serving import run_server

    console = None if console_port is None else (console_host, console_port)
    run_server(settings_of(context, now), host=host, port=port, console=console)


@app.command()
def pause(context: typer.Context, now: Now = None) -> None:
    """Stop all automatic replies. Every message then goes to an agent."""
    from bot.cli.switching import switch
    from bot.desk.pauses import pause_all

    switch(settings_of(context, now), pause_all)


@app.command()
def resume(context: typer.Context, now: Now = None) -> None:
    """Allow automatic replies again, and try the accounts that Meta had refused."""
    from bot.cli.switching import switch
    from bot.desk.pauses import resume_all

    switch(settings_of(context, now), resume_all)


@app.command()
def status(context: typer.Context, as_json: AsJson = False, now: Now = None) -> None:
    """Show what is paused and what waits."""
    from bot.cli.switching import switch

    switch(settings_of(context, now), None, as_json=as_json)


@app.command()
def replies(
    context: typer.Context,
    customer: Annotated[str | None, typer.Argument(help="The id on their card.")] = None,
    corrected: Annotated[
        bool, typer.Option("--corrected", help="Only those whose value was later corrected.")
    ] = False,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many of the newest.")] = 100,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Trace replies to their facts, evidence, reader and approver."""
    from bot.cli.tracing import list_replies

    list_replies(settings_of(context, now), customer, limit, corrected=corrected, as_json=as_json)


@app.command()
def forget(
    context: typer.Context,
    customer: Annotated[str, typer.Argument(help="The id on their card, or their imported name.")],
    account: Annotated[str | None, typer.Option(help="Default: every account.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only count what would go.")] = False,
    now: Now = None,
) -> None:
    """Erase all that is held about a customer, here and in Slack."""
    from bot.cli.erasing import forget_customer

    forget_customer(settings_of(context, now), customer, account, dry_run=dry_run)


@app.command()
def backup(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(help="A new ZIP file, or a folder for one.")] = Path(),
    now: Now = None,
) -> None:
    """Save the database and dmdesk.toml, and print the file's name. `serve` may be running."""
    from bot.backups import back_up

    settings = settings_of(context, now)
    path = path / f"dmdesk-{settings.now():%Y%m%d-%H%M%S}.zip" if path.is_dir() else path
    back_up(settings, path)
    print(path)


@app.command()
def restore(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(help="A file that `dmdesk backup` wrote.")],
    now: Now = None,
) -> None:
    """Fill an empty home or database from a backup."""
    from bot import backups

    backups.restore(settings_of(context, now), path)
    print("Restored. Automatic replies are paused until `dmdesk resume`.")
