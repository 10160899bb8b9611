"""Import each brand into a new home, answer its cases with the `dmdesk` command, and score them."""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.score import judge, read_lines, score

DMDESK = Path(sys.executable).with_name("dmdesk")

Results = list[dict[str, Any]]


def answer_cases(brand: Path, reader: Path | None = None, accounts: Sequence[str] = ()) -> Results:
    """With no `accounts`, the import detects them."""
    now = json.loads((brand / "brand.json").read_text("utf-8"))["now"]
    with TemporaryDirectory() as home:
        if reader:
            (Path(home) / "dmdesk.toml").write_text(f"reader = {json.dumps(str(reader.resolve()))}")
        named = [f"--account={account}" for account in accounts]
        run_dmdesk(home, "import", brand / "history.csv", "--no-facts", *named)
        for file in filter(Path.exists, (brand / "products.csv", brand / "faq.csv")):
            run_dmdesk(home, "import", file, "--no-facts", "--now", now)
        lines = run_dmdesk(home, "ask", "--batch", brand / "cases.jsonl", "--now", now)
    return [json.loads(line) for line in lines.splitlines()]


def by_kind(results: dict[Path, Results]) -> Iterator[str]:
    """A Markdown table over all the brands. A kind with no answerable case has no coverage."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for brand, answered in results.items():
        by_id = {result["id"]: result for result in answered}
        for case in read_lines(brand / "cases.jsonl"):
            kinds[case["kind"]].update(["cases", case["expect"], judge(case, by_id[case["id"]])])
    yield "| Kind | Cases | Right | Wrong | Precision | Coverage | Drafts |"
    yield "|---|---|---|---|---|---|---|"
    for kind, count in sorted(kinds.items(), key=lambda each: (not each[1]["answer"], each[0])):
        right, wrong, answerable = count["right"], count["wrong"], count["answer"]
        shares = ((right, right + wrong), (right, answerable), (count["drafted"], answerable))
        figures = " | ".join(f"{part / whole:.2f}" if whole else "" for part, whole in shares)
        yield f"| `{kind}` | {count['cases']} | {right} | {wrong} | {figures} |"


def run_dmdesk(home: str, *arguments: str | Path) -> str:
    command = [DMDESK, "--home", home, *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("brands", type=Path, nargs="+")
    parser.add_argument("--show", action="store_true", help="list the cases that fall short")
    parser.add_argument("--kinds", action="store_true", help="add a table by kind of case")
    parser.add_argument("--reader", type=Path, help="a trained reader's folder")
    options = parser.parse_args()
    results = {}
    for brand in options.brands:
        results[brand] = answer_cases(brand, options.reader)
        print(json.dumps(score(brand, results[brand], options.show)), flush=True)
    if options.kinds:
        print(*by_kind(results), sep="\n")


if __name__ == "__main__":
    main()
