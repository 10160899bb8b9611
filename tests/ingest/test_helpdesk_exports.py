from datetime import UTC, datetime

import pytest

from ingest.histories.export import ANSWERED_BY_OTHERS, read_export
from ingest.records import ExportError

HEADER = "thread,date,sender,text"


def saved(tmp_path, *lines):
    (tmp_path / "file.csv").write_text("\n".join(lines))
    return tmp_path / "file.csv"


@pytest.mark.parametrize("step", [1, -1])
def test_threads_listed_newest_first_keep_their_own_order(tmp_path, step):
    turns = [("c{}", "rug?"), ("fern", "90"), ("c{}", "vase?"), ("fern", "12")][::step]
    rows = [f"t{d},2026-03-{d},{who.format(d)},{text}" for d in (15, 14, 13) for who, text in turns]
    export = read_export(saved(tmp_path, HEADER, *rows))
    assert [m.text for m in export.messages] == ["rug?", "90", "vase?", "12"] * 3


def test_agents_are_filed_under_the_account_and_notes_are_left_out(tmp_path):
    rows = [
        f"t{n},2026-03-1{n},{who},{text},false"
        for n, agent in enumerate(["Sam", "Sam", "Jo"])
        for who, text in ((f"c{n}", "rug?"), (agent, "90"))
    ]
    path = saved(tmp_path, f"{HEADER},private", *rows, "t2,2026-03-12,Sam,it costs us 12,TRUE")
    assert read_export(path).skipped == {ANSWERED_BY_OTHERS: 2, "an internal note": 1}
    export = read_export(path, accounts=["fern=Sam", "fern=Jo"])
    assert [(m.account, m.text) for m in export.messages if m.from_brand] == [("fern", "90")] * 3
    with pytest.raises(ExportError, match="from 'Al'"):
        read_export(path, accounts=["fern=Al"])


@pytest.mark.parametrize("written", ['"Mar 14, 2026 2:05 AM PST"', "14.03.2026 10.05"])
def test_zone_names_and_dotted_times(tmp_path, written):
    export = read_export(saved(tmp_path, HEADER, f"t,{written},fern,hi"), accounts=["fern"])
    assert export.messages[0].sent_at == datetime(2026, 3, 14, 10, 5, tzinfo=UTC)


def test_a_two_figure_year_that_may_come_first_is_not_guessed(tmp_path):
    path = saved(tmp_path, HEADER, "t,26/03/14 10:00,c,rug?", "t,26/03/15 10:00,fern,90")
    with pytest.raises(ExportError, match="year first"):
        read_export(path)
