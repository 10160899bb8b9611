"""The arguments of `dmdesk facts`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import AsJson, Now, settings_of

app = typer.Typer(invoke_without_command=True)

FactId = Annotated[str, typer.Argument(metavar="ID", help="As `dmdesk facts` lists it.")]


@app.callback()
def facts(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: every account.")] = None,
    status: Annotated[str | None, typer.Option(help="Only these, such as conflicting.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the sheet to this file.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """List all that the brand has told customers, or confirm, correct or retire a fact."""
    context.obj = replace(context.obj, now=now or context.obj.now)
    if context.invoked_subcommand is None:
        from bot.cli.facts import list_facts

        list_facts(settings_of(context, now), account, status, csv, as_json=as_json)


@app.command()
def show(context: typer.Context, fact_id: FactId, now: Now = None) -> None:
    """Show a fact with its evidence."""
    from bot.cli.facts import show_fact

    show_fact(settings_of(context, now), fact_id)


@app.command()
def confirm(context: typer.Context, fact_id: FactId, now: Now = None) -> None:
    """Say that the listed value is right today."""
    from bot.cli.ruling import Verdicts, rule_on

    rule_on(settings_of(context, now), fact_id, Verdicts.confirm)


@app.command()
def correct(
    context: typer.Context,
    fact_id: FactId,
    value: Annotated[str, typer.Argument(help='An amount, a time such as "3-5 days", yes or no.')],
    condition: Annotated[
        str | None, typer.Option(help='Such as "mainland only"; "" for none. Default: unchanged.')
    ] = None,
    now: Now = None,
) -> None:
    """Give the right value, and list the customers who were told the wrong one."""
    from bot.cli.ruling import rule_on

    rule_on(settings_of(context, now), fact_id, lambda by, line: by.correct(line, value, condition))


@app.command()
def retire(context: typer.Context, fact_id: FactId, now: Now = None) -> None:
    """Stop answering this, until a later reply or list gives a value."""
    from bot.cli.ruling import Verdicts, rule_on

    rule_on(settings_of(context, now), fact_id, Verdicts.retire)
