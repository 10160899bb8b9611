import pytest

from bot.home.errors import UserError
from bot.meta.inspection import inspect_account
from tests.fakes.desk import PAGE


def inspect(desk, number=0, **changes):
    account = desk.settings.brand.accounts[number].model_copy(update=changes)
    return inspect_account(desk.settings, account)


def test_each_platform_is_told_its_own_names_for_the_fields(desk):
    assert "messaging_referrals" in inspect(desk)
    assert "message_edit, " in inspect(desk, 1)
    desk.setenv(DMDESK_META_APP_ID="another")
    with pytest.raises(UserError, match=r"/1001/subscribed_apps.*messaging_referrals"):
        inspect(desk, 1, send_id=PAGE.id)


def test_comments_need_their_subscription_and_their_permission(desk):
    desk.meta.posts.publish(PAGE, "New in")
    with pytest.raises(UserError, match="feed"):
        inspect(desk, comments=True)
    desk.meta.account_fields.append("feed")
    assert "comments can be read" in inspect(desk, comments=True)
    desk.meta.posts.refused_edges = {"comments"}
    with pytest.raises(UserError, match="pages_read_user_content"):
        inspect(desk, comments=True)


def test_posts_that_cannot_be_read_are_told_without_failing_the_check(desk):
    desk.meta.posts.refused_edges = {"media"}
    assert "needs instagram_basic" in inspect(desk, 1)
