from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.bot.console.driving import card_of, open_product, press, shows, write
from tests.fakes.loopback import eventually
from tests.fakes.meta import DROP, graph_error

pytestmark = pytest.mark.model


def test_of_two_agents_who_press_send_one_reply_goes_out(agent, live):
    agent.goto("/queue")
    in_slack = write(live, "8001", "how much is the finch tray?")
    expect(card := card_of(agent, "8001")).to_be_visible()
    form = card.locator("form").first.evaluate("form => Object.fromEntries(new FormData(form))")
    address = card.locator("form").first.get_attribute("action")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(live.slack.click, in_slack, "Send")
        agent.request.post(address, form=form | {"action": "send"})
    live.slack.card("customer 8001", "Answered by")
    expect(card).to_have_count(0)
    agent.goto("/replies?customer=8001")
    expect(agent.locator("article")).to_have_count(1)
    assert live.meta.texts("8001") == ["Finch tray is £25."]


def test_the_queue_follows_others_and_keeps_what_is_being_typed(agent, page, live):
    write(live, "8002", "is the oak from scotland?")
    agent.goto("/queue")
    (box := card_of(agent, "8002").get_by_label("Your reply")).fill("It is, from Fife.")
    write(live, "8003", "my baby swallowed a knob from your drawer and is choking")
    shows(agent.locator("article").first, "Urgent")
    page.goto("/queue")
    press(card_of(page, "8002"), "Claim", text="Let me ask.")
    expect(card_of(page, "8002").get_by_label("Your reply")).to_have_value("Let me ask.")
    shows(card_of(agent, "8002"), "Lena is on it")
    expect(box).to_have_value("It is, from Fife.")
    expect(box).to_be_focused()
    press(card_of(page, "8002"), "Dismiss")
    shows(agent.get_by_role("alert"), "Your text is kept")
    expect(box).to_have_value("It is, from Fife.")
    assert "Dismissed by Lena" in live.slack.card("customer 8002", "Dismissed").text
    assert live.meta.texts("8002") == []


def test_what_stands_in_the_box_is_sent_even_after_the_login_has_ended(agent, live):
    write(live, "8004", "how much is the slow burn candle?")
    agent.goto("/queue")
    card_of(agent, "8004").get_by_label("Your reply").fill("It is £16, and smells of pine.")
    agent.context.clear_cookies()
    press(agent.get_by_role("dialog"), "Log in", password="Ana's password")
    press(card_of(agent, "8004"), "Send")
    assert eventually(lambda: live.meta.texts("8004")) == ["It is £16, and smells of pine."]
    agent.goto("/replies?customer=8004")
    shows(agent, "Sent by Ana")


@pytest.mark.parametrize(
    ("customer", "answer", "shown"),
    [("8005", graph_error(551), "failed and was not delivered"), ("8006", DROP, "is unknown")],
)
def test_a_send_that_went_wrong_shows_as_such(agent, live, customer, answer, shown):
    write(live, customer, "how much is the finch tray?")
    live.meta.script.append(answer)
    agent.goto("/queue")
    press(card_of(agent, customer), "Send")
    shows(agent, shown)


def test_a_correction_rewrites_slacks_drafts_and_recalls_who_was_told(page, live):
    live.slack.click(write(live, "8007", "how much is the large heron stool?"), "Send")
    eventually(lambda: live.meta.texts("8007"))
    assert "£70" in write(live, "8008", "price of the large heron stool?").text
    open_product(page, "Heron stool")
    press(page.get_by_role("article", name="large"), "Confirm", value="75")
    assert live.slack.card("customer 8008", "£75", button="Send")
    page.get_by_role("link", name="see who").click()
    shows(page.locator("article"), "Since corrected to £75")
    page.goto("/queue")
    press(card_of(page, "8007"), "Send")
    assert "£75" in eventually(lambda: live.meta.texts("8007")[1:])[0]


def test_a_customer_is_read_exported_and_erased(page, live):
    write(live, "8009", "is the quokka-4471 finish waterproof?")
    page.goto("/queue")
    card_of(page, "8009").get_by_role("heading").get_by_role("link").click()
    for kind in ("text", "JSON"):
        with page.expect_download() as download:
            page.get_by_role("link", name=f"Export as {kind}").click()
        assert "quokka-4471" in download.value.path().read_text()
    page.get_by_role("link", name="Erase").click()
    press(page, "Erase for good")
    shows(page, "The customer is erased")
    eventually(lambda: "quokka" not in str(live.slack.messages))
    files = [each for each in live.home.rglob("*") if each.is_file()]
    assert [each.name for each in files if b"quokka" in each.read_bytes()] == []


def test_a_reply_to_a_later_question_leaves_an_urgent_one_waiting(agent, live):
    write(live, "8010", "my toddler swallowed a screw from the stool and is choking")
    write(live, "8010", "do you ship to japan?")
    live.slack.card("customer 8010", "japan")
    agent.goto("/queue")
    press(card_of(agent, "8010"), "Send", text="Yes, we ship to Japan.")
    eventually(lambda: live.meta.texts("8010"))
    agent.reload()
    shows(card_of(agent, "8010"), "Urgent")


def test_an_agent_saves_a_new_answer_but_replaces_none(agent, live):
    question = "Can I collect my order in person?"
    for customer in ("8011", "8012"):
        write(live, customer, "may i pick it up from your workshop myself")
        agent.goto("/queue")
        card_of(agent, customer).get_by_text("Save it as an answer").click()
        press(card_of(agent, customer), "Send", text="Yes, on any weekday.", question=question)
    shows(card_of(agent, "8012").get_by_role("alert"), "has a saved answer already")
    assert eventually(lambda: live.meta.texts("8011")) and not live.meta.texts("8012")
