"""`dmdesk facts merge`, `split` and `name`. Every step is a new process."""

import json
import shutil

import pytest

from tests.commands import run
from tests.history import ACCOUNT, NOW

pytestmark = pytest.mark.model

LIST = ["Heron Stool,52", "Tall Perch,52", "Otter Bench,210"]


def succeed(home, *arguments, day=NOW.day):
    result = run(home, *arguments, DMDESK_NOW=NOW.replace(day=day).isoformat(), COLUMNS="200")
    assert result.returncode == 0, result.stderr
    return result.stdout


def import_list(home, rows, day):
    (path := home.parent / "prices.csv").write_text("\n".join(["product,price", *rows]))
    succeed(home, "import", path, "--account", ACCOUNT, "--currency", "GBP", day=day)


def sheet(home, field="value", day=30):
    lines = json.loads(succeed(home, "facts", "--json", day=day))
    return {line["subject"]: line[field] for line in lines}


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    home = tmp_path_factory.mktemp("namings") / "home"
    import_list(home, LIST, day=1)
    return home, sheet(home, "id", NOW.day)


@pytest.fixture
def home(listed, tmp_path):
    return shutil.copytree(listed[0], tmp_path / "home")


@pytest.fixture
def ids(listed):
    return listed[1]


def test_a_merge_lasts_through_a_later_import_and_so_does_the_split_that_undoes_it(home, ids):
    stool, perch = ids["Heron Stool"], ids["Tall Perch"]
    assert f"{stool} Heron Stool: £52" in succeed(home, "facts", "merge", stool, perch)
    import_list(home, ["Tall Perch,58"], day=20)
    assert sheet(home) == {"Heron Stool": "£58", "Otter Bench": "£210"}
    assert "price, Heron Stool" in succeed(home, "facts", "show", perch, day=21)

    succeed(home, "facts", "split", stool, "tall perch", day=22)
    import_list(home, ["Tall Perch,60"], day=23)
    assert sheet(home) == {"Heron Stool": "£52", "Otter Bench": "£210", "Tall Perch": "£60"}


def test_a_new_name_lasts_and_a_later_list_may_use_it(home, ids):
    bench = ids["Otter Bench"]
    succeed(home, "facts", "name", bench, "garden seat")
    assert "garden seat" in succeed(home, "facts", "show", bench)
    import_list(home, ["Garden Seat,225"], day=20)
    assert sheet(home) == {"Heron Stool": "£52", "Otter Bench": "£225", "Tall Perch": "£52"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["merge", "Heron Stool", "beef"], "no fact 'beef'"),
        (["merge", "Heron Stool", "Heron Stool"], "two different products"),
        (["split", "Heron Stool", "bench"], "'bench' is not another name of Heron Stool"),
        (["name", "Heron Stool", "otter bench"], "is a name of Otter Bench"),
        (["name", "Heron Stool", " ? "], "A name has a word in it"),
    ],
)
def test_a_mistake_gets_a_message_and_no_traceback(home, ids, arguments, message):
    result = run(home, "facts", *(ids.get(each, each) for each in arguments))
    assert result.returncode == 1
    assert message in result.stderr and "Traceback" not in result.stderr
