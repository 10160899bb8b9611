import pytest

from bot.server.examining import examine_connections
from tests.fakes.loopback import Reply
from tests.fakes.meta import ACCESS_TOKEN, APP_ID, TOKEN_ENV

OUTSIDE = Reply({"ok": True, "channel": {"is_member": False}})


@pytest.mark.parametrize(
    ("fault", "fix"),
    [
        (lambda desk, _: desk.setenv(**{TOKEN_ENV: "old"}), f"set {TOKEN_ENV} to a current token"),
        (lambda desk, _: desk.meta.account_fields.pop(), "POST /1001/subscribed_apps"),
        (lambda desk, _: desk.meta.app_fields.pop("instagram"), "no messages for `instagram`"),
        (lambda desk, _: desk.setenv(DMDESK_META_APP_SECRET="old"), "DMDESK_META_APP_SECRET"),
        (lambda desk, _: desk.setenv(DMDESK_SLACK_APP_TOKEN="old"), "connections:write"),
        (lambda desk, _: desk.setenv(DMDESK_SLACK_CHANNEL="support"), "Give its id"),
        (lambda _, slack: slack.script["conversations.info"].append(OUTSIDE), "/invite"),
        (lambda _, slack: setattr(slack, "down", True), "Slack did not answer"),
    ],
)
def test_each_fault_is_found_and_comes_with_its_fix(desk, slack, fault, fix):
    desk.setenv(DMDESK_META_APP_ID=APP_ID)
    assert all(each.has_passed for each in examine_connections(desk.settings))
    fault(desk, slack)
    shown = " ".join(r.text for r in examine_connections(desk.settings) if not r.has_passed)
    assert fix in shown and ACCESS_TOKEN not in shown
