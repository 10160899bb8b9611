"""The arguments of `dmdesk facts`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.options import Account, AsJson, Now, settings_of

app = typer.Typer(invoke_without_command=True)

FactId = Annotated[str, typer.Argument(metavar="ID", help="As `dmdesk facts` lists it.")]
ProductName = Annotated[str, typer.Argument(metavar="NAME")]
From = Annotated[str | None, typer.Option("--from", help="Its first day. Default: now.")]
Until = Annotated[str | None, typer.Option(help="Its last day, such as 2026-12-07 or Monday.")]
Yes = Annotated[bool, typer.Option("--yes", help="Even if the value looks like a slip.")]


@app.callback()
def facts(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: every account.")] = None,
    status: Annotated[str | None, typer.Option(help="Only these, such as conflicting.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Write the sheet to this file.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """List all that the brand has told customers, or rule on a fact or a name."""
    context.obj = replace(context.obj, now=now or context.obj.now)
    if context.invoked_subcommand is None:
        from bot.cli.facts.listing import list_facts

        list_facts(settings_of(context, now), account, status, csv, as_json=as_json)


@app.command()
def show(context: typer.Context, fact_id: FactId, now: Now = None) -> None:
    """Show a fact with its evidence."""
    from bot.cli.facts.listing import show_fact

    show_fact(settings_of(context, now), fact_id)


@app.command()
def add(
    context: typer.Context,
    topic: Annotated[str, typer.Argument(help="Such as price, ships_to or shipping_cost.")],
    subject: Annotated[str, typer.Argument(help='A product, a place, a stockist or "home".')],
    value: Annotated[str, typer.Argument(help='An amount, a time such as "3-5 days", yes or no.')],
    account: Account = None,
    since: From = None,
    until: Until = None,
    condition: Annotated[str | None, typer.Option(help='Such as "mainland only".')] = None,
    yes: Yes = False,
    now: Now = None,
) -> None:
    """Give a fact, for now or ahead of time."""
    from bot.cli.facts.adding import add_fact

    add_fact(
        settings_of(context, now),
        account,
        (topic, subject, value),
        condition,
        (since, until),
        yes=yes,
    )


@app.command()
def sale(
    context: typer.Context,
    reduction: Annotated[str, typer.Argument(help="Such as 20%. With 0%, a sale is called off.")],
    products: Annotated[list[str] | None, typer.Argument(help="Default: everything.")] = None,
    account: Account = None,
    since: From = None,
    until: Until = None,
    now: Now = None,
) -> None:
    """Reduce all prices, or some products', until a day. With none it lasts three days."""
    from bot.cli.facts.adding import add_sale

    add_sale(settings_of(context, now), account, reduction, products or [], (since, until))


@app.command()
def confirm(context: typer.Context, fact_id: FactId, now: Now = None) -> None:
    """Say that the listed value is right today."""
    from bot.cli.facts.ruling import Verdicts, rule_on

    rule_on(settings_of(context, now), fact_id, Verdicts.confirm)


@app.command()
def correct(
    context: typer.Context,
    fact_id: FactId,
    value: Annotated[str, typer.Argument(help='An amount, a time such as "3-5 days", yes or no.')],
    condition: Annotated[
        str | None, typer.Option(help='Such as "mainland only"; "" for none. Default: unchanged.')
    ] = None,
    until: Until = None,
    yes: Yes = False,
    now: Now = None,
) -> None:
    """Give the right value, and list the customers who were told the wrong one."""
    from bot.cli.facts.ruling import correct_fact

    correct_fact(settings_of(context, now), fact_id, (value, condition, until), yes=yes)


@app.command()
def retire(context: typer.Context, fact_id: FactId, now: Now = None) -> None:
    """Stop answering this, until a later reply or list gives a value."""
    from bot.cli.facts.ruling import Verdicts, rule_on

    rule_on(settings_of(context, now), fact_id, Verdicts.retire)


@app.command()
def merge(context: typer.Context, fact_id: FactId, other_id: FactId, now: Now = None) -> None:
    """Say that two products are one. The first keeps its name."""
    from bot.cli.facts.ruling import name_product

    name_product(settings_of(context, now), [fact_id, other_id], lambda by, lines: by.merge(*lines))


@app.command()
def split(context: typer.Context, fact_id: FactId, name: ProductName, now: Now = None) -> None:
    """Make one of a product's names a product of its own. `facts show` lists them."""
    from bot.cli.facts.ruling import name_product

    name_product(settings_of(context, now), [fact_id], lambda by, lines: by.split(lines[0], name))


@app.command()
def name(context: typer.Context, fact_id: FactId, name: ProductName, now: Now = None) -> None:
    """Add a name by which customers or agents call a product."""
    from bot.cli.facts.ruling import name_product

    name_product(settings_of(context, now), [fact_id], lambda by, own: by.add_name(own[0], name))
