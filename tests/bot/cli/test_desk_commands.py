import json

import pytest

from tests.commands import run


@pytest.mark.model
def test_a_new_home_is_set_up_paused_saved_and_restored(tmp_path):
    home = tmp_path / "home"
    assert "no database" in run(home, "pause").stderr
    assert run(home, "init", "--messenger", "1001").returncode == 0
    secrets = home / "dmdesk.env"
    assert secrets.stat().st_mode & 0o077 == 0
    filled = secrets.read_text().replace("APP_SECRET=", "APP_SECRET=s3$cret")
    secrets.write_text(filled)
    assert "Kept" in run(home, "init", "--instagram", "2").stdout
    missing = run(home, "serve").stderr
    assert (
        missing
        == "Error: Set MESSENGER_ACCESS_TOKEN to the access token of the account my_brand.\n"
    )
    assert "paused by" in run(home, "pause").stdout
    assert "Not paused" in run(home, "resume").stdout
    assert run(tmp_path / "new", "restore", run(home, "backup").stdout.strip()).returncode == 0
    assert json.loads(run(tmp_path / "new", "status", "--json").stdout)["paused_by"] == "A restore"
