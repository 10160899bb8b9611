"""The checks of `dmdesk doctor`. They set up what is missing here, and change nothing else."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from slack_sdk.errors import SlackApiError

from bot.curation.importing.report import describe_locale
from bot.curation.sheet import line_value
from bot.desk.cards.life import Refused
from bot.desk.privacy.retention import describe_retention
from bot.home import bundle
from bot.home.backups import own_backups, time_of
from bot.home.database import open_store
from bot.home.errors import EXPECTED_ERRORS, UserError
from bot.home.office import Office
from bot.home.opening import locale_of, open_knowledge, open_reader
from bot.home.settings import SETTINGS_FILE, Settings
from bot.meta.inspection import inspect_account
from bot.proof.status import describe_status
from bot.server.checks import check_settings
from bot.shops.platforms import check_shop, webhook_secret
from bot.sidecar.assistant import open_assistant
from bot.sidecar.environment import RASA_VERSION, ensure_environment
from bot.sidecar.model import ensure_model
from bot.slack.agents import Members, all_channels
from bot.slack.client import UNREACHABLE, check_channel, check_tokens, open_client
from knowledge.facts.settle import SHOP_HOLDS
from knowledge.history.accounts import account_names
from knowledge.history.adding import refresh_derived, summarise
from knowledge.history.imports.shops import last_read
from knowledge.history.sheets import going_stale
from qa_model.reading import prompts

SOON, STALE_LISTED = timedelta(days=14), 5
MODES = {
    "suggest": "Suggest: every reply waits for an agent.",
    "earned": "Earned: the bot sends by itself on the topics that have earned it.",
    "auto": "Auto: the bot sends every answer that it is sure of.",
}


class Result(NamedTuple):
    name: str
    text: str
    has_passed: bool = True


def examine(settings: Settings) -> Iterator[Result]:
    checks: dict[str, Callable[[Settings], str]] = {
        "Home": lambda _: str(settings.env.home),
        "History": _history,
        "Reader": _reader,
        "Rasa": _rasa,
        "Dialogue": _dialogue,
        "Mode": lambda _: MODES[settings.brand.mode],
        "Hours": _hours,
        "Retention": _retention,
        "Backups": _backups,
        "Facts": _ageing,
    }
    yield from (_result(name, partial(check, settings)) for name, check in checks.items())
    yield from examine_connections(settings)


def examine_connections(settings: Settings) -> Iterator[Result]:
    yield (serving := _result("Serving", partial(_serving, settings)))
    for account in settings.brand.accounts if serving.has_passed else ():
        yield _result(
            account.platform.title(), partial(inspect_account, settings, account), account.name
        )
    yield _result("Slack", partial(_slack, settings))
    yield from (
        _result("Shop", partial(_shop, settings, name), name) for name in settings.brand.shop
    )


def _result(name: str, check: Callable[[], str], subject: str | None = None) -> Result:
    lead = f"{subject}: " if subject else ""
    try:
        return Result(name, lead + check())
    except (*EXPECTED_ERRORS, Refused) as error:
        return Result(name, lead + str(error), has_passed=False)


def _hours(settings: Settings) -> str:
    def described(office: Office) -> str:
        hours = ", ".join(f"{days} {spans}" for days, spans in office.hours.items())
        opening = office.next_opening(settings.now())
        state = f"Closed until {opening:%a %d %b %H:%M}" if opening else "Open now"
        return f"{hours} ({office.timezone}). {state}."

    brand = settings.brand
    usual = (
        described(brand.office)
        if brand.office
        else "Not set, so nobody is told when the team is back."
    )
    return "\n".join(
        [usual, *(f"{a.name}: {described(a.office)}" for a in brand.accounts if a.office)]
    )


def _retention(settings: Settings) -> str:
    with closing(open_store(settings)) as store:
        return describe_retention(store, settings)


def _backups(settings: Settings) -> str:
    chosen, own = settings.brand.backups, own_backups(settings.env.home)
    plan = f"`serve` makes one every {chosen.every_hours:g} hours, and keeps {chosen.keep}."
    plan = plan if chosen.keep else "`serve` makes none, as you have chosen."
    if not own:
        return f"None yet. {plan}"
    age = settings.now() - time_of(own[-1])
    is_late = chosen.keep and age > 2 * timedelta(hours=chosen.every_hours)
    late = " That is overdue: is `serve` running, and has the disk room?" if is_late else ""
    return f"The last is {own[-1]}, of {time_of(own[-1]):%d %b %Y %H:%M} UTC.{late} {plan}"


def _ageing(settings: Settings) -> str:
    with closing(open_store(settings)) as store:
        knowledge, now = open_knowledge(settings, store), settings.now()
        names = account_names(store)
        if not all(map(knowledge.is_quick_to_read, names)):
            return "The history is not read yet. `dmdesk facts` reads it."
        lines = [line for name in names for line in going_stale(knowledge, name, now, SOON)]
    listed = [f"{n.id} {n.subject}: {line_value(n)}" for n in lines[:STALE_LISTED]]
    if not lines:
        return f"None goes stale in the next {SOON.days} days."
    cure = "Confirm those that still hold, with `dmdesk facts confirm ID`."
    return "\n".join([f"Going stale in the next {SOON.days} days: {len(lines)}. {cure}", *listed])


def _history(settings: Settings) -> str:
    lines = []
    with closing(open_store(settings)) as store:
        refresh_derived(store)
        for name in account_names(store):
            locale = describe_locale(locale_of(settings, store, name))
            lines.append(f"{name}: {summarise(store, name).passages} passages, {locale}")
    return "\n".join(lines) or "None yet. Add it with `dmdesk import FILE`."


def _reader(settings: Settings) -> str:
    reader = open_reader(settings)
    passage = prompts.lay_out(["how much is the desk lamp", "The desk lamp is $24."])[0]
    (reading,) = reader.read([(prompts.canonical("price", "desk lamp"), passage)])
    if reading.answer != "$24":
        cure = f"Check `reader` in {SETTINGS_FILE}" if settings.brand.reader else "Install it again"
        raise UserError(f"The reader misread its test passage. {cure}.")
    return f"BertNet {reader.version}, {reader.backend.description}"


def _rasa(settings: Settings) -> str:
    rasa = ensure_environment(settings.env)
    ensure_model(rasa, bundle.ROOT)
    return f"{RASA_VERSION} with a current model, in {rasa.folder}"


def _dialogue(settings: Settings) -> str:
    with closing(open_store(settings)) as store, open_assistant(settings, store) as assistant:
        turn = assistant.take_turn("", "how much is the desk lamp?", {}, settings.now())
    if turn.reason != "no_history":
        raise UserError(f"A test question did not reach the knowledge base. {turn.explanation}")
    return "A test question passed the screen, Rasa and its action"


def _serving(settings: Settings) -> str:
    if not settings.brand.accounts:
        return f"Not set up. `serve` needs [[accounts]] in {SETTINGS_FILE}: run `dmdesk init`."
    check_settings(settings)
    with closing(open_store(settings)) as store:
        return "\n".join(describe_status(store, settings))


def _shop(settings: Settings, account: str) -> str:
    shop = settings.brand.shop[account]
    reach = check_shop(shop)
    with closing(open_store(settings)) as store:
        read_at = last_read(store, account)
    last = f"Last read {read_at:%Y-%m-%d %H:%M} UTC" if read_at else "Not read yet: `dmdesk sync`"
    if read_at and settings.now() - read_at > SHOP_HOLDS:
        last += ", so its prices give drafts only"
    hooks = f"go to /webhooks/shop/{account}" if webhook_secret(shop) else "have no secret set"
    return f"{reach}. {last}. Webhooks {hooks}."


def _slack(settings: Settings) -> str:
    client, app_token = open_client(settings.env), settings.env.slack_app_token
    if not (client and app_token and settings.env.slack_channel):
        return "Not set up, so cards wait in the console alone."
    channels = all_channels(settings)
    agents = len(settings.brand.slack.agents)
    with suppress(SlackApiError, *UNREACHABLE):
        if check_tokens(client, app_token.get_secret_value()):
            for channel in channels:
                check_channel(client, channel)
            Members(settings, client).check_scope()
            who = f"The {agents} listed agents" if agents else "All there but guests"
            return f"Both tokens work, and the app is in {', '.join(channels)}. {who} can send."
    raise UserError("Slack did not answer. Check the network and DMDESK_SLACK_API_URL.")
