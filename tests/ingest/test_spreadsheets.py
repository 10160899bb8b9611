from datetime import UTC, datetime

import pytest

from ingest.files import workbook
from ingest.histories.export import read_export
from ingest.lists.price_list import is_price_list
from ingest.records import ExportError
from tests.ingest.files import as_csv, as_xlsx, as_zip, save

HEADER = ["thread_id", "timestamp", "sender_id", "text"]
ROWS = [
    ["t1", "2025-03-04 09:00:00", "c1", "how much is the café table?"],
    ["t1", "2025-03-04 14:05:00", "fernwood", "It is 12,50 €;\nmainland only"],
    ["t2", "2025-03-25 10:00:00", "c2", "do you ship to Malmö"],
    ["t2", "2025-03-25 10:30:00", "fernwood", "We do, for £5"],
    ["t3", "2025-04-02 08:00:00", "c3", "and what is the stool?"],
    ["t3", "2025-04-02 08:01:00", "fernwood", "The stool is £40"],
]
TITLE = [["Inbox export, spring"], []]


def with_dates(spell, rows=ROWS):
    return [[thread, spell(datetime.fromisoformat(at)), *rest] for thread, at, *rest in rows]


def spelled(spelling, rows=ROWS):
    return with_dates(lambda at: format(at, spelling), rows)


REAL_DATES = with_dates(lambda at: at)
APART = [[thread, *at.split(), *rest] for thread, at, *rest in ROWS]
SAVED = {
    "xlsx": as_xlsx([HEADER, *ROWS]),
    "xlsx with real dates": as_xlsx([HEADER, *REAL_DATES]),
    "xlsx with a title and a margin": as_xlsx([*TITLE, *([None, *r] for r in [HEADER, *ROWS])]),
    "xlsx with a sheet a month": as_xlsx(March=[HEADER, *ROWS[:4]], April=[HEADER, *ROWS[4:]]),
    "xlsx with a hidden sheet": as_xlsx(
        Now=[HEADER, *ROWS], Old=[HEADER, ["t1", "2024-01-01", "fernwood", "£1"]], hidden=["Old"]
    ),
    "xlsx without a header": as_xlsx(REAL_DATES),
    "bars": as_csv([HEADER, *ROWS], "|"),
    "Excel's sep line": "sep=;\r\n" + as_csv([HEADER, *ROWS], ";"),
    "semicolons in Windows-1252": as_csv([*TITLE, HEADER, *ROWS], ";").encode("cp1252"),
    "big-endian UTF-16": ("\ufeff" + as_csv([HEADER, *ROWS], "\t")).encode("utf-16-be"),
    "other names": as_csv([["Conversation ID", "Sent at (UTC)", "From", "Message"], *ROWS]),
    "date and time apart": as_csv([["Chat", "Date", "Time", "Author", "Body"], *APART]),
    "no header": as_csv(ROWS),
    "no header, a title and tabs": as_csv([*TITLE, *ROWS], "\t"),
    "unknown header": as_csv([["gesprek", "tijd", "afzender", "bericht"], *ROWS]),
    "any order": as_csv([HEADER, *(ROWS[index] for index in (3, 0, 5, 2, 1, 4))]),
    **{
        spelling: as_csv([HEADER, *spelled(spelling)])
        for spelling in (
            "%d.%m.%Y %H:%M",
            "%Y/%m/%d %H:%M",
            "%B %d, %Y %I:%M %p",
            "%a, %d %b %Y %H:%M:%S GMT",
            "%d-%b-%y %H:%M",
        )
    },
}


@pytest.fixture
def read(tmp_path):
    return lambda content, **options: read_export(save(tmp_path / "dms.csv", content), **options)


@pytest.mark.parametrize("how", SAVED)
def test_each_way_of_saving_gives_the_same_messages(read, tmp_path, how):
    messages = read(SAVED[how]).messages
    assert [[m.thread, f"{m.sent_at:%F %T}", m.sender, m.text] for m in messages] == ROWS
    assert {message.account for message in messages} == {"fernwood"}
    assert not is_price_list(tmp_path / "dms.csv")


@pytest.mark.parametrize(
    ("encoding", "asked", "told"),
    [
        ("cp1250", "Dzień dobry, ile kosztuje świeca?", "Świeca kosztuje 45 zł, a wysyłka 12 zł"),
        ("cp1251", "Сколько стоит кружка?", "Кружка стоит 450 рублей"),
        ("cp1250", "how much is the mug?", "It is 45 zł."),
        ("cp1252", "mug?", "£8"),
        ("cp1252", "how much is the mug?", "It is £8"),
        ("cp1252", "how much is the café mug?", "It is 12,50 €"),
        ("utf-16-le", "how much is the mug?", "It is 45 zł"),
        ("utf-8", "how much is the mug?", "It is 45 zł"),
    ],
)
def test_a_currency_survives_its_code_page(read, encoding, asked, told):
    saved = as_csv([HEADER, [*ROWS[0][:3], asked], [*ROWS[1][:3], told]]).encode(encoding)
    assert [m.text for m in read(saved, accounts=["fernwood"]).messages] == [asked, told]


@pytest.mark.parametrize(
    "cell", ["2025-03-04T11:00+02:00", "4 Mar 2025 11:00 GMT+2", "1741078800000", "45720.375"]
)
def test_offsets_and_counts_become_utc(read, cell):
    export = read(as_csv([HEADER, ["t1", cell, "c1", "hi"], *ROWS[1:]]))
    assert export.messages[0].sent_at == datetime(2025, 3, 4, 9, tzinfo=UTC)


def test_day_and_month_as_text_in_a_workbook_name_the_flags(read):
    saved = as_xlsx([HEADER, *spelled("%d/%m/%Y %H:%M", ROWS[:2])])
    with pytest.raises(ExportError, match="--day-first or --month-first"):
        read(saved)
    assert read(saved, day_first=True, accounts=["fernwood"]).messages[0].sent_at.month == 3


def test_a_flag_that_the_rows_contradict_is_refused(read):
    with pytest.raises(ExportError, match=r"Line 5.*month first"):
        read(as_csv([HEADER, *spelled("%d/%m/%Y %H:%M")]), day_first=False)


@pytest.mark.parametrize("spelling", ["Fernwood", "fernwood.", "ｆｅｒｎｗｏｏｄ"])
def test_the_brand_typed_another_way_is_still_the_brand(read, spelling):
    rows = [ROWS[0], ["t1", ROWS[1][1], spelling, ROWS[1][3]], *ROWS[2:]]
    assert read(as_csv([HEADER, *rows])) == read(as_csv([HEADER, *ROWS]))


def test_a_customer_named_like_the_brand_is_not_the_brand(read):
    rows = [["t1", ROWS[0][1], "Fernwood", "The table is £1"], *ROWS[1:]]
    assert not read(as_csv([HEADER, *rows])).messages[0].from_brand


def test_what_is_left_out_of_a_workbook_is_counted(read):
    long = ["t3", "2025-04-03", "c3", "x" * 20_001]
    assert read(as_xlsx(Notes=[["ask Sam"]], DMs=[HEADER, *ROWS, long])).skipped == {
        "on the sheet 'Notes', whose columns are not known": 1,
        "over 20000 characters": 1,
    }


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(100), r"as \.xlsx or CSV"),
        (as_zip({"xl/workbook.xml": "<broken"}), "damaged workbook"),
        (as_csv([HEADER, *ROWS]).encode("utf-16")[:-1], "damaged or incomplete"),
        (as_xlsx([]), "is empty"),
        (as_xlsx(A=[HEADER, *ROWS], B=[HEADER, ["t9", "soon", "c", "hi"]]), "2 of sheet 'B'"),
        (as_xlsx([HEADER, *REAL_DATES[:2], *spelled("%d/%m/%Y", ROWS[2:4])]), "swapped day"),
        (as_csv([HEADER, ["1.78E+16", *ROWS[0][1:]]]), "rounded an id"),
        (as_csv([[*HEADER, "Text"], *ROWS]), "Two columns are named"),
    ],
    ids=range(8),
)
def test_a_spreadsheet_that_cannot_be_trusted_is_refused(read, content, message):
    with pytest.raises(ExportError, match=message):
        read(content)


def test_a_workbook_past_the_size_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(ExportError, match="unpacks to over"):
        read(SAVED["xlsx"])


def test_a_missing_file_is_told(tmp_path):
    with pytest.raises(ExportError, match="Cannot read"):
        read_export(tmp_path / "absent.csv")
