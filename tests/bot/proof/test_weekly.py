import json
from datetime import timedelta

import pytest

from bot.cli.desk.weekly import show_report
from bot.desk.cards.life import Action
from bot.desk.delivery.replies import find_replies
from bot.proof.digest import post_weekly_report
from tests.fakes.counter import INBOX

pytestmark = pytest.mark.both_databases


@pytest.fixture
def fortnight(counter):
    desk = counter.desk
    counter.press(Action.SEND, counter.say("1", "heron stool"))
    desk.wait(days=7)
    counter.press(Action.SEND, counter.say("2", "vole hook"))
    counter.write(counter.say("3", "wren shelf"), "Wren shelf is £27, lovely!")
    counter.say("4", "my parcel was late")
    counter.write(counter.say("4", "is anyone there at all"), "Sorry!")
    counter.press(Action.DISMISS, counter.say("5", "buy some followers now"))
    counter.say("6", "moth rug")
    counter.say("7", "moth rug")
    desk.receive(INBOX.echo("Let me look", "7", at=desk.settings.now() + timedelta(seconds=60)))
    counter.correct("Vole hook", "26")
    counter.press(Action.SEND, counter.card("2"))
    desk.configure(mode="auto", inboxes=(INBOX,))
    counter.say("8", "heron stool")
    return desk


def test_the_figures_add_up_and_agree_with_the_replies(fortnight, capsys, tmp_path):
    desk = fortnight
    show_report(desk.settings, None, page := tmp_path / "week.html", as_json=True)
    report = json.loads(capsys.readouterr().out)
    week, before = report["week"], report["before"]
    assert week["endings"] == dict.fromkeys(week["endings"], 1) | {"no_reply": 0}
    assert week["messages"] == 8 == week["answered"] + week["waiting"] + week["closed"]
    assert sum(sum(day.values()) for day in report["days"].values()) == 8
    assert [(c["reason"], c["times"]) for c in report["handoffs"]] == [
        ("complaint", 3),
        ("never_stated", 2),
    ]
    assert (week["handed_off"], week["told_wrong"], before["messages"]) == (5, 1, 1)
    assert week["median_seconds"] == 5  # of 0, 5, 5, 5, 10 and 60
    assert week["replies"] == {"by_bot": 1, "by_agents": 4, "corrections": 1}
    listed = [
        r for r in find_replies(desk.store, desk.settings) if str(r.sent_at) >= week["first_day"]
    ]
    assert (len(listed), sum(not r.approver for r in listed)) == (5, 1)
    assert report["steps"] == [{"action": "Add the fact price: moth rug (fernwood).", "times": 2}]
    assert "moth rug" in page.read_text() and page.stat().st_mode & 0o77 == 0


def test_slack_gets_it_once_on_monday(fortnight, slack, publish):
    desk = fortnight
    for days in (0, 1, 4, 1):
        desk.wait(days=days)
        post_weekly_report(desk.store, desk.settings, lambda _: [])
        publish()
    [text] = [each["text"] for each in slack.alerts if "Weekly report" in each["text"]]
    assert "23 Jun to 29 Jun" in text and "Messages: 8. The week before: 1." in text
