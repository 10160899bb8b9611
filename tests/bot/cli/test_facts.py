import csv
import json

import pytest

from bot.curation.spreadsheet import write_csv as write_sheet
from ingest.records import Passage
from knowledge.facts.lines import Line
from knowledge.statements.records import Statement
from knowledge.topics.findings import Fact
from tests.commands import run
from tests.history import FERNWOOD, NOW, write_csv

CONFLICT = [
    (9, "how much is the wren shelf", "The Wren shelf is £20."),
    (6, "wren shelf price? I'm on ola@example.com", "The Wren shelf is £26."),
]


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    home = tmp_path_factory.mktemp("facts") / "home"
    history = write_csv(home.parent / "dms.csv", FERNWOOD[:2] + CONFLICT)
    return home, json.loads(run(home, "import", history, "--json").stdout)


@pytest.mark.model
def test_the_import_report_counts_what_it_found_and_lists_the_conflicts(imported):
    _, report = imported
    (account,) = report["accounts"]
    assert (account["threads"], account["passages"], account["removed"]) == (4, 4, {"email": 1})
    assert report["facts"] == {"current": 1, "conflicting": 1}
    assert [(c["value"], c["other_values"]) for c in report["conflicts"]] == [("£26", ["£20"])]


@pytest.mark.model
def test_a_conflict_is_shown_with_its_evidence_and_confirmed_by_its_id(imported):
    home, report = imported
    fact_id = report["conflicts"][0]["id"]
    assert "The Wren shelf is £20." in run(home, "facts", "show", fact_id).stdout
    assert "Confirmed" in run(home, "facts", "confirm", fact_id).stdout
    (fact,) = json.loads(run(home, "facts", "--status", "confirmed", "--json").stdout)
    assert (fact["subject"], fact["value"], fact["as_of"]) == ("Wren shelf", "£26", NOW.isoformat())
    assert "no fact 'beef'" in run(home, "facts", "retire", "beef").stderr


@pytest.mark.model
def test_a_price_list_reports_where_agents_quoted_something_else(imported):
    home, _ = imported
    (home.parent / "prices.csv").write_text(
        "Product;Price\nHeron stool;58,00\nStoat rug;on request"
    )
    shown = run(home, "import", "prices.csv", COLUMNS="200").stdout
    assert "Heron stool: listed at £58, quoted at £52 on 2025-05-29" in shown
    assert "Skipped" in shown


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2", "@SUM(A1)", "\t=1", " =1", "＝1"])
def test_no_cell_of_the_export_is_a_formula(tmp_path, name):
    said = Statement("stockist", True, Passage("t", "", "", "Yes", NOW), "Yes")
    fact = Fact("stockist", name, True, (said,), condition=name)
    with (tmp_path / "a.csv").open("w", encoding="utf-8-sig", newline="") as file:
        write_sheet([Line(name, fact)], file)
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    assert row["account"] == row["subject"] == row["condition"] == f"'{name.strip()}"
