"""The arguments of `dmdesk answers`."""

from dataclasses import replace
from typing import Annotated

import typer

from bot.cli.options import Account, AsJson, Now, settings_of

app = typer.Typer(invoke_without_command=True)

AnswerId = Annotated[str, typer.Argument(metavar="ID", help="As `dmdesk answers` lists it.")]


@app.callback()
def answers(
    context: typer.Context,
    account: Annotated[str | None, typer.Option(help="Default: every account.")] = None,
    as_json: AsJson = False,
    now: Now = None,
) -> None:
    """List the saved answers and the proposals for more, or rule on one."""
    context.obj = replace(context.obj, now=now or context.obj.now)
    if context.invoked_subcommand is None:
        from bot.cli.answers.running import print_answers

        print_answers(settings_of(context, now), account, as_json=as_json)


@app.command()
def show(context: typer.Context, answer_id: AnswerId, now: Now = None) -> None:
    """Show an answer with its evidence."""
    from bot.cli.answers.running import show_answer

    show_answer(settings_of(context, now), answer_id)


@app.command()
def add(
    context: typer.Context,
    question: Annotated[str, typer.Argument(help="As an FAQ would put it.")],
    answer: Annotated[str, typer.Argument(help="It is sent word for word.")],
    account: Account = None,
    now: Now = None,
) -> None:
    """Save an answer, approved as it stands."""
    from bot.cli.answers.running import add_answer

    add_answer(settings_of(context, now), account, question, answer)


@app.command()
def approve(
    context: typer.Context,
    answer_ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    answer: Annotated[
        str | None, typer.Option(help="Other wording. Lists who was sent the old.")
    ] = None,
    now: Now = None,
) -> None:
    """Let proposals be sent, or say that an answer still holds."""
    from bot.cli.answers.running import rule_on_answers

    if answer is not None and answer_ids[1:]:
        raise typer.BadParameter("--answer goes with one ID")
    rule_on_answers(settings_of(context, now), answer_ids, answer, approves=True)


@app.command()
def retire(
    context: typer.Context,
    answer_ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    now: Now = None,
) -> None:
    """Stop sending answers, or turn proposals down."""
    from bot.cli.answers.running import rule_on_answers

    rule_on_answers(settings_of(context, now), answer_ids, None, approves=False)
