import json
import re
import sys

import pytest

from corpus.check import check, main
from corpus.library import FOLDER, files
from tests.commands import ROOT

HEAD = "# Fernwood | GB | GBP | terse\n@P1 Stool | a: low\n---\nC(price): [low|P1.a] one?\n"


@pytest.fixture
def inbox(tmp_path):
    def write(lines):
        (tmp_path / "inbox.txt").write_text(f"{HEAD}{lines}\n", "utf-8")
        return tmp_path / "inbox.txt"

    return write


def test_a_sound_inbox_has_its_labels_counted(inbox):
    faults, counts = check(inbox("B: {£5|price P1 if} [plus VAT|K]"))
    assert faults == []
    assert counts == {"threads": 1, "messages": 2, "C:price": 1, "price": 1, "if": 1}


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ("hello", "5: not a message"),
        ("C(prize): hi", "5: unknown label prize"),
        ("B: {£5|price P1", "5: broken markup"),
        ("B: [bench|P2]", "5: unknown id P2"),
        ("B: [tall|P1.b]", "5: unknown id P1.b"),
        ("C(price): {£5|price P1}?", "5: only the brand makes statements"),
        ("B: {£5|cost P1}", "5: a statement needs a topic and a target"),
        ("B: {£5|price}", "5: a statement needs a topic and a target"),
        ("B: {we do|stock P1}", "5: yes or no is missing or misplaced"),
        ("B: {£5|price P1 yes}", "5: yes or no is missing or misplaced"),
        ("B: {£5|price P1 if}", "5: if needs a K in this or an earlier message"),
        ("---\nB: {£5|price P1}", "6: P1 has no mention yet"),
    ],
)
def test_each_fault_is_named_with_its_line(inbox, lines, fault):
    assert check(inbox(lines))[0][0] == f"inbox.txt:{fault}"


@pytest.mark.parametrize(("lines", "status"), [("B: hi", 0), ("hi", 1)])
def test_the_command_fails_on_a_fault(inbox, monkeypatch, lines, status):
    monkeypatch.setattr(sys, "argv", ["check", str(inbox(lines))])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert stopped.value.code == status


def test_every_shipped_file_passes():
    assert {path.parent.name for path in files()} >= {"everyday", "terse", "remarks"}
    assert [fault for path in files() for fault in check(path)[0]] == []


def test_no_benchmark_brand_is_named_in_the_corpus():
    def squeezed(text):
        return re.sub(r"[\W_]+", "", text.lower().replace("&", "and"))

    paths = list(ROOT.glob("benchmarks/brands/*/*/brand.json"))
    names = {squeezed(json.loads(path.read_text("utf-8"))["name"]) for path in paths}
    names |= {path.parent.name for path in paths}
    assert names
    for path in (*FOLDER.rglob("*.txt"), *FOLDER.glob("*.*")):
        text = squeezed(path.name + path.read_text("utf-8"))
        assert [name for name in names if name in text] == [], path
