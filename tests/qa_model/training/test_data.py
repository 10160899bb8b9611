import json
import threading
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from corpus.library import CALIBRATION, EVALUATION, inboxes
from qa_model.examples import examples_of
from qa_model.reading import prompts
from qa_model.reading.records import DataError
from qa_model.reading.squad import read_squad
from qa_model.training.data import load_data, mixed_in
from qa_model.training.recipe import Recipe, Source, load_recipe
from qa_model.training.sources import Loader, download

pytestmark = pytest.mark.model

ROWS = [(f"how much is stool {n}?", f"Stool {n} is £{n}0.", [f"£{n}0"]) for n in range(1, 21)]
SMALL = {"inboxes": 1, "harder": False}


def recipe_of(**files):
    return Recipe(**{part: [Source(name=str(path))] for part, path in files.items()})


def test_bad_offsets_stop_the_run_and_name_the_question(squad_file):
    path = squad_file(ROWS)
    data = json.loads(path.read_text())
    data["data"][0]["paragraphs"][3]["qas"][0]["answers"][0]["answer_start"] += 1
    path.write_text(json.dumps(data))
    with pytest.raises(DataError, match=r"1 answers .* question q3"):
        load_data(recipe_of(train=path))


def test_a_little_overlap_is_left_out_of_evaluation_and_much_is_refused(squad_file):
    dev = squad_file(ROWS, "dev.json")
    data = load_data(recipe_of(train=squad_file(ROWS[:1]), evaluate=dev))
    assert [example.id for example in data.evaluate] == [f"q{n}" for n in range(1, 20)]
    with pytest.raises(DataError, match="5 of 20 questions"):
        load_data(recipe_of(train=squad_file(ROWS[:5]), evaluate=dev))


def test_another_question_on_a_training_paragraph_is_overlap(squad_file):
    paragraph = "Stools have three legs. " * 20
    train, dev = (
        squad_file([("a?", paragraph, [])]),
        squad_file([("b?", paragraph, [])], "dev.json"),
    )
    with pytest.raises(DataError, match="share a paragraph"):
        load_data(recipe_of(train=train, evaluate=dev))


@pytest.mark.parametrize(("share", "count"), [(0.1, 10), (0.5, 90)])
def test_a_file_is_sampled_or_repeated_to_its_share(squad_file, share, count):
    recipe = Recipe(train=[Source(name="generated", count=90, **SMALL)])
    data = load_data(mixed_in(recipe, {str(squad_file(ROWS)): share}))
    sources = Counter(Path(example.source).name for example in data.train)
    assert sources == {"generated": 90, "data.json": count}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Invalid JSON"),
        (b"\xff\xfe\x00", "UTF-8"),
        (b"[]", "not in SQuAD 2.0 format"),
        (b'{"data": [{"paragraphs": [{"qas": []}]}]}', r"data\.0\.paragraphs\.0\.context"),
        (b'{"data": [{"paragraphs": []}]}', "no questions"),
    ],
)
def test_a_malformed_file_gets_its_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(DataError, match=cause):
        read_squad(tmp_path / "bad.json")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("batch_size = ", "not TOML"),
        ("bath_size = 2", "bath_size"),
        ("reader.head.heads = 5", "divide"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(tmp_path, content, cause):
    (tmp_path / "mine.toml").write_text(content)
    with pytest.raises(DataError, match=cause):
        load_recipe(str(tmp_path / "mine.toml"))


def test_squad_comes_from_the_given_folder_or_is_downloaded_once(squad_file, tmp_path):
    served = squad_file(ROWS, "dev-v2.0.json")
    assert len(Loader(squad=tmp_path).load(Source(name="squad-dev"))) == len(ROWS)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        fetch = partial(
            download, folder=tmp_path / "cache", url=f"http://127.0.0.1:{server.server_port}"
        )
        assert fetch(served.name).read_bytes() == served.read_bytes()
        served.unlink()
        assert fetch(served.name).exists()
        with pytest.raises(DataError, match="--squad"):
            fetch("train-v2.0.json")
        server.shutdown()


def test_raw_questions_pair_with_canonical_ones_on_the_same_answers():
    examples = Loader().load(Source(name="raw-questions", count=30))
    for canonical, raw in zip(examples[:30], examples[30:], strict=True):
        assert (canonical.source, raw.source) == ("canonical", "raw")
        assert raw.answers == canonical.answers != ()
        assert canonical.context.endswith(prompts.lay_out([raw.question, raw.context])[0])


def test_calibration_and_evaluation_read_their_own_inboxes():
    held_back = [Source(name="held-back")]
    data = load_data(Recipe(calibrate=held_back, evaluate=held_back))
    for examples, names in ((data.calibrate, CALIBRATION), (data.evaluate, EVALUATION)):
        own = {each.context for each in examples_of(inboxes(names))}
        assert {each.context for each in examples} <= own
        assert len(examples) > 0.9 * len(own)


def test_a_source_takes_the_first_inboxes_and_its_own_seed():
    one, two = (Source(name="generated", inboxes=n, harder=False) for n in (1, 2))
    assert len(Loader().load(one)) < len(Loader().load(two))
    seeded = Loader().load(Source(name="generated", seed=4, **SMALL))
    assert seeded == Loader(seed=4).load(one) != Loader().load(one)


@pytest.mark.parametrize("architecture", ["bertnet", "plain", "bidaf"])
def test_only_bertnet_is_given_questions_that_take_marks(architecture):
    train, evaluate = Source(name="generated", **SMALL), Source(name="held-back", count=50)
    reader = {"architecture": architecture}
    data = load_data(Recipe(reader=reader, train=[train], evaluate=[evaluate]))
    for examples in (data.train, data.evaluate):
        assert any(each.scopes for each in examples) == (architecture == "bertnet")


def test_two_files_that_share_an_id_are_not_evaluated_together(squad_file):
    files = squad_file(ROWS[:1]), squad_file(ROWS[1:], "other.json")
    with pytest.raises(DataError, match="both have a question q0"):
        Loader().load_all([Source(name=str(path)) for path in files])
