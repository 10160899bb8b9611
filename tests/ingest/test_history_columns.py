"""Notes, threads and the brand in a spreadsheet, and tables that only look like messages."""

from pathlib import Path

import pytest

from ingest.cleaning.exchanges import pair_exchanges
from ingest.cleaning.passages import derive_passages
from ingest.histories.export import read_export
from ingest.records import ExportError
from tests.ingest.files import as_csv, save

FAULTS = Path(__file__).parent / "faults"
HEADER = ["thread_id", "timestamp", "sender_id", "text"]
ROWS = [
    ["t1", "2026-03-14 09:00", "ann", "how much is the rug?"],
    ["t2", "2026-03-14 09:01", "bo", "how much is the vase?"],
    ["t1", "2026-03-14 09:02", "shop", "It costs us $31"],
    ["t1", "2026-03-14 09:03", "shop", "The rug is $90"],
    ["t2", "2026-03-14 09:04", "shop", "The vase is $12"],
]


@pytest.fixture
def read(tmp_path):
    return lambda rows, **options: read_export(save(tmp_path / "a.csv", as_csv(rows)), **options)


def marked(column, asked, note, reply):
    values = [column, asked, asked, note, reply, reply]
    return [[*row, value] for row, value in zip([HEADER, *ROWS], values, strict=True)]


def replies(export):
    return [message.text for message in export.messages if message.from_brand]


def test_zendesks_notes_are_skipped():
    export = read_export(FAULTS / "helpdesk-notes.csv", accounts=["shop=9001"])
    assert export.skipped["an internal note"] == 4
    assert [text[-4:] for text in replies(export)] == ["$17.", "you.", "$29."]


@pytest.mark.parametrize(
    "marks",
    [
        ("private", "", "1.0", "0"),
        ("isPublic", "true", "false", "true"),
        ("Public", "WAHR", "FALSCH", "WAHR"),
        ("part_type", "conversation", "note", "comment"),
        ("part_type", "comment", "note_and_reopen", "assignment"),
        ("channel", "instagram-direct-message", "internal-note", "email"),
        ("type", "customer", "note", "message"),
        ("Type", "email", "comment", "email"),
        ("message_type", "incoming", "activity", "outgoing"),
        ("state", "published", "draft", "published"),
        ("visibility", "public", "private", "public"),
    ],
    ids=str,
)
def test_notes_are_skipped_however_they_are_marked(read, marks):
    assert replies(read(marked(*marks))) == ["The rug is $90", "The vase is $12"]


@pytest.mark.parametrize(
    "marks",
    [
        ("public", "true", "maybe", "true"),
        ("public", "true", "", "true"),
        ("private", "true", "true", "true"),
        ("visibility", "public", "tier 2", "public"),
        ("type", "message", "aside", "message"),
        ("type", "message", "private", "message"),
        ("hidden", "no", "yes", "no"),
        ("private_message", "false", "true", "false"),
        ("label", "", "Staff note", ""),
    ],
    ids=str,
)
def test_a_column_that_may_mark_notes_stops_the_import(read, marks):
    with pytest.raises(ExportError, match=f"'{marks[0]}'.*`internal`.*remove"):
        read(marked(*marks))


@pytest.mark.parametrize(
    "marks",
    [
        ("tweet", "false", "true", "false"),
        ("facebook_comment", "false", "true", "false"),
        ("private_message", "true", "false", "true"),
        ("type", "Comment", "Comment", "Comment"),
        ("channel", "private", "private", "private"),
        ("rating", "", "5", ""),
    ],
    ids=str,
)
def test_a_column_that_means_something_else_does_not(read, marks):
    assert len(replies(read(marked(*marks)))) == 3


@pytest.mark.parametrize("marks", [("TRUE", "FALSE", "TRUE"), ("message", "note", "message")])
def test_a_mark_without_a_header_stops_the_import(read, marks):
    with pytest.raises(ExportError, match="Column 4 may mark internal notes"):
        read([row[1:] for row in marked("", *marks)[1:]], accounts=["shop"])


def test_a_thread_column_is_known_by_its_kind_of_name():
    export = read_export(FAULTS / "thread-column.csv", accounts=["shop"])
    assert [(e.thread, e.replies[0][-4:]) for e in pair_exchanges(export.messages)] == [
        ("th1", "$17."),
        ("th2", "$64."),
        ("th3", "$89."),
        ("th4", "140."),
    ]


def test_the_conversation_is_the_thread_where_each_message_is_called_one(read):
    rows = [["thread_id", "conversation_id", *HEADER[1:]], *([n, *r] for n, r in enumerate(ROWS))]
    assert {message.thread for message in read(rows).messages} == {"t1", "t2"}


@pytest.mark.parametrize("name", ["case_id", "vorgang"])
def test_a_column_that_may_be_the_thread_is_asked_about(read, name):
    with pytest.raises(ExportError, match=f"'{name}'.*`thread_id`"):
        read([[name, *HEADER[1:]], *ROWS])


def test_one_thread_cannot_tell_the_brand():
    with pytest.raises(ExportError, match="--account"):
        read_export(FAULTS / "brand-opens.csv")
    export = read_export(FAULTS / "brand-opens.csv", known_accounts=["plumshop"])
    assert {message.account for message in export.messages} == {"plumshop"}


@pytest.mark.parametrize(
    "lines",
    [
        ["Sender,Recipient,Message,Amount", "shop,Jo,Wages for May,1420", "Al,shop,Scarf,11"],
        ["2026-03-01,shop,Rent for the month", "2026-03-02,Jo,Wool scarf in red"] * 2,
        ["Name,Message,Quantity", "Jo,Can you wrap it?,1", "shop,Sample at $4,2"],
        ["Name,Email,Message", "Jo,jo@example.com,Met at the fair", "shop,,Own address"],
        ["Author,Content,Rating", "Jo,What a mug for $9,5", "shop,Thank you,"],
        ["Author,Text,Answer", "Jo,How much is it?,$9", "shop,Is it new?,Yes"],
    ],
    ids=["statement", "bare statement", "orders", "contacts", "reviews", "faq"],
)
def test_a_table_that_is_no_history_is_refused(read, lines):
    with pytest.raises(ExportError, match="If it does hold messages"):
        read([line.split(",") for line in lines], accounts=["shop"])


def test_whoever_filled_in_a_form_twice_is_not_the_brand(read):
    with pytest.raises(ExportError, match="which sender is the brand"):
        read([["name", "message"], *([name, "is it $9?"] for name in "abcxdefgxhij")])


def test_a_helpdesks_html_stays_out_of_passages(read):
    told = [*ROWS[3][:3], '<p class="x">The <b>rug</b> is&nbsp;$90.<br/>Size <5 only</p>']
    messages = read([HEADER, ROWS[0], told], accounts=["shop"]).messages
    assert derive_passages(messages).passages[0].reply == "The rug is $90. Size <5 only"
