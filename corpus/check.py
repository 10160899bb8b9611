"""Check labelled inboxes, and count their labels: python check.py FILE..."""

import re
import sys
from collections import Counter
from pathlib import Path

SPAN = re.compile(r"\[([^\[\]{}|]+)\|([^\[\]{}|]+)\]|\{([^\[\]{}|]+)\|([^\[\]{}|]+)\}")
LINE = re.compile(r"(B|C\(([a-z_,]+)\)): (.+)")
TOPICS = set("price ship_cost free_over ship_time ships_to stockist stock sale change other".split())
FLAGS = set("offer old future personal fix vague yes no from if only gone".split())
LABELS = set("""price ship_to ship_cost ship_time free_over stockist stock policy product_info recommend deal order refund
    complaint safety legal human spam other_language greet thanks inform chat""".split())


def parse_statement(tag):
    """'ship_cost L:New York offer' -> ('ship_cost', 'L:New York', ['offer'])."""
    topic, *rest = tag.split()
    flags = []
    while rest and rest[-1] in FLAGS:
        flags.append(rest.pop())
    return topic, " ".join(rest), flags


def faults(line, products, seen, counts):
    match = LINE.fullmatch(line)
    if not match:
        yield "not a message"
        return
    labels = match[2].split(",") if match[2] else []
    counts.update(["messages", *(f"C:{label}" for label in labels)])
    yield from (f"unknown label {label}" for label in labels if label not in LABELS)
    if re.search(r"[\[\]{}|]", SPAN.sub("", match[3])):
        yield "broken markup"
    spans = SPAN.findall(match[3])
    for name in (name.lstrip("~") for span in spans if span[1] for name in span[1].split(",")):
        seen.update([name, name.split(".")[0]])
        if name not in products and name not in ("T", "K") and name[:2] not in ("L:", "S:", "R:"):
            yield f"unknown id {name}"
    for topic, target, flags in (parse_statement(span[3]) for span in spans if span[3]):
        counts.update([topic, *flags])
        if labels or topic not in TOPICS or not target:
            yield "a statement needs a brand message, a topic and a target"
        if (topic in ("ships_to", "stockist", "stock")) != bool({"yes", "no"} & set(flags)):
            yield "yes or no is missing or misplaced"
        if "if" in flags and "K" not in seen:
            yield "if needs a K in this or an earlier message"
        yield from (f"{part} has no mention yet" for part in re.split("[+,]", target) if part != "-" and part not in seen)


def check(path):
    products, seen, counts, found = set(), set(), Counter(), 0
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if line.startswith("@"):
            name = line[1:].split()[0]
            products |= {name, *(f"{name}.{variant}" for variant in re.findall(r"\| *(\w+):", line))}
        elif line == "---":
            seen = set()
            counts["threads"] += 1
        elif line and not line.startswith("#"):
            for fault in faults(line, products, seen, counts):
                found += 1
                print(f"{path.name}:{number}: {fault}")
    print(path.name, dict(counts.most_common()))
    return found


if __name__ == "__main__":
    sys.exit(bool(sum(check(Path(name)) for name in sys.argv[1:])))
