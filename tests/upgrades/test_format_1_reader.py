"""The release's own reader, named as a brand's with `reader = ...`."""

import subprocess

import pytest

from bot.home.opening import open_knowledge, open_reader
from bot.home.settings import SETTINGS_FILE, load_settings
from knowledge.history.adding import add_messages
from knowledge.topics.findings import Question
from qa_model.reading import prompts
from qa_model.stored.folder import CONFIG_FILE, WEIGHTS_FILE, digest, read_config
from tests.commands import ROOT
from tests.history import ACCOUNT, NOW, messages

pytestmark = pytest.mark.model

ASKED, REPLY = "what do they cost", "The Heron stool is £52 and the Wren shelf is £20."


@pytest.fixture(scope="module")
def settings(tmp_path_factory):
    """Without the commit, as in a shallow clone, tests/qa_model still loads a tiny format 1."""
    home = tmp_path_factory.mktemp("home")
    (home / "own").mkdir()
    for name in (CONFIG_FILE, WEIGHTS_FILE):
        command = ["git", "show", f"455837c:qa_model/shipped/{name}"]
        try:
            shown = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("The release's reader needs git and a clone that has commit 455837c.")
        (home / "own" / name).write_bytes(shown.stdout)
    (home / SETTINGS_FILE).write_text('reader = "own"')
    return load_settings(home=home)


def test_it_loads_and_answers_the_canonical_question(settings):
    own, reader = settings.env.home / "own", open_reader(settings)
    assert read_config(own).format == 1
    assert digest(own) in reader.version
    (reading,) = reader.read([(prompts.canonical("price", "Wren shelf"), REPLY)])
    assert reading.text == "£20"


def test_history_yields_facts_with_the_shipped_readers_marks_beside_it(settings, store):
    add_messages(store, messages([(5, ASKED, REPLY)]))
    found = open_knowledge(settings, store).look_up(ACCOUNT, Question("price", "wren shelf"), NOW)
    assert found.value.text == "£20"
