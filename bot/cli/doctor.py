"""`dmdesk doctor`. It sets up what is missing, and calls neither Meta nor Slack."""

from collections.abc import Callable
from contextlib import closing

from bot import bundle
from bot.assistant import open_assistant
from bot.cli.display import plain, print_rows
from bot.cli.reporting import EXPECTED_ERRORS
from bot.errors import UserError
from bot.home import open_reader, open_store
from bot.server.checks import check_settings
from bot.settings import SETTINGS_FILE, Settings
from bot.sidecar.environment import RASA_VERSION, ensure_environment
from bot.sidecar.model import ensure_model
from knowledge.history import account_names, summarise
from knowledge.retrieval import open_shelf
from qa_model import prompts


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
    healthy = True
    for name, check in checks.items():
        try:
            result = plain(check(settings))
        except EXPECTED_ERRORS as error:
            result, healthy = plain(f"FAILED. {error}", "red"), False
        print_rows([(name, result)])
    return healthy


def _history(settings: Settings) -> str:
    lines = []
    with closing(open_store(settings)) as store:
        for name in account_names(store):
            if shelf := open_shelf(store, name, settings.now()):
                currency, home = shelf.profile.currency, shelf.profile.home
                lines.append(
                    f"{name}: {summarise(store, name).passages} passages, "
                    f"currency {currency or 'unknown'}, home country {home or 'unknown'}"
                )
    return "\n".join(lines) or "None yet. Add it with `dmdesk import FILE`."


def _reader(settings: Settings) -> str:
    reader = open_reader(settings)
    passage = prompts.context("how much is the desk lamp", "The desk lamp is $24.")
    (reading,) = reader.read([(prompts.PRICE.format(subject="desk lamp"), passage)])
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
        return f"Not set up. `serve` needs [[accounts]] in {settings.env.home / SETTINGS_FILE}."
    check_settings(settings)
    slack = "with Slack" if settings.env.slack_bot_token else "without Slack"
    return f"Set up for {settings.brand.mode} mode, {slack}. The tokens were not tried."
