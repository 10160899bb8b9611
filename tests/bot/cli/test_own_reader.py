import pytest

from qa_model.networks import weights
from qa_model.reading.squad import read_squad
from qa_model.training.checks import check_offsets
from qa_model.training.data import mixed_in
from qa_model.training.recipe import Source, load_recipe
from qa_model.training.run import run_recipe
from tests.commands import run
from tests.history import FERNWOOD, write_csv

pytestmark = pytest.mark.model

PERSONAL = [
    (5, "my name is Odalys, do you deliver at weekends? odalys@example.com", "Of course, any day."),
    (4, "where is order #88123?", "So sorry, we've refunded £52."),
    (3, "the varnish gave my son a rash, is that normal?", "Please stop using it."),
]


def test_a_brand_exports_triplets_tunes_a_reader_and_selects_it(tmp_path):
    home = tmp_path / "home"
    run(home, "import", write_csv(tmp_path / "dms.csv", FERNWOOD + PERSONAL))
    assert run(home, "export-qca", "--dev-share", "0").returncode == 0
    path = tmp_path / "qca" / "train.json"
    examples = read_squad(path)
    check_offsets(examples)
    found = {(each.question, each.answers, each.source) for each in examples}
    assert ("price of the heron stool?", ("£52",), "qca/train.json: reading") in found
    assert any(
        answers == ("Of course",) and source == "qca/train.json: rule"
        for _, answers, source in found
    )
    for private in ("odalys", "88123", "refunded", "rash", "t20-"):
        assert private not in path.read_text().lower()

    small = {"train": (Source(name="generated", count=24),), "calibrate": (), "evaluate": ()}
    recipe = mixed_in(load_recipe("brand").model_copy(update=small), {str(path): 0.25})
    run_recipe(recipe, home / "own")
    (home / "dmdesk.toml").write_text('reader = "own"')
    assert weights.digest(home / "own") != weights.digest(weights.SHIPPED)
    assert f"BertNet {weights.digest(home / 'own')}" in run(home, "doctor").stdout


def test_an_empty_home_and_a_missing_reader_get_messages(tmp_path):
    home = tmp_path / "home"
    assert "dmdesk import" in run(home, "export-qca").stderr
    run(home, "import", write_csv(tmp_path / "dms.csv"))
    (home / "dmdesk.toml").write_text('reader = "gone"')
    assert "gone does not hold a reader" in run(home, "export-qca").stderr
