"""The arguments of the commands that bring knowledge in, and take it back."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson, Now, settings_of

app = typer.Typer()
imports = typer.Typer(invoke_without_command=True)
app.add_typer(imports, name="imports")


@app.command("import")
def import_(
    context: typer.Context,
    path: Annotated[Path, typer.Argument(help="Messages, Meta's archive, a price list or an FAQ.")],
    account: Annotated[
        list[str] | None, typer.Option(help="A sender id of the brand. Default: detected.")
    ] = None,
    as_of: Annotated[
        str | None, typer.Option(help="The date of an undated history or a price list.")
    ] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read 03/04/2026.")
    ] = None,
    currency: Annotated[
        str | None, typer.Option(help="Of a price list. Default: the account's.")
    ] = None,
    facts: Annotated[
        bool | None, typer.Option(help="Read the facts now. Default: where that is quick.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only show what would change.")
    ] = False,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Add a DM history, a price list or an FAQ to the knowledge base."""
    from bot.cli.importing import running as importing
    from bot.curation.importing.run import Importer, ImportOptions

    chosen = ImportOptions(tuple(account or ()), as_of, day_first, currency, facts)
    settings, add = settings_of(context, now), partial(Importer.add_file, path=path, options=chosen)
    if dry_run:
        importing.dry_run(settings, add, facts=facts is not False, as_json=as_json)
    else:
        importing.run_import(settings, add, as_json=as_json)


@app.command()
def fetch(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: all in dmdesk.toml.")] = None,
    days: Annotated[int, typer.Option(min=1, max=3650, help="How far back to go.")] = 30,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Add recent threads from Meta's Conversations API."""
    from bot.cli.importing.running import run_import
    from bot.meta.conversations import fetch_all

    export = fetch_all(settings := settings_of(context, now), account, days)
    run_import(settings, lambda it: it.add_fetched(export, days), as_json=as_json)


@app.command()
def sync(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: all that have a shop.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Even if most products go.")] = False,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """Read the shop now, and show what changed and where agents have quoted something else."""
    from bot.cli.importing.syncing import sync

    sync(settings_of(context, now), account, force=force, as_json=as_json)


@imports.callback()
def list_imports(context: typer.Context, as_json: AsJson = False, now: Now = None) -> None:
    """List the imports, or undo one."""
    context.obj = replace(context.obj, now=now or context.obj.now)
    if context.invoked_subcommand is None:
        from bot.cli.importing.running import list_imports

        list_imports(settings_of(context, now), as_json=as_json)


@imports.command()
def undo(
    context: typer.Context,
    import_id: Annotated[int, typer.Argument(metavar="ID", help="As `dmdesk imports` lists it.")],
    now: Now = None,
) -> None:
    """Take back all that an import added or ended."""
    from bot.cli.importing.running import undo

    undo(settings_of(context, now), import_id)
