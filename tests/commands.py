"""Running the installed commands as a user would."""

import os
import subprocess
import sys
from pathlib import Path

from tests.history import NOW

ROOT = Path(__file__).parents[1]
BIN = Path(sys.executable).parent


def environment(home, **variables):
    return os.environ | {"DMDESK_HOME": str(home), "DMDESK_NOW": NOW.isoformat()} | variables


def run(home, *arguments, program=BIN / "dmdesk", cwd=None, stdin="", **variables):
    return subprocess.run(
        [program, *map(str, arguments)],
        env=environment(home, **variables),
        cwd=cwd or home.parent,
        input=stdin,
        capture_output=True,
        text=True,
        check=False,
    )
