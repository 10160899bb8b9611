"""What `serve` needs from the settings."""

import os
from collections import Counter
from collections.abc import Iterator

import httpx

from bot.home.errors import UserError
from bot.home.settings import SETTINGS_FILE, Environment, Settings
from bot.meta.graph import access_token

EXAMPLE_ACCOUNT = """\
  [[accounts]]
  name = "my_brand"            # the account's name in the imported history
  platform = "instagram"       # or "messenger"
  id = "17840001"              # entry.id in Meta's webhook
  token_env = "MY_BRAND_TOKEN" # the variable that holds its access token"""


def check_settings(settings: Settings) -> None:
    """Raise one `UserError` that lists every problem with its fix. Nothing is contacted."""
    env = settings.env
    problems = [*_meta(env), *_accounts(settings), *_slack(env), *_addresses(settings)]
    problems += _shops(settings)
    if problems:
        raise UserError("\n".join(problems))


def _meta(env: Environment) -> Iterator[str]:
    if not env.app_secrets:
        yield "Set DMDESK_META_APP_SECRET to the app secret from the Meta app's basic settings."
    if not env.meta_verify_token:
        yield (
            "Set DMDESK_META_VERIFY_TOKEN to a random string, and enter the same one in the "
            "Meta app's webhook settings."
        )


def _accounts(settings: Settings) -> Iterator[str]:
    accounts, path = settings.brand.accounts, settings.env.home / SETTINGS_FILE
    if not accounts:
        yield f"Add an account to {path}, which `dmdesk init` writes:\n{EXAMPLE_ACCOUNT}"
    for account_id, count in Counter(account.id for account in accounts).items():
        if count > 1:
            yield f"{count} accounts in {path} have the id {account_id}. Give each inbox its own."
    for account in accounts:
        token = access_token(account)
        if not (token and token.isascii() and token.isprintable()):
            yield f"Set {account.token_env} to the access token of the account {account.name}."


def _shops(settings: Settings) -> Iterator[str]:
    for account, shop in settings.brand.shop.items():
        named = (shop.token_env, shop.key_env, shop.secret_env, shop.webhook_secret_env)
        for variable in (each for each in named if each and not os.environ.get(each, "").strip()):
            yield f"Set {variable}, which [shop.{account}] names."


def _slack(env: Environment) -> Iterator[str]:
    variables = {
        "DMDESK_SLACK_BOT_TOKEN": env.slack_bot_token,
        "DMDESK_SLACK_APP_TOKEN": env.slack_app_token,
        "DMDESK_SLACK_CHANNEL": env.slack_channel,
    }
    missing = [name for name, value in variables.items() if not value]
    if 0 < len(missing) < len(variables):
        yield (
            f"Slack is half set up: set {' and '.join(missing)} too, "
            "or unset the others to run without Slack."
        )


def _addresses(settings: Settings) -> Iterator[str]:
    env, accounts = settings.env, settings.brand.accounts
    urls = {"DMDESK_META_GRAPH_URL": env.meta_graph_url, "DMDESK_SLACK_API_URL": env.slack_api_url}
    urls |= {f"graph_url of {each.name}": each.graph_url for each in accounts if each.graph_url}
    for name, url in urls.items():
        if not _is_web_address(url):
            yield f"Set {name} to an address that starts with https:// or http://, or unset it."


def _is_web_address(url: str) -> bool:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return parsed.scheme in ("http", "https") and bool(parsed.host)
