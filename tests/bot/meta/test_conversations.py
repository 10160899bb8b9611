import json
import logging
import traceback
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.home.errors import UserError
from bot.home.settings import SETTINGS_FILE, load_settings
from bot.meta import conversations, reading
from ingest.cleaning.exchanges import pair_exchanges
from ingest.cleaning.passages import derive_passages
from ingest.histories.export import read_export
from ingest.histories.fetched import INCOMPLETE
from knowledge.history.adding import add_messages
from tests.commands import run
from tests.fakes.loopback import Reply, refusing_url
from tests.fakes.meta import ACCESS_TOKEN, DROP, TOKEN_ENV, Inbox, fake_meta, graph_error
from tests.ingest.files import archived, save, thread_file

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
PAGE = Inbox("lumora_uk", "messenger", "1001", NOW)
INSTAGRAM = Inbox("lumora_us", "instagram", "17840001", NOW)
ZOE, BRAND = "Zoë Park", None
LAMP = [(ZOE, "How much is the lamp?"), (BRAND, "It’s £30 💖")]
LAMP_PAIR = (("How much is the lamp?",), ("It’s £30 💖",))


@pytest.fixture
def meta(monkeypatch):
    with fake_meta() as fake:
        for name, value in {**fake.env, "no_proxy": "*"}.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def pauses(monkeypatch):
    seconds = []
    monkeypatch.setattr(reading, "sleep", seconds.append)
    return seconds


@pytest.fixture
def fetch(meta, pauses, tmp_path):
    def fetch(inbox=PAGE, days=30, **changes):
        save(tmp_path / SETTINGS_FILE, inbox.toml())
        settings = load_settings(home=tmp_path, now=NOW.isoformat())
        account = settings.brand.accounts[0].model_copy(update=changes)
        return conversations.fetch_history(settings, account, days)

    return fetch


def timed(said, days_ago=1):
    start = NOW - timedelta(days=days_ago)
    return [(who, start + timedelta(minutes=n), text) for n, (who, text) in enumerate(said)]


def past(said, inbox=PAGE, days_ago=1):
    return [inbox.past(text, at, who) for who, at, text in timed(said, days_ago)]


def add(meta, said, inbox=PAGE, days_ago=1):
    return meta.conversations.add(inbox, *past(said, inbox, days_ago))


def many_exchanges(count):
    return [each for n in range(count) for each in [(ZOE, f"item {n}?"), (BRAND, f"£{n}")]]


def pairs(export):
    return [(each.asked, each.replies) for each in pair_exchanges(export.messages)]


def backoffs(pauses):
    return [seconds for seconds in pauses if seconds != conversations.PAUSE_SECONDS]


@pytest.mark.parametrize("inbox", [PAGE, INSTAGRAM], ids=["messenger", "instagram"])
def test_threads_are_filed_under_the_account_with_their_times_and_text(meta, fetch, inbox):
    add(meta, LAMP, inbox)
    add(meta, many_exchanges(1), INSTAGRAM if inbox is PAGE else PAGE)
    assert [
        (m.account, m.sender, m.from_brand, m.sent_at, m.text) for m in fetch(inbox).messages
    ] == [(inbox.name, who or inbox.name, not who, at, text) for who, at, text in timed(LAMP)]


def test_instagram_is_read_through_its_linked_page(meta, fetch):
    add(meta, LAMP, INSTAGRAM)
    assert pairs(fetch(INSTAGRAM, send_id="2002")) == [LAMP_PAIR]
    assert meta.calls[0].path.startswith("/v26.0/2002/conversations?platform=instagram")


def test_every_page_of_threads_and_of_messages_is_read_with_a_pause(meta, fetch, pauses):
    for _ in range(24):
        add(meta, LAMP)
    add(meta, many_exchanges(25))
    assert len(pairs(fetch())) == 49
    assert pauses == [conversations.PAUSE_SECONDS] * len(meta.calls)


def test_paging_stops_at_a_page_of_older_threads(meta, fetch):
    add(meta, LAMP, days_ago=6)
    for _ in range(100):
        add(meta, many_exchanges(1), days_ago=8)
    assert pairs(fetch(days=7)) == [LAMP_PAIR]
    assert len(meta.calls) == 3


def test_an_empty_page_is_not_the_end(meta, fetch):
    add(meta, LAMP)
    meta.conversations.script.append(Reply({"data": [], "paging": {"next": f"{meta.url}?after=0"}}))
    assert pairs(fetch()) == [LAMP_PAIR]


def test_paging_that_goes_in_a_circle_ends(meta, fetch):
    meta.conversations.script += [
        Reply({"data": [], "paging": {"next": f"{meta.url}?after=0"}})
    ] * 9
    with pytest.raises(UserError, match="nowhere new"):
        fetch()


def test_neither_a_paging_link_nor_a_redirect_leads_to_another_server(meta, fetch):
    add(meta, many_exchanges(25))
    with fake_meta() as other:
        meta.conversations.link_url = other.url
        assert len(pairs(fetch())) == 25
        meta.conversations.script.append(Reply("", 302, {"Location": other.url}))
        with pytest.raises(UserError, match="HTTP 302"):
            fetch()
    assert other.calls == []
    assert not any(ACCESS_TOKEN in call.path for call in meta.calls)


@pytest.mark.parametrize("how", ["an error", "ids only", "silence"])
def test_a_reply_to_a_question_that_meta_cut_short_is_left_out(meta, fetch, how):
    messages = past([(ZOE, "the mini one"), *LAMP, *many_exchanges(9)])
    meta.conversations.readable = 20 if how == "an error" else None
    if how == "ids only":
        messages[0] = {"id": "m_old"}
    meta.conversations.add(PAGE, *(messages[1:] if how == "silence" else messages))
    export = fetch()
    assert pairs(export) == [((f"item {n}?",), (f"£{n}",)) for n in range(9)]
    assert export.skipped[INCOMPLETE] >= 2


def test_a_thread_that_was_deleted_meanwhile_is_passed_over(meta, fetch):
    threads = ["t_gone", add(meta, LAMP)]
    listed = [{"id": thread, "updated_time": str(int(NOW.timestamp()))} for thread in threads]
    meta.conversations.script.append(Reply({"data": listed}))
    export = fetch()
    assert (pairs(export), export.skipped) == ([LAMP_PAIR], {conversations.WITHHELD: 1})


def test_threads_that_are_all_withheld_are_a_missing_permission(meta, fetch):
    listed = [{"id": "t_gone", "updated_time": str(int(NOW.timestamp()))}]
    meta.conversations.script.append(Reply({"data": listed}))
    with pytest.raises(UserError, match=r"messages of none.*pages_read_engagement"):
        fetch()


def test_what_teaches_nothing_is_counted(meta, fetch):
    add(meta, [(ZOE, "anyone?")])
    add(meta, [("Sam", "hi"), *LAMP])
    add(meta, [(ZOE, None), (BRAND, "x" * 20_001)])
    assert fetch().skipped == {
        "no reply from the brand in its thread": 1,
        "in a group thread": 3,
        "no text (a photo, sticker or share)": 1,
        "over 20000 characters": 1,
    }


def test_messages_of_one_second_keep_their_order(meta, fetch):
    meta.conversations.add(PAGE, *(PAGE.past(text, NOW, who) for who, text in LAMP))
    assert pairs(fetch()) == [LAMP_PAIR]


def test_a_customer_with_the_brands_name_is_a_customer(meta, fetch):
    add(meta, [("Lumora", "The lamp is £1"), (BRAND, "It is not")])
    assert [message.from_brand for message in fetch().messages] == [False, True]


def test_fetching_again_adds_nothing(meta, fetch, store):
    add(meta, [(ZOE, "half an emoji \ud83d"), *LAMP])
    assert [add_messages(store, fetch().messages) for _ in range(2)] == [3, 0]


def test_a_thread_reads_the_same_as_in_the_archive(meta, fetch, tmp_path):
    said = [
        *LAMP,
        (ZOE, "Liked a message"),
        (ZOE, None),
        (BRAND, " Zoë, the cafe\u0301 one is £9 "),
    ]
    add(meta, said)
    entries = [archived(who or "Lumora", at, text) for who, at, text in timed(said)]
    path = save(tmp_path / "message_1.json", thread_file([ZOE, "Lumora"], entries))
    fetched, imported = (
        derive_passages(replace(message, thread="") for message in export.messages).passages
        for export in (fetch(), read_export(path, accounts=[PAGE.name]))
    )
    assert fetched == imported
    assert len(fetched) == 2


def test_passing_failures_are_waited_out_for_longer_each_time(meta, fetch, pauses):
    add(meta, LAMP)
    meta.conversations.script += [graph_error(4), Reply("<html>", 502), DROP, Reply("", 429)]
    assert pairs(fetch()) == [LAMP_PAIR]
    assert backoffs(pauses) == [2, 4, 8, 16]


def throttled(minutes):
    usage = {"1001": [{"call_count": 100, "estimated_time_to_regain_access": minutes}]}
    return replace(graph_error(80006), headers={"X-Business-Use-Case-Usage": json.dumps(usage)})


def test_a_short_wait_that_meta_asks_for_is_kept_and_a_long_one_is_told(meta, fetch, pauses):
    meta.conversations.script += [
        throttled(2),
        Reply("", 429, {"Retry-After": "30"}),
        throttled(45),
    ]
    with pytest.raises(UserError, match=r"limiting the rate.*in 45 minutes"):
        fetch()
    assert backoffs(pauses) == [120, 30]


def test_pages_shrink_when_meta_finds_them_too_large(meta, fetch):
    meta.conversations.script += [graph_error(1, status=500), graph_error(-2, 2534084)]
    fetch()
    assert [call.path.rpartition("limit=")[2] for call in meta.calls] == ["20", "10", "5"]


@pytest.mark.parametrize(
    ("reply", "words", "calls"),
    [
        (graph_error(190, 463), f"invalid or has expired.*{TOKEN_ENV}", 1),
        (graph_error(200), "lacks a permission.*pages_read_engagement", 1),
        (graph_error(100, 33), "the account's id", 1),
        (graph_error(368), "restricted", 1),
        (graph_error(4), "Try again later", conversations.ATTEMPTS),
        (Reply({"data": "the lamp"}), "no clear answer", conversations.ATTEMPTS),
        (Reply({"data": [{"snippet": "the lamp"}]}), "without its id", 1),
    ],
)
def test_a_failure_is_explained_without_the_token_or_any_text(
    meta, fetch, caplog, reply, words, calls
):
    caplog.set_level(logging.DEBUG)
    meta.conversations.script += [reply] * 20
    with pytest.raises(UserError, match=words) as caught:
        fetch()
    shown = "".join(traceback.format_exception(caught.value)) + caplog.text
    assert (ACCESS_TOKEN in shown, "the lamp" in shown) == (False, False)
    assert len(meta.calls) == calls


def test_logs_hold_no_token_and_no_text(meta, fetch, caplog):
    caplog.set_level(logging.DEBUG)
    add(meta, many_exchanges(15))
    fetch()
    assert "Fetching 1 threads" in caplog.text
    assert (ACCESS_TOKEN in caplog.text, "item 1" in caplog.text) == (False, False)


def test_a_wrong_account_id_is_told(meta, fetch):
    add(meta, LAMP)
    with pytest.raises(UserError, match=r"account's id \(999\)"):
        fetch(id="999")


def test_an_unreachable_meta_is_told(fetch, monkeypatch):
    with refusing_url() as nowhere, pytest.raises(UserError, match="did not answer"):
        monkeypatch.setenv("DMDESK_META_GRAPH_URL", nowhere)
        fetch()


@pytest.mark.parametrize(
    ("name", "value"),
    [(TOKEN_ENV, ""), (TOKEN_ENV, "“pasted”"), ("DMDESK_META_GRAPH_URL", "v26.0")],
)
def test_a_bad_variable_is_named_before_any_call(meta, fetch, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(UserError, match=name):
        fetch()
    assert meta.calls == []


@pytest.mark.parametrize("days", [0, 10**9])
def test_days_must_be_in_range(fetch, days):
    with pytest.raises(UserError, match="--days"):
        fetch(days=days)


@pytest.mark.model
def test_the_fetch_command_stores_threads_once(meta, tmp_path):
    add(meta, [(ZOE, "Are you open today?"), (BRAND, "Until six.")])
    save(tmp_path / SETTINGS_FILE, PAGE.toml())
    arguments = ("fetch", "--json", "--now", NOW.isoformat())
    assert [json.loads(run(tmp_path, *arguments).stdout)["added"] for _ in range(2)] == [2, 0]
