import re

import pytest
from fastapi.testclient import TestClient

from bot.console.access.guard import MAX_FORM_BYTES
from bot.console.access.people import GUESSES
from bot.console.app import create_console
from bot.home.live import Live
from tests.bot.console.driving import PASSWORD

FOR_ANYONE = {("GET", "/console.js"), ("GET", "/login"), ("POST", "/login")}
FOR_AGENTS = {
    *(("GET", path) for path in ("/", "/queue", "/replies", "/customers", "/try", "/password")),
    *(
        ("GET", path)
        for path in ("/facts", "/facts/1", "/answers", "/replay", "/report", "/report/file")
    ),
    *(
        ("POST", path)
        for path in ("/queue/1", "/try", "/try/new", "/pause", "/password", "/logout")
    ),
}


@pytest.fixture
def consoles(desk):
    """Makes a console on the one database, as another process would, and a client of it."""
    desk.setenv(DMDESK_CONSOLE_PASSWORD=PASSWORD)

    def another():
        app = create_console(Live(desk.settings), desk.store, desk.assistant)
        return TestClient(app, follow_redirects=False)

    return another


def routes_of(client):
    return {(*each.methods, re.sub("{.*?}", "1", each.path)) for each in client.app.routes}


def log_in(client, name="", password=PASSWORD):
    """Gives what a form must carry."""
    assert client.post("/login", data={"name": name, "password": password}).status_code == 303
    return {"csrf": re.search('"csrf" value="(.*?)"', client.get("/password").text)[1]}


def add_agent(owner):
    person = {"name": "Ana", "role": "agent", "password": "Ana's password"}
    form = log_in(owner) | person
    assert owner.post("/settings/people", data=form).status_code == 303
    return form


def test_no_route_answers_without_a_login_nor_takes_a_form_without_its_token(consoles):
    routes = routes_of(client := consoles()) - FOR_ANYONE
    assert routes > FOR_AGENTS
    for method, path in routes:
        assert client.request(method, path).headers["location"].startswith("/login")
    form = log_in(client)
    for path in (path for method, path in routes if method == "POST"):
        assert client.post(path, data={"csrf": "guess"}).status_code == 403
    assert "script-src 'self';" in client.get("/").headers["content-security-policy"]
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    assert client.post("/logout", data=form, headers=elsewhere).status_code == 403
    assert client.post("/logout", data=form | {"more": "x" * MAX_FORM_BYTES}).status_code == 413
    cookies = dict(client.cookies)
    assert client.post("/logout", data=form).status_code == 303
    client.cookies = cookies
    assert client.get("/queue").status_code == 303


def test_an_agent_is_refused_every_route_of_a_leads(consoles):
    add_agent(consoles())
    form = log_in(client := consoles(), "ana", "Ana's password")
    for method, path in routes_of(client) - FOR_ANYONE - {("POST", "/logout")}:
        status = client.request(method, path, data=form if method == "POST" else None).status_code
        assert (status == 403) is ((method, path) not in FOR_AGENTS), path


@pytest.mark.both_databases
def test_a_login_holds_in_another_process_until_its_password_changes(consoles):
    form = add_agent(owner := consoles())
    log_in(first := consoles(), "ANA", "Ana's password")
    (second := consoles()).cookies = dict(first.cookies)
    assert second.get("/queue").status_code == 200
    owner.post("/settings/people/change", data=form | {"password": "another password"})
    assert second.get("/queue").status_code == 303
    log_in(second, "ana", "another password")
    owner.post("/settings/people/remove", data=form)
    assert second.get("/queue").status_code == 303


def test_the_owners_password_acts_as_the_owner_under_any_name(consoles, desk):
    add_agent(client := consoles())
    client.post("/pause", data=log_in(client, "Ana"))
    assert "paused by owner" in client.get("/").text


def test_guessing_the_password_is_stopped(consoles):
    client = consoles()
    for _ in range(GUESSES):
        assert client.post("/login", data={"password": "wrong"}).status_code == 401
    assert client.post("/login", data={"password": PASSWORD}).status_code == 429
