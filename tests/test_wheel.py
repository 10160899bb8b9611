import subprocess
import sys

from tests.commands import ROOT, run
from tests.history import write_csv

# The libraries are this environment's; the project's own packages must come from the wheel.
LAUNCH = """
import bot, ingest, knowledge, qa_model
assert all("site" in module.__file__.split("/") for module in (bot, ingest, knowledge, qa_model))
from bot.cli.main import main
main()
"""


def test_the_wheel_imports_and_answers_outside_the_checkout(tmp_path):
    site = tmp_path / "site"
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT]
    subprocess.run(install, check=True, capture_output=True)

    def dmdesk(*arguments):
        command = ("-c", LAUNCH, *arguments)
        result = run(tmp_path / "home", *command, program=sys.executable, PYTHONPATH=str(site))
        assert result.returncode == 0, result.stderr
        return result.stdout

    dmdesk("import", write_csv(tmp_path / "dms.csv"))
    assert "£52" in dmdesk("ask", "how much is the heron stool")
    assert (site / "bot/bundled/benchmarks/lumora/demo.json").exists()
