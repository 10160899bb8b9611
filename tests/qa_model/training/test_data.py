import json
import threading
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from qa_model.records import DataError
from qa_model.squad import read_squad
from qa_model.training.data import load_data, mixed_in
from qa_model.training.recipe import Recipe, Source, load_recipe
from qa_model.training.sources import download, load_source

ROWS = [(f"how much is stool {n}?", f"Stool {n} is £{n}0.", [f"£{n}0"]) for n in range(1, 21)]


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
    recipe = Recipe(train=[Source(name="generated", count=90)])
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
    assert len(load_source(Source(name="squad-dev"), seed=0, squad=tmp_path)) == len(ROWS)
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
    examples = load_source(Source(name="raw-questions", count=30), seed=0)
    for canonical, raw in zip(examples[:30], examples[30:], strict=True):
        assert (canonical.source, raw.source) == ("canonical", "raw")
        assert raw.answers == canonical.answers != ()
        assert canonical.context == f"Customer: {raw.question} Brand: {raw.context}"
