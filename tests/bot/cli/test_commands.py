import json

import pytest

from qa_model.backends.choice import best_backend
from tests.commands import run
from tests.history import ACCOUNT, FERNWOOD, write_csv

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    assert run(folder / "home", "import", write_csv(folder / "dms.csv")).returncode == 0
    return folder / "home"


def test_importing_again_reports_nothing_new(home):
    report = json.loads(run(home, "import", "dms.csv", "--json").stdout)
    assert (report["messages"], report["added"]) == (2 * len(FERNWOOD), 0)
    assert [account["account"] for account in report["accounts"]] == [ACCOUNT]


def test_ask_shows_the_decision_its_reason_and_the_dated_source(home):
    shown = run(home, "ask", "how much is the heron stool").stdout
    for part in ("Heron stool is £52.", "answer", "latest reply", "2025-05-29", "price of the"):
        assert part in shown


def test_chat_keeps_the_conversation_and_prints_markup_as_text(home):
    result = run(
        home, "chat", stdin="how much is the heron stool\nand the large?\n[/bold] price?\n"
    )
    assert result.returncode == 0
    assert "£70" in result.stdout


def test_doctor_passes_and_names_the_back_end(home):
    result = run(home, "doctor")
    assert result.returncode == 0
    assert best_backend().description in result.stdout
    assert "currency GBP, home GB, timezone Europe/London" in result.stdout


def test_the_demo_plays_in_any_year_and_leaves_the_home_alone(tmp_path):
    result = run(tmp_path / "home", "demo", "--now", "2031-02-03")
    decisions = [
        line.split(None, 1)[1].strip() for line in result.stdout.splitlines() if "Decision" in line
    ]
    assert decisions == ["answer", "answer", "answer", "handoff", "handoff, urgent"]
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import", "missing.csv"], "Cannot read missing.csv"),
        (["import", "dms.csv", "--as-of", "spring"], "not a date"),
        (["ask", "hi", "--account", "acme"], "This home has: fernwood"),
        (["ask", "hi", "--now", "teatime"], "--now"),
        (["ask", "--batch", "dms.csv"], "line 1"),
        (["ask"], "either a message or"),
        (["serve"], "DMDESK_META_APP_SECRET"),
    ],
)
def test_bad_input_gets_a_message_and_no_traceback(home, arguments, message):
    result = run(home, *arguments)
    assert result.returncode != 0
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_mistake_in_the_settings_is_named(tmp_path):
    (tmp_path / "dmdesk.toml").write_text('mode = "fast"')
    assert "dmdesk.toml: mode" in run(tmp_path, "ask", "hi").stderr
