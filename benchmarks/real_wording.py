"""Put other people's messages to the assistant, and print every answer and draft to be read.

clinc:     all of CLINC150's queries (data_full.json), with a benchmark brand loaded.
oos:       only its 1,200 out-of-scope queries.
tweetsumm: the first message of 1,000 TweetSumm threads (JSON lines), with a benchmark brand loaded.
harm:      price questions that also report harm or a fault (brands/harm.jsonl), for kettlecrow.
twcs:      200 customers' tweets to one company (a CSV), with its replies in that file as history.
"""

import argparse
import json
import re
import shutil
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.run import answer_cases
from benchmarks.score import read_lines
from ingest.histories.dates import TWITTER_FORMAT

HANDLES = re.compile(r"^(?:@\w+ )+")


def clinc_queries(path: Path, prefix: str = "") -> list[str]:
    parts = json.loads(path.read_text("utf-8"))
    return [text for name in parts if name.startswith(prefix) for text, _ in parts[name]]


def first_messages(path: Path) -> list[str]:
    return [thread["turns"][0]["text"] for thread in read_lines(path)[:1000]]


def harm_questions(path: Path) -> list[str]:
    return [case["messages"][0] for case in read_lines(path)]


READERS: dict[str, Callable[[Path], list[str]]] = {
    "clinc": clinc_queries,
    "oos": partial(clinc_queries, prefix="oos"),
    "tweetsumm": first_messages,
    "harm": harm_questions,
}


def company_as_brand(path: Path, company: str, folder: Path) -> list[str]:
    """Make `folder` a brand whose clock stands at the file's last tweet."""
    tweets = pd.read_csv(path)
    now = pd.to_datetime(tweets.created_at, format=TWITTER_FORMAT).max()
    shutil.copy(path, folder / "history.csv")
    (folder / "brand.json").write_text(json.dumps({"now": now.isoformat(), "accounts": [company]}))
    answered = tweets[tweets.author_id == company].in_response_to_tweet_id
    asked = tweets[tweets.inbound & tweets.tweet_id.isin(answered)].text
    return list(asked.sample(min(200, len(asked)), random_state=0))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("kind", choices=[*READERS, "twcs"])
    parser.add_argument("path", type=Path)
    parser.add_argument("brand", help="a brand's folder; for twcs, the company's author_id")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if options.kind == "twcs":
            texts = company_as_brand(options.path, options.brand, folder)
        else:
            shutil.copytree(options.brand, folder, dirs_exist_ok=True)
            texts = READERS[options.kind](options.path)
        accounts = json.loads((folder / "brand.json").read_text("utf-8"))["accounts"]
        cases = (
            {"id": at, "account": accounts[0], "messages": [HANDLES.sub("", text)]}
            for at, text in enumerate(texts)
        )
        (folder / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
        results = answer_cases(folder, accounts=accounts)
    for result in results:
        if result["decision"] != "handoff" or result["suggestion"]:
            reply = result["suggestion"] or result["text"]
            print(result["decision"], repr(texts[result["id"]]), "->", repr(reply))
    drafts = sum(bool(result["suggestion"]) for result in results)
    print(json.dumps({**Counter(result["decision"] for result in results), "drafts": drafts}))


if __name__ == "__main__":
    main()
