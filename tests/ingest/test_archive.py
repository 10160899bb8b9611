import json
from datetime import UTC, datetime, timedelta

import pytest

from ingest.cleaning.exchanges import pair_exchanges
from ingest.cleaning.passages import derive_passages
from ingest.files import formats
from ingest.histories.archive import files as archive_files
from ingest.histories.export import read_export
from ingest.lists.price_list import is_price_list
from ingest.records import ExportError
from knowledge.history.adding import add_messages
from tests.ingest.files import archived, as_zip, save, thread_file

START = datetime(2026, 3, 4, 9, tzinfo=UTC)
BRAND, ZOE, SAM = "Fern Tea", "Zoë Park", "Sam Lee"
INSTAGRAM = "your_instagram_activity/messages"
PAGE = "this_profile's_activity_across_facebook/messages"
ZOES = f"{INSTAGRAM}/inbox/zoepark_4001"


def entry(sender, minute, text=None, **fields):
    return archived(sender, START + timedelta(minutes=minute), text, **fields)


ASKED = entry(ZOE, 0, "How much is the café blend? 🙂")
TOLD = entry(BRAND, 1, "It’s £8")
PAIRS = [(("How much is the café blend? 🙂",), ("It’s £8",)), (("Ship to Peru?",), ("We do!",))]


def archive(*zoes, root=INSTAGRAM, brand=BRAND):
    sams = [entry(SAM, 100, "Ship to Peru?"), entry(brand, 101, "We do!")]
    zoes = zoes or (ASKED, TOLD | {"sender_name": brand})
    return {
        f"{root}/inbox/zoepark_4001/message_1.json": thread_file([ZOE, brand], zoes),
        f"{root}/archived_threads/samlee_4002/message_1.json": thread_file([brand, SAM], sams),
    }


@pytest.fixture
def read(tmp_path):
    return lambda files, **options: read_export(save(tmp_path / "a.zip", as_zip(files)), **options)


def pairs(export):
    return [(each.asked, each.replies) for each in pair_exchanges(export.messages)]


@pytest.mark.parametrize(
    "root", [INSTAGRAM, PAGE, "facebook-fern-2026/your_facebook_activity/messages", "messages"]
)
def test_a_zip_gives_the_brands_exchanges(read, root):
    export = read(archive(root=root))
    assert pairs(export) == PAIRS
    assert [(m.account, m.sender, m.sent_at) for m in export.messages[:2]] == [
        (BRAND, ZOE, START),
        (BRAND, BRAND, START + timedelta(minutes=1)),
    ]


@pytest.mark.parametrize("level", ["", INSTAGRAM])
def test_a_folder_reads_like_its_zip(read, tmp_path, level):
    for name, content in archive().items():
        save(tmp_path / "unpacked" / name, content)
    assert read_export(tmp_path / "unpacked" / level) == read(archive())
    assert not is_price_list(tmp_path / "unpacked" / level)


def test_files_that_are_not_threads_are_passed_over(read):
    others = {
        f"__MACOSX/{ZOES}/._message_1.json": b"\0\5\26\7",
        f"{ZOES}/photos/1.jpg": b"\xff\xd8",
        f"{INSTAGRAM}/secret_conversations.json": "{}",
        f"{INSTAGRAM}/inbox/settings.json": "[]",
        "start_here.html": "<html>",
    }
    assert read(archive() | others) == read(archive())


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("caf\u00c3\u00a9", "café"),
        ("voil\u00c3\u00a0", "voilà"),
        ("\u201cfine\u201d", "“fine”"),
        ("caf\u00e9", "café"),
        ("\u00f0\u009f\u0098\u0085", "😅"),
        ("half \ud83d", "half \ufffd"),
    ],
    ids=range(6),
)
def test_garbled_text_is_repaired_and_correct_text_is_kept(read, written, meant):
    assert read(archive(ASKED, TOLD | {"content": written})).messages[1].text == meant


def test_messages_without_text_are_counted_and_the_rest_imported(read):
    export = read(
        archive(
            entry(ZOE, -5),
            entry(ZOE, -4, photos=[{"uri": "1.jpg"}]),
            entry(ZOE, -3, share={}),
            entry(ZOE, -2, "my address", is_unsent=True),
            {"sender_name": "no time"},
            ASKED,
            TOLD,
            entry(ZOE, 2, "Reacted ❤ to your message"),
            entry(ZOE, 3, "Zoë called", call_duration=30),
        )
    )
    assert pairs(export) == PAIRS
    assert export.skipped == {
        "no text (a photo, sticker or share)": 3,
        "unsent": 1,
        "no time, or not a message": 1,
        "a reaction, call or system line": 2,
    }


@pytest.mark.parametrize("text", [None, "Zoë sent an attachment."])
def test_the_price_of_a_photo_does_not_join_the_question_before(read, text):
    export = read(archive(ASKED, TOLD, entry(ZOE, 2, text), entry(BRAND, 3, "That one is £45")))
    assert pairs(export)[:2] == [PAIRS[0], (("",), ("That one is £45",))]


def test_the_brands_own_sentence_is_no_system_line(read):
    assert read(archive(ASKED, entry(BRAND, 1, "We sent a link."))).skipped == {}


def test_a_thread_split_over_files_is_put_together_even_where_times_are_equal(read):
    said = [entry(BRAND if n % 2 else ZOE, 0, f"line {n}") for n in range(22)]
    shards = {
        f"{ZOES}/message_{11 - n}.json": thread_file([ZOE, BRAND], said[2 * n : 2 * n + 2])
        for n in range(11)
    }
    messages = read(archive() | shards).messages[:22]
    assert [message.text for message in messages] == [f"line {n}" for n in range(22)]
    assert len({message.thread for message in messages}) == 1


def test_customers_with_one_name_keep_their_own_threads(read):
    namesake = thread_file([ZOE, BRAND], [entry(ZOE, 0.5, "and the pot?")])
    assert pairs(read(archive() | {f"{ZOES}9/message_1.json": namesake})) == PAIRS


def test_importing_again_or_a_later_export_adds_only_what_is_new(read, store):
    later = archive(ASKED, TOLD, entry(ZOE, 9, "thanks"), root=f"second/{INSTAGRAM}")
    added = [add_messages(store, read(files).messages) for files in (archive(), archive(), later)]
    assert added == [4, 0, 1]


def test_the_download_of_encrypted_chats_is_read(read):
    said = [(ZOE, 1780000000000, "pot price?"), (BRAND, 1780000060000, "£20")]
    messages = [{"senderName": who, "timestamp": at, "text": text} for who, at, text in said]
    files = {"Zoë Park_1.json": json.dumps({"participants": [ZOE, BRAND], "messages": messages})}
    assert pairs(read(files, accounts=[f"fern={BRAND}"])) == [(("pot price?",), ("£20",))]


def test_group_threads_are_left_out(read):
    group = thread_file([ZOE, SAM, BRAND], [ASKED, TOLD])
    export = read(archive() | {f"{INSTAGRAM}/inbox/group_7/message_1.json": group})
    assert (pairs(export), export.skipped) == (PAIRS, {"in a group thread": 2})


def test_a_customers_display_name_stays_out_of_passages(read):
    export = read(archive(ASKED, entry(BRAND, 1, "It is £8 Zoë and ships today")))
    assert derive_passages(export.messages).passages[0].reply == "It is £8 and ships today"


@pytest.mark.parametrize(
    ("options", "account"),
    [
        ({"accounts": ["fern_uk"]}, "fern_uk"),
        ({"known_accounts": ["fern_tea", "other"]}, "fern_tea"),
        ({"accounts": [f"new={BRAND}"], "known_accounts": ["old"]}, "new"),
    ],
)
def test_the_owner_is_filed_under_the_account_that_is_meant(read, options, account):
    assert {message.account for message in read(archive(), **options).messages} == {account}


def test_each_platform_has_its_own_owner(read):
    both = archive() | archive(root=PAGE, brand="Fern Shop")
    assert {message.account for message in read(both).messages} == {BRAND, "Fern Shop"}
    with pytest.raises(ExportError, match="ACCOUNT=Fern Shop"):
        read(both, accounts=["fern"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"accounts": [ZOE]}, "does not own the archive"),
        ({"accounts": ["fern_ku"], "known_accounts": ["fern_uk"]}, "no account 'fern_ku'"),
    ],
)
def test_a_mistaken_account_is_refused(read, options, message):
    with pytest.raises(ExportError, match=message):
        read(archive(), **options)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({f"{ZOES}/message_1.html": "<html>"}, "HTML export.*Format to JSON"),
        ({"posts/posts_1.json": "[]"}, "no messages from Facebook or Instagram"),
        ({}, "no messages from Facebook or Instagram"),
        ({f"{ZOES}/message_1.json": '{"participants": ['}, r"message_1\.json is not valid JSON"),
        ({f"{ZOES}/message_1.json": "[]"}, "is not a thread"),
        ({f"{ZOES}/message_1.json": thread_file([ZOE, BRAND], [TOLD])}, "who owns.*--account"),
    ],
)
def test_an_archive_that_cannot_be_used_gets_a_message_that_names_the_cause(read, files, message):
    with pytest.raises(ExportError, match=message):
        read(files)


def test_an_unpacked_html_export_says_how_to_ask_for_json(tmp_path):
    save(tmp_path / ZOES / "message_1.html", "<html>")
    with pytest.raises(ExportError, match="Format to JSON"):
        read_export(tmp_path)


def test_a_download_that_broke_off_is_told(tmp_path):
    with pytest.raises(ExportError, match="damaged or incomplete"):
        read_export(save(tmp_path / "a.zip", as_zip(archive())[:-40]))


@pytest.mark.parametrize(
    ("module", "limit"),
    [
        (formats, "MAX_ZIP_BYTES"),
        (archive_files, "MAX_MEMBERS"),
        (archive_files, "MAX_JSON_BYTES"),
        (archive_files, "MAX_THREAD_FILE_BYTES"),
    ],
)
def test_an_archive_past_a_limit_is_refused_before_it_is_parsed(read, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 1)
    with pytest.raises(ExportError, match="shorter period"):
        read(dict.fromkeys(archive(), "not JSON"))
