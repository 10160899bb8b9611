import sys

import httpx
import pytest

from bot.sidecar.actions import LookUp, acting
from bot.sidecar.forward import serve_actions
from tests.commands import BIN, run
from tests.fakes.project import copy_project

pytestmark = pytest.mark.model


def test_rasa_train_works_on_the_project(tmp_path):
    copy_project(tmp_path)
    result = run(tmp_path / "home", "train", program=BIN / "rasa")
    assert result.returncode == 0, result.stderr
    assert len(list(tmp_path.glob("models/*.tar.gz"))) == 1


def test_a_missing_python_gets_a_message_that_says_how_to_get_it(tmp_path):
    variables = {"DMDESK_CACHE": str(tmp_path), "DMDESK_RASA_PYTHON": f"{sys.executable}-absent"}
    result = run(tmp_path / "home", "--version", program=BIN / "rasa", **variables)
    assert result.returncode == 1
    assert "pyenv install 3.10" in result.stderr


def test_the_action_server_refuses_a_caller_without_the_token():
    with serve_actions(acting(LookUp(knowledge=None))) as endpoint:
        assert endpoint["url"].startswith("http://127.0.0.1:")
        assert httpx.post(endpoint["url"], json={}, trust_env=False).status_code == 403
