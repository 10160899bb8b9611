"""Who may act in Slack, and where each account's cards go."""

from time import monotonic

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.life import Refused
from bot.home.settings import SETTINGS_FILE, Settings
from bot.slack.client import UNREACHABLE, error_code

TRUSTED_SECONDS = 300
OUTSIDERS = ("is_restricted", "is_ultra_restricted", "is_stranger", "deleted")
UNKNOWN = "Slack did not say whether you are a guest, so nothing was done. Try again."
NO_SCOPE = (
    "The app cannot tell guests from members. Update it from slack-manifest.json and install it "
    f"again, or list the agents in {SETTINGS_FILE}."
)


class Members:
    """Those listed in the settings may act. With no list, the workspace's full members may."""

    def __init__(self, settings: Settings, client: WebClient) -> None:
        self._settings, self._client = settings, client
        self._checked: dict[str, float] = {}

    def require_agent(self, user_id: str) -> None:
        if agents := self._settings.brand.slack.agents:
            if user_id not in agents:
                raise Refused(
                    f"Only the agents in {SETTINGS_FILE} may do this. Your id is {user_id}."
                )
        elif monotonic() > self._checked.get(user_id, 0):
            if not self._is_full_member(user_id):
                raise Refused(
                    f"Guests cannot do this, unless {SETTINGS_FILE} lists their id, {user_id}."
                )
            self._checked[user_id] = monotonic() + TRUSTED_SECONDS

    def check_scope(self) -> None:
        """Raise `Refused` if nobody could act."""
        if not self._settings.brand.slack.agents:
            self._is_full_member(self._client.auth_test()["user_id"])

    def _is_full_member(self, user_id: str) -> bool:
        try:
            user, own = self._client.users_info(user=user_id)["user"], self._client.auth_test()
        except SlackApiError as error:
            if error_code(error) in ("user_not_found", "user_not_visible"):
                return False
            raise Refused(NO_SCOPE if error_code(error) == "missing_scope" else UNKNOWN) from None
        except UNREACHABLE:
            raise Refused(UNKNOWN) from None
        company = (user.get("enterprise_user") or {}).get("enterprise_id")
        is_ours = user.get("team_id") == own["team_id"] or (
            company and company == own.get("enterprise_id")
        )
        return bool(is_ours) and not any(map(user.get, OUTSIDERS))


def channel_of(settings: Settings, account_id: str | None) -> str:
    account = accounts_by_id(settings).get(account_id or "")
    return (account and account.slack_channel) or settings.env.slack_channel or ""


def all_channels(settings: Settings) -> list[str]:
    return list(
        dict.fromkeys(channel_of(settings, id_) for id_ in [None, *accounts_by_id(settings)])
    )
