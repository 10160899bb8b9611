"""The arguments of the commands that set up and run the desk."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Account, AsJson, Now, settings_of

app = typer.Typer()

Customer = Annotated[str, typer.Argument(help="Their id or handle, or a name in their messages.")]
AnyAccount = Annotated[str | None, typer.Option(help="Default: every account.")]
Matches = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="Which of several matches, or `all`.")
]


@app.command()
def init(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: the imported account.")] = None,
    messenger: Annotated[str | None, typer.Option(metavar="ID", help="The Page's id.")] = None,
    instagram: Annotated[str | None, typer.Option(metavar="ID", help="The account's id.")] = None,
    now: Now = None,
) -> None:
    """Write dmdesk.toml and dmdesk.env in the home, for you to fill in."""
    from bot.cli.desk.initialising import initialise

    initialise(settings_of(context, now), account, {"messenger": messenger, "instagram": instagram})


@app.command()
def doctor(context: typer.Context, now: Now = None) -> None:
    """Check the installation, the settings, Meta and Slack, and say how to fix what is wrong."""
    from bot.cli.display import plain, print_rows
    from bot.server.examining import examine

    has_failed = False
    for name, text, has_passed in examine(settings_of(context, now)):
        print_rows([(name, plain(text) if has_passed else plain(f"FAILED. {text}", "red"))])
        has_failed |= not has_passed
    raise typer.Exit(has_failed)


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
    from bot.cli.desk.serving import run_server

    console = None if console_port is None else (console_host, console_port)
    run_server(settings_of(context, now), host=host, port=port, console=console)


@app.command()
def pause(context: typer.Context, now: Now = None) -> None:
    """Stop all automatic replies. Every message then goes to an agent."""
    from bot.cli.desk.switching import switch
    from bot.desk.delivery.pauses import pause_all

    switch(settings_of(context, now), pause_all)


@app.command()
def resume(context: typer.Context, now: Now = None) -> None:
    """Allow automatic replies again, and try the accounts that Meta had refused."""
    from bot.cli.desk.switching import switch
    from bot.desk.delivery.pauses import resume_all

    switch(settings_of(context, now), resume_all)


@app.command()
def status(context: typer.Context, as_json: AsJson = False, now: Now = None) -> None:
    """Show what is paused and what waits."""
    from bot.cli.desk.switching import switch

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
    from bot.cli.desk.tracing import list_replies

    list_replies(settings_of(context, now), customer, limit, corrected=corrected, as_json=as_json)


@app.command()
def report(
    context: typer.Context,
    week: Annotated[
        str | None, typer.Option(metavar="DATE", help="A day of it. Default: the last seven days.")
    ] = None,
    html: Annotated[Path | None, typer.Option(help="Also write the report as this page.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Show a week's figures beside the week before, and why messages were handed off."""
    from bot.cli.desk.weekly import show_report

    show_report(settings_of(context, now), week, html, as_json=as_json)


@app.command()
def voice(context: typer.Context, account: Account = None, now: Now = None) -> None:
    """Print every sentence that the bot says, as dmdesk.toml would set it."""
    import json

    from bot.home.sentences import all_sentences

    say = settings_of(context, now).brand.phrasebook(account or "")
    print(f"[voice.{json.dumps(account)}.sentences]" if account else "[sentences]")
    for name, sentence in all_sentences().items():
        print(f"{name} = {json.dumps(say.wording(sentence), ensure_ascii=False)}")


@app.command()
def export(
    context: typer.Context,
    customer: Customer,
    account: AnyAccount = None,
    match: Matches = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Print all that is held about a customer."""
    from bot.cli.desk.customers import Sought, export_customer

    export_customer(
        settings_of(context, now), Sought(customer, account, match or ()), as_json=as_json
    )


@app.command()
def forget(
    context: typer.Context,
    customer: Customer,
    account: AnyAccount = None,
    match: Matches = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would go.")] = False,
    now: Now = None,
) -> None:
    """Erase all that is held about a customer, here, in the home's backups and in Slack."""
    from bot.cli.desk.customers import Sought, forget_customer

    forget_customer(
        settings_of(context, now), Sought(customer, account, match or ()), dry_run=dry_run
    )


@app.command()
def backup(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(help="A new ZIP file, or a folder for one.")] = Path(),
    now: Now = None,
) -> None:
    """Save the database and dmdesk.toml, and print the file's name. `serve` may be running."""
    from bot.home.backups import back_up
    from bot.home.database import open_existing

    with closing(open_existing(settings := settings_of(context, now))) as store:
        print(back_up(settings, store, path))


@app.command()
def restore(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(help="A backup's ZIP file.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="In place of what is there. Stop `serve` first.")
    ] = False,
    now: Now = None,
) -> None:
    """Fill a home or database from a backup. What the home has erased since stays erased."""
    from bot.desk.privacy import backups

    backups.restore(settings_of(context, now), path, replace=replace)
    print("Restored. Automatic replies are paused until `dmdesk resume`.")
