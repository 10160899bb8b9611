from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.cleaning.exchanges import pair_exchanges
from ingest.files import delimited
from ingest.histories.export import read_export
from ingest.records import ExportError
from tests.ingest.files import as_csv, save

HEADER = ["thread_id", "timestamp", "sender_id", "text"]
ROWS = [
    ["t1", "2025-03-04T09:00:00Z", "c1", "how much is the café table?"],
    ["t1", "2025-03-04T09:05:00Z", "fernwood", 'It is £80, in "oak"; thanks'],
    ["t2", "2025-03-25T10:00:00Z", "c2", "do you ship to Peru"],
    ["t2", "2025-03-25T10:30:00Z", "fernwood", "We do!"],
]


def with_dates(spelling):
    return [[t, format(datetime.fromisoformat(at), spelling), *rest] for t, at, *rest in ROWS]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        return read_export(save(tmp_path / "export.csv", content), **options)

    return read


def pairs(export):
    return [(each.asked, each.replies) for each in pair_exchanges(export.messages)]


def test_reads_threads_and_detects_the_account(read):
    messages = read(as_csv([HEADER, *ROWS])).messages
    assert [(m.account, m.from_brand) for m in messages[:2]] == [
        ("fernwood", False),
        ("fernwood", True),
    ]
    assert messages[1].text == 'It is £80, in "oak"; thanks'
    assert messages[1].sent_at == datetime(2025, 3, 4, 9, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    "saved",
    [
        as_csv([HEADER, *ROWS], ";"),
        as_csv([HEADER, *ROWS], "\t").encode("utf-16"),
        as_csv([HEADER, *ROWS]).encode("utf-8-sig"),
        as_csv([HEADER, *ROWS]).encode("cp1252"),
        as_csv([["DM export"], [], ["Thread ID", "TimeStamp", "Sender Id", "TEXT"], *ROWS]),
        as_csv([HEADER, ROWS[0], [], ["", "", "", ""], ROWS[1], HEADER, *ROWS[2:]]),
        as_csv([HEADER, *reversed(ROWS)]),
        as_csv([row[::-1] for row in [HEADER, *ROWS]]),
        as_csv([HEADER, *with_dates("%d/%m/%Y %H:%M")]),
        as_csv([HEADER, *with_dates("%m/%d/%y %I:%M %p")]),
        as_csv([HEADER, *with_dates("%d %b %Y %H:%M")]),
        as_csv([HEADER, *([t, datetime.fromisoformat(a).timestamp(), *r] for t, a, *r in ROWS)]),
    ],
    ids=range(12),
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, saved):
    assert read(saved).messages == read(as_csv([HEADER, *ROWS])).messages


def test_day_and_month_are_never_guessed(read):
    saved = as_csv([HEADER, *with_dates("%d/%m/%Y %H:%M")[:2]])
    with pytest.raises(ExportError, match=r"Line 2.*--day-first"):
        read(saved)
    assert read(saved, day_first=True, accounts=["fernwood"]).messages[0].sent_at.month == 3
    assert read(saved, day_first=False, accounts=["fernwood"]).messages[0].sent_at.month == 4


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        ("sku,price\n1,2\n", "no header row"),
        (as_csv([HEADER]), "no messages"),
        (as_csv([HEADER, ROWS[0], ["t1", "soon", "fernwood", "hi"]]), "Line 3: 'soon'"),
        (as_csv([HEADER, ROWS[0]]) + "t1,2025-03-04,fernwood,It is $1,200\n", "line 3: more cells"),
        (as_csv([HEADER]) + 't1,2025-03-04,c1,"hi\n' + as_csv(ROWS), "line 2 has unbalanced"),
        (as_csv([HEADER, ROWS[0]]), "--account"),
        (as_csv([["thread_id", "sent", "sender_id", "text"], *ROWS]), "'sent' seems to hold dates"),
    ],
    ids=range(9),
)
def test_a_bad_file_gets_a_message_that_names_the_cause(read, content, message):
    with pytest.raises(ExportError, match=message):
        read(content)


def test_an_account_that_is_not_in_the_file_is_refused(read):
    with pytest.raises(ExportError, match=r"'fernwod'.*fernwood"):
        read(as_csv([HEADER, *ROWS]), accounts=["fernwod"])


def test_a_file_past_the_size_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_FILE_BYTES", 100)
    with pytest.raises(ExportError, match="in parts"):
        read(as_csv([HEADER, *ROWS]))


def test_rows_left_out_are_counted_and_a_thread_with_no_reply_is_not(read):
    extra = [["t3", "2025-04-01", "c3", "cheap boxes"], ["t2", "2025-04-01", "", "hm"]]
    assert read(as_csv([HEADER, *ROWS, *extra])).skipped == {"no sender": 1}


ONE_THREAD = [
    ["t1", "2025-03-04", "c1", "lamp?"],
    ["t1", "2025-03-04", "shop", "$10"],
    ["t1", "2025-03-05", "c1", ""],
    ["t1", "2025-03-05", "shop", "That one is $45"],
]


@pytest.mark.parametrize("rows", [ONE_THREAD, ONE_THREAD[::-1]], ids=["oldest", "newest"])
def test_a_photo_separates_replies_whichever_row_comes_first(read, rows):
    assert pairs(read(as_csv([HEADER, *rows]), accounts=["shop"])) == [
        (("lamp?",), ("$10",)),
        (("",), ("That one is $45",)),
    ]


def two_columns(*rows):
    return as_csv([["text", "sender_id"], ["hello", "c0"], ["Hi!", "shop"], *rows])


def test_two_columns_never_pair_a_question_with_the_next_customers_spam(read):
    export = read(
        two_columns(
            ["how much is the stool?", "c1"],
            ["Best followers, 5000 for $9", "spammer"],
            ["It's $30", "shop"],
        )
    )
    assert pairs(export)[1:] == [(("how much is the stool?",), ("It's $30",))]
    assert {message.sent_at for message in export.messages} == {None}


def test_a_reply_that_could_be_for_either_of_two_customers_is_for_neither(read):
    export = read(
        two_columns(["stool price?", "c1"], ["bench price?", "c2"], ["It's $30", "shop"]),
    )
    assert pairs(export)[1:] == [((), ("It's $30",))]


def test_tweets_are_paired_by_their_links_not_their_order(read):
    header = "tweet_id,author_id,inbound,created_at,text,response_tweet_id,in_response_to_tweet_id"
    day = "Tue Oct 31 {} +0000 2017"
    rows = [
        [4, "shop", False, day.format("10:03:00"), "$30", "", 1],
        [1, "c1", True, day.format("10:00:00"), "stool &amp; cushion?", "2,4", ""],
        [2, "c2", True, day.format("10:01:00"), "and the bench?", 3, 1],
        [3, "shop", False, day.format("10:02:00"), "$90", "", 2],
        [5, "rival", False, day.format("10:04:00"), "Ours is $5", "", 1],
    ]
    export = read(as_csv([header.split(","), *rows]), accounts=["shop"])
    assert pairs(export) == [(("and the bench?",), ("$90",)), (("stool & cushion?",), ("$30",))]
    assert "rival" not in {message.sender for message in export.messages}


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=60) | st.text('ab,;"\n\r 1:-/', max_size=60).map(str.encode))
def test_any_bytes_after_a_header_give_messages_or_an_export_error(tmp_path_factory, tail):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(as_csv([HEADER, *ROWS]).encode() + tail)
    try:
        assert len(read_export(path).messages) >= len(ROWS)
    except ExportError as error:
        assert str(error)
