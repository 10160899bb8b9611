"""Check labelled inboxes, and count their labels: python -m corpus.check [FILE...]"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from corpus.library import files
from corpus.markup import KINDS, LABELS, STANCE_TOPICS, TOPICS, Message, Statement, parse_message


def check(path: Path) -> tuple[list[str], Counter[str]]:
    """The file's faults, each with its line, and how often it uses each label."""
    products: set[str] = set()
    seen: set[str] = set()
    faults, counts = [], Counter[str]()
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if line.startswith("@"):
            name = line[1:].split()[0]
            products |= {name, *(f"{name}.{each}" for each in re.findall(r"\| *(\w+):", line))}
        elif line == "---":
            seen = set()
            counts["threads"] += 1
        elif message := parse_message(line):
            seen |= {part for m in message.mentions for i in m.ids for part in (i, i.split(".")[0])}
            faults += [f"{path.name}:{number}: {f}" for f in _faults(message, products, seen)]
            counts.update(["messages", *(f"C:{label}" for label in message.labels)])
            counts.update(name for each in message.statements for name in (each.topic, *each.flags))
        elif line and not line.startswith("#"):
            faults.append(f"{path.name}:{number}: not a message")
    return faults, counts


def _faults(message: Message, products: set[str], seen: set[str]) -> Iterator[str]:
    yield from (f"unknown label {label}" for label in message.labels if label not in LABELS)
    if re.search(r"[\[\]{}|]", message.text):
        yield "broken markup"
    for name in (name for mention in message.mentions for name in mention.ids):
        if name not in products and name.partition(":")[0] not in KINDS:
            yield f"unknown id {name}"
    if message.labels and message.statements:
        yield "only the brand makes statements"
    for statement in message.statements:
        yield from _statement_faults(statement, seen)


def _statement_faults(statement: Statement, seen: set[str]) -> Iterator[str]:
    if statement.topic not in TOPICS or "" in statement.targets:
        yield "a statement needs a topic and a target"
    if (statement.topic in STANCE_TOPICS) != bool({"yes", "no"} & set(statement.flags)):
        yield "yes or no is missing or misplaced"
    if "if" in statement.flags and "K" not in seen:
        yield "if needs a K in this or an earlier message"
    yield from (f"{each} has no mention yet" for each in statement.targets if each not in seen)


def main() -> None:
    failed = False
    for path in list(map(Path, sys.argv[1:])) or files():
        faults, counts = check(path)
        print(*faults, f"{path.name} {dict(counts.most_common())}", sep="\n")
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
