"""The commands as a user runs them. A price list needs no reading."""

import json

import pytest

from tests.commands import run

pytestmark = pytest.mark.model


def as_json(home, *arguments):
    return json.loads(run(home, *arguments, "--json").stdout)


def test_a_list_is_tried_imported_and_undone(tmp_path):
    home, first, second = tmp_path / "home", tmp_path / "a.csv", tmp_path / "b.csv"
    first.write_text("product,price\nHeron Stool,£45\nWren Shelf,£60\n", "utf-8")
    second.write_text("product,price\nHeron Stool,£52\nDune Throw,£89\n", "utf-8")
    assert as_json(home, "import", first, "--account", "fern", "--dry-run")["added"] == 2
    assert not home.exists()
    run(home, "import", first, "--account", "fern")
    before = as_json(home, "facts")

    changes = as_json(home, "import", second, "--dry-run")["changes"]
    assert [(each["subject"], each["before"], each["after"]) for each in changes] == [
        ("Dune Throw", None, "£89"),
        ("Heron Stool", "£45", "£52"),
    ]
    assert as_json(home, "facts") == before

    run(home, "import", second)
    imports = as_json(home, "imports")
    assert [(each["file"], each["added"]) for each in imports] == [("a.csv", 2), ("b.csv", 2)]
    assert "b.csv" in run(home, "imports", "undo", imports[1]["id"]).stdout
    assert as_json(home, "facts") == before

    added = run(home, "facts", "add", "price", "wren", "65", "--from", "2025-07-01").stdout
    assert "Wren Shelf: £65 from Tue 01 Jul 2025 00:00 BST" in added
    run(home, "facts", "sale", "20%", "--until", "Monday")
    facts = [(each["value"], each["coming"]) for each in as_json(home, "facts")]
    assert facts == [("£36", None), ("£48", "£65")]


def test_a_file_that_is_no_list_and_no_history_changes_nothing(tmp_path):
    (path := tmp_path / "orders.csv").write_text(
        "Order,Product,Quantity,Price\n1,Cup,3,£54", "utf-8"
    )
    assert run(tmp_path / "home", "import", path, "--account", "fern").returncode == 1
    assert as_json(tmp_path / "home", "imports") == as_json(tmp_path / "home", "facts") == []


def test_sync_says_how_to_add_a_shop(tmp_path):
    result = run(tmp_path / "home", "sync")
    assert (result.returncode, "[shop.my_brand]" in result.stderr) == (1, True)
