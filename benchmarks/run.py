"""Import each brand into a new home, answer its cases with the `dmdesk` command, and score them."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

DMDESK = Path(sys.executable).with_name("dmdesk")
SCORER = Path(__file__).with_name("score.py")


def run_brand(brand: Path, *, show: bool = False, reader: Path | None = None) -> str:
    """The scorer's output, whose last line is the figures as JSON."""
    now = json.loads((brand / "brand.json").read_text("utf-8"))["now"]
    with TemporaryDirectory() as home:
        dmdesk: list[str | Path] = [DMDESK, "--home", home]
        results = Path(home) / "results.jsonl"
        if reader:
            (Path(home) / "dmdesk.toml").write_text(f"reader = {json.dumps(str(reader.resolve()))}")
        _output([*dmdesk, "import", brand / "history.csv"])
        results.write_text(
            _output([*dmdesk, "ask", "--batch", brand / "cases.jsonl", "--now", now])
        )
        return _output([sys.executable, SCORER, brand, results, *(["--show"] if show else [])])


def _output(command: list[str | Path]) -> str:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("brands", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="list the cases that fall short")
    parser.add_argument("--reader", type=Path, help="a trained reader's folder")
    options = parser.parse_args()
    for folder in options.brands:
        print(run_brand(folder, show=options.show, reader=options.reader), end="", flush=True)
