"""`python -m benchmarks.posts BRAND...`: questions that point at a brand's posts."""

import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.run import Results, run_dmdesk
from benchmarks.score import read_lines, score
from bot.cli.display import turn_fields
from bot.dialogue.understanding.pointing import pointed_at
from bot.home.database import open_store
from bot.home.settings import load_settings
from bot.sidecar.assistant import open_assistant
from knowledge.history.posts import Published, save_posts


def answer_cases(brand: Path) -> Results:
    """The posts are saved as `serve` saves them, and each conversation begins at its own."""
    about = json.loads((brand / "brand.json").read_text("utf-8"))
    (account,), results = about["accounts"], []
    posts = [
        Published(
            f"media:{p['id']}", p["kind"], p["caption"], datetime.fromisoformat(p["posted_at"])
        )
        for p in read_lines(brand / "posts.jsonl")
    ]
    with TemporaryDirectory() as home:
        options = "--account", account, "--now", about["now"], "--no-facts"
        run_dmdesk(home, "import", brand / "prices.csv", *options)
        settings = load_settings(home=Path(home), now=about["now"])
        with closing(open_store(settings)) as store:
            save_posts(store, account, posts)
            with open_assistant(settings, store) as assistant:
                for case in read_lines(brand / "cases.jsonl"):
                    state = pointed_at({}, f"media:{case['post']}")
                    for text in case["messages"]:
                        turn = assistant.take_turn(account, text, state, settings.now())
                        state = turn.state
                    results.append({"id": case["id"], **turn_fields(turn)})
    return results


def main(brands: list[Path], show: bool = False) -> None:
    for brand in brands:
        print(json.dumps(score(brand, answer_cases(brand), show)), flush=True)


if __name__ == "__main__":
    typer.run(main)
