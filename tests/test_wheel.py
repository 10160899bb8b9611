import subprocess
import sys

import pytest

from corpus.library import FOLDER as CORPUS
from corpus.library import files as corpus_files
from tests.commands import ROOT, run
from tests.history import write_csv

pytestmark = pytest.mark.model

# The libraries are this environment's; the project's own packages must come from the wheel.
LAUNCH = """
import bot, corpus, ingest, knowledge, qa_model
packages = (bot, corpus, ingest, knowledge, qa_model)
assert all("site" in module.__file__.split("/") for module in packages)
from bot.cli.main import main
main()
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("wheel") / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT]
    subprocess.run(install, check=True, capture_output=True)
    return site


def test_the_wheel_holds_all_that_rasa_is_trained_from(site):
    project = [ROOT / "config.yml", ROOT / "domain.yml", *ROOT.glob("data/**/*.yml")]
    corpus = [*corpus_files(), *CORPUS.glob("*.py")]
    copies = {each: site / "bot/bundled" / each.relative_to(ROOT) for each in project}
    copies |= {each: site / each.relative_to(CORPUS.parent) for each in corpus}
    assert CORPUS / "for_rasa.py" in copies and corpus_files()
    assert [copy for copy in copies.values() if not copy.exists()] == []
    assert [copy for own, copy in copies.items() if copy.read_bytes() != own.read_bytes()] == []


def test_the_wheel_imports_and_answers_outside_the_checkout(site, tmp_path):
    def dmdesk(*arguments):
        command = ("-c", LAUNCH, *arguments)
        result = run(tmp_path / "home", *command, program=sys.executable, PYTHONPATH=str(site))
        assert result.returncode == 0, result.stderr
        return result.stdout

    dmdesk("import", write_csv(tmp_path / "dms.csv"))
    assert "£52" in dmdesk("ask", "how much is the heron stool")
    assert (site / "bot/bundled/benchmarks/brands/tidy/lumora/demo.json").exists()
