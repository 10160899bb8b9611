import csv
import re

import httpx
import pytest
from playwright.sync_api import expect

from tests.bot.console.driving import (
    PASSWORD,
    ask,
    logged_in,
    open_product,
    press,
    reply_to,
    shows,
    upload,
)

pytestmark = pytest.mark.model


def names_found(page, typed):
    page.goto("/facts?" + str(httpx.QueryParams(q=typed)))
    expect(page.locator("#updating")).to_have_count(0)
    return page.locator("tbody a").all_inner_texts()


def add(page, name, price):
    page.goto("/facts/new")
    press(page, "Add it", subject=name, value=price)
    expect(page.locator("h1")).to_have_text(name)


def test_what_needs_her_comes_first_and_a_search_finds_what_the_eye_would(page):
    assert names_found(page, "")[0] == "Wren shelf"
    assert names_found(page, "25.00") == ["Finch tray"]
    assert names_found(page, "stoat and sable") == ["Stoat & Sable chair"]
    assert names_found(page, "12") == []


def test_a_refusal_keeps_what_was_typed_and_a_slip_is_asked_about(page):
    add(page, "Hare hook", "10")
    press(page, "Confirm", value="soon", condition="in brass")
    shows(page.get_by_role("alert"), "is no value")
    expect(page.get_by_label("Condition")).to_have_value("in brass")
    press(page, "Confirm", value="100")
    press(page, "Yes, it is meant")
    shows(page.locator("article h2"), "£100")
    shows(page.locator("figcaption").first, "Lena")


def test_a_verdict_from_a_page_that_is_out_of_date_is_refused(browser, live, page):
    add(page, "Newt peg", "8")
    with logged_in(browser, live.url) as colleague:
        open_product(colleague, "Newt peg")
        press(colleague, "Retire")
    press(page, "Confirm")
    shows(page.get_by_role("alert"), "This has changed")
    expect(page.locator("article .tag").first).to_have_text("Retired")
    assert "£8" not in reply_to(page, "how much is the newt peg?")


def test_a_form_that_is_sent_twice_acts_once_and_succeeds_twice(page):
    page.goto("/settings/people")
    form = {name: page.locator(f"#new [name={name}]").input_value() for name in ("csrf", "once")}
    form |= {"name": "Twice", "role": "agent", "password": PASSWORD}
    assert [page.request.post("/settings/people", form=form).status for _ in "12"] == [200, 200]
    assert page.request.post("/settings/people", form=form | {"once": "new"}).status == 422


def test_ticked_rows_are_acted_on_together(page):
    for name, price in (("Teal mug", "10"), ("Teal jug", "20")):
        add(page, name, price)
    names_found(page, "teal")
    page.get_by_label("Tick all").check()
    press(page, "Start a sale", reduction="10%")
    assert "£9" in reply_to(page, "how much is the teal mug?")
    names_found(page, "teal")
    page.get_by_label("Tick all").check()
    press(page, "Retire")
    expect(page.locator("tbody .tag")).to_have_text(["Retired"] * 2)


def test_the_sheet_comes_back_edited_and_can_be_undone(page, tmp_path):
    add(page, "=Lark rack", "14")
    add(page, "Pike pan", "40")
    rows = list(csv.DictReader(page.request.get("/facts/sheet.csv").text()[1:].splitlines()))
    assert "'=Lark rack" in [row["subject"] for row in rows]
    next(row for row in rows if row["subject"] == "Pike pan")["value"] = "44"
    with (path := tmp_path / "edited.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    upload(page, path)
    expect(page.locator("tbody tr")).to_have_text([re.compile("Pike pan.*£40.*£44")])
    press(page, "Import it")
    shows(page, "edited.csv is imported")
    assert "£44" in reply_to(page, "how much is the pike pan?")
    page.goto("/import")
    press(page, "Undo edited.csv")
    assert "£40" in reply_to(page, "how much is the pike pan?")


def test_an_upload_asks_what_it_cannot_tell_and_keeps_the_file(page, tmp_path):
    rows = "1,03/04/2025 10:00,jo,how much is the vole desk\n"
    rows += "1,03/04/2025 10:05,fernwood,The Vole desk is £140.\n"
    (path := tmp_path / "new.csv").write_text(f"thread_id,timestamp,sender_id,text\n{rows}")
    upload(page, path)
    shows(page.get_by_role("alert"), "whether the day or the month comes first")
    press(page, "Read it again", order="day")
    press(page, "Import it")
    shows(page, "new.csv is imported")
    shows(ask(page, "how much is the vole desk?"), "3 Apr 2025")


def test_an_answer_is_written_edited_and_retired(page):
    question = "Do you have a showroom that I can visit?"
    page.goto("/answers")
    page.get_by_text("Write a new answer").click()
    press(page.locator("#new"), "Save", question=question, answer="Yes, our showroom is in Hove.")
    press(page.get_by_role("article", name=question), "Save", answer="Yes, our showroom is in Rye.")
    assert "in Rye" in reply_to(page, question)
    page.goto("/answers")
    press(page.get_by_role("article", name=question), "Retire")
    assert "showroom" not in reply_to(page, question)


def test_the_regular_price_is_corrected_during_a_sale_and_keeps_its_currency(page):
    add(page, "Elk dresser", "1,200")
    press(page, "Start the sale", reduction="10")
    shows(page.locator("article h2"), "£1,080")
    expect(page.get_by_label("Value outside the sale")).to_have_value("£1,200")
    press(page, "Confirm", value="1,300")
    shows(page.locator("article h2"), "£1,170")


def test_a_refused_form_shows_the_colleagues_change_and_then_works(browser, live, page):
    add(page, "Mole mat", "10")
    names_found(page, "mole mat")
    page.get_by_label("Tick all").check()
    with logged_in(browser, live.url) as colleague:
        open_product(colleague, "Mole mat")
        press(colleague, "Confirm", value="12")
        press(page, "Retire")
        shows(page.get_by_role("alert"), "This has changed")
        press(page, "Retire")
        shows(page.locator("tbody"), "Retired")

        for each in (page, colleague):
            each.goto("/settings/voice")
        colleague.get_by_text("All its other sentences").click()
        press(colleague, "Save the voice", away="Back on {day} at {time}.")
    press(page, "Save the voice", disclosure="(This is the workshop's robot.)")
    shows(page.get_by_role("alert"), "This has changed")
    press(page, "Save the voice")
    assert re.search("robot.*Back on", (live.home / "dmdesk.toml").read_text(), re.S)
