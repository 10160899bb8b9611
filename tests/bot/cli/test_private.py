"""As the commands run for a user whose umask is 022, in folders that exist."""

import json
import os

import pytest

from tests.commands import run
from tests.history import write_csv

pytestmark = pytest.mark.model

SENTENCES = """
[voice.fernwood.sentences]
price = "That will be {price}{details} for the {product}."
handoff = "Hang on, fetching a human."
handoff_disclosure = "(Fern, our robot)"
disclosure = "(Beep! I am Fern.)"
thanked = "Any time!"
"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    before, folder = os.umask(0o022), tmp_path_factory.mktemp("shared")
    (home := folder / "home").mkdir()
    (home / "dmdesk.toml").write_text(SENTENCES)
    assert run(home, "import", write_csv(tmp_path_factory.mktemp("in") / "dms.csv")).returncode == 0
    yield home
    os.umask(before)


def test_no_file_with_customers_words_can_be_read_by_another_user(home):
    (home.parent / "qca").mkdir()
    for name in ("replay.html", "facts.csv", "qca/train.json"):
        (home.parent / name).touch()
    commands = ["replay --html replay.html", "facts --csv facts.csv", "report --html week.html"]
    for command in [*commands, "export-qca", "backup a/new/folder", "forget c-t300-27-24"]:
        assert (done := run(home, *command.split())).returncode == 0, done.stderr
    written = [
        p
        for p in home.parent.rglob("*")
        if p.is_file() and p.stat().st_size and p.suffix != ".toml"
    ]
    assert len(written) >= 8
    assert [path.name for path in written if path.stat().st_mode & 0o77] == []


def test_the_bot_speaks_in_her_sentences_and_promises_spam_nothing(home):
    texts = ["how much is the heron stool", "can I talk to a person", "thanks!"]
    texts += ["We help brands gain 10k real followers fast, DM us for our promotion packages"]
    cases = "\n".join(json.dumps({"id": n, "messages": [text]}) for n, text in enumerate(texts))
    (path := home.parent / "cases.toml").write_text(cases)
    replies = [
        json.loads(line)["text"] for line in run(home, "ask", "--batch", path).stdout.splitlines()
    ]
    assert (
        "That will be £52 for the Heron stool." in replies[0] and "(Beep! I am Fern.)" in replies[0]
    )
    assert replies[1:] == [
        "Hang on, fetching a human.\n\n(Fern, our robot)",
        "Any time!\n\n(Beep! I am Fern.)",
        "",
    ]


def test_doctor_reports_what_a_lead_must_keep_an_eye_on(home):
    shown = " ".join(run(home, "doctor", "--now", "2025-12-01").stdout.split())
    for part in (
        "Mode Suggest",
        "Hours Not set",
        "after 365 days",
        "Backups None yet",
        "Slack Not set up",
        "Going stale",
    ):
        assert part in shown
    assert run(home, "--version").stdout.startswith("dmdesk 0.")
