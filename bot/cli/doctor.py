"""`dmdesk doctor`. It sets up what is missing here, and changes nothing at Meta or in Slack."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial

from bot import bundle
from bot.assistant import open_assistant
from bot.cli.display import plain, print_rows
from bot.cli.reporting import EXPECTED_ERRORS
from bot.desk.status import describe_status
from bot.errors import UserError
from bot.home import locale_of, open_reader, open_store
from bot.importing.report import describe_locale
from bot.meta.inspection import inspect_account
from bot.server.checks import check_settings
from bot.settings import SETTINGS_FILE, Settings
from bot.shops.platforms import check_shop, webhook_secret
from bot.sidecar.environment import RASA_VERSION, ensure_environment
from bot.sidecar.model import ensure_model
from bot.slack.agents import all_channels
from bot.slack.client import UNREACHABLE, check_channel, check_tokens, open_client
from knowledge.facts.settle import SHOP_HOLDS
from knowledge.history.accounts import account_names
from knowledge.history.adding import refresh_derived, summarise
from knowledge.history.imports.shops import last_read
from qa_model.reading import prompts


def examine(settings: Settings) -> bool:
    """Print each check's result as it comes, and return whether all passed."""
    checks: dict[str, Callable[[Settings], str]] = {
        "Home": lambda _: str(settings.env.home),
        "History": _history,
        "Reader": _reader,
        "Rasa": _rasa,
        "Dialogue": _dialogue,
        "Serving": _serving,
    }
    passed = {name: _passes(name, partial(check, settings)) for name, check in checks.items()}
    is_connected = not (settings.brand.accounts and passed["Serving"]) or examine_platforms(
        settings
    )
    shops = [_passes("Shop", partial(_shop, settings, name), name) for name in settings.brand.shop]
    return all(passed.values()) and is_connected and all(shops)


def examine_platforms(settings: Settings) -> bool:
    """The settings are complete."""
    passed = [
        _passes(account.platform.title(), partial(inspect_account, settings, account), account.name)
        for account in settings.brand.accounts
    ]
    if settings.env.slack_bot_token:
        passed.append(_passes("Slack", partial(_slack, settings)))
    return all(passed)


def _passes(name: str, check: Callable[[], str], subject: str | None = None) -> bool:
    lead = f"{subject}: " if subject else ""
    try:
        print_rows([(name, plain(lead + check()))])
    except EXPECTED_ERRORS as error:
        print_rows([(name, plain(f"{lead}FAILED. {error}", "red"))])
        return False
    return True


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
        lines = describe_status(store, settings)
    return "\n".join(lines + ["Slack is not set up."] * (not settings.env.slack_bot_token))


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
    channels = all_channels(settings)
    with suppress(*UNREACHABLE):
        if client and app_token and check_tokens(client, app_token.get_secret_value()):
            for channel in channels:
                check_channel(client, channel)
            return f"Both tokens work, and the app is in {', '.join(channels)}"
    raise UserError("Slack did not answer. Check the network and DMDESK_SLACK_API_URL.")
