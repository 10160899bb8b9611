"""Who may act in Slack, and where each account's cards go."""

from bot.desk.accounts import accounts_by_id
from bot.desk.drafts import Refused
from bot.settings import SETTINGS_FILE, Settings


def require_agent(settings: Settings, user_id: str) -> None:
    agents = settings.brand.slack.agents
    if agents and user_id not in agents:
        raise Refused(f"Only the agents in {SETTINGS_FILE} may do this. Your id is {user_id}.")


def channel_of(settings: Settings, account_id: str | None) -> str:
    account = accounts_by_id(settings).get(account_id or "")
    return (account and account.slack_channel) or settings.env.slack_channel or ""


def all_channels(settings: Settings) -> list[str]:
    return list(
        dict.fromkeys(channel_of(settings, id_) for id_ in [None, *accounts_by_id(settings)])
    )
