import pytest

from bot.home.errors import UserError
from bot.server.run import check_settings
from tests.fakes.desk import PAGE
from tests.fakes.meta import TOKEN_ENV


def test_slack_is_optional(desk):
    check_settings(desk.settings)


@pytest.mark.parametrize(
    "variable",
    [
        "DMDESK_META_APP_SECRET",
        "DMDESK_META_VERIFY_TOKEN",
        TOKEN_ENV,
        "DMDESK_SLACK_BOT_TOKEN",
        "DMDESK_SLACK_APP_TOKEN",
        "DMDESK_SLACK_CHANNEL",
    ],
)
def test_a_missing_variable_is_named(desk, slack, variable):
    desk.setenv(**{variable: ""})
    with pytest.raises(UserError, match=f"[Ss]et {variable}"):
        check_settings(desk.settings)


@pytest.mark.parametrize(("inboxes", "fix"), [((), r"\[\[accounts]]"), ((PAGE, PAGE), "id 1001")])
def test_accounts_must_exist_and_differ(desk, inboxes, fix):
    desk.configure(mode="auto", inboxes=inboxes)
    with pytest.raises(UserError, match=fix):
        check_settings(desk.settings)


def test_an_address_needs_its_scheme(desk):
    desk.setenv(DMDESK_META_GRAPH_URL="graph.example/v26.0")
    with pytest.raises(UserError, match="DMDESK_META_GRAPH_URL"):
        check_settings(desk.settings)
