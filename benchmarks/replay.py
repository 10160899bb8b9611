"""`python -m benchmarks.replay BRAND...`: each brand's replay, with every disagreement."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.speed.programs import dmdesk

SHOWN = ("asked", "on_topic", "answered", "agreed", "disagreed", "not_comparable", "disagreements")


def main(brands: list[Path]) -> None:
    for brand in brands:
        now = json.loads((brand / "brand.json").read_text("utf-8"))["now"]
        with TemporaryDirectory() as home:
            dmdesk(Path(home), now, "import", brand / "history.csv", "--no-facts")
            report = json.loads(dmdesk(Path(home), now, "replay", "--json").output)
        print(
            json.dumps({"brand": brand.name} | {name: report[name] for name in SHOWN}), flush=True
        )


if __name__ == "__main__":
    typer.run(main)
