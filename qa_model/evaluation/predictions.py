"""Files of predictions in SQuAD's format: each question's id with its answer, or "" for none."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from qa_model.evaluation.scores import Outcome, judge
from qa_model.reading.records import DataError, Example
from qa_model.reading.squad import first_fault

PREDICTIONS_FILE = "predictions.json"


def judge_file(path: Path, examples: Sequence[Example]) -> list[Outcome]:
    """`path` is the file, or the folder of a run."""
    path = path / PREDICTIONS_FILE if path.is_dir() else path
    try:
        answers = TypeAdapter(dict[str, str]).validate_json(path.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError) as error:
        raise DataError(f"Cannot read {path} as UTF-8 text: {error}") from error
    except ValidationError as error:
        raise DataError(f"{path} does not map ids to answers: {first_fault(error)}") from error
    if absent := [example.id for example in examples if example.id not in answers]:
        raise DataError(
            f"{path} lacks {len(absent)} of {len(examples)} questions, the first {absent[0]}. "
            "Score it on the data that it was made from."
        )
    return [judge(example, answers[example.id]) for example in examples]


def write_predictions(outcomes: Sequence[Outcome], folder: Path) -> None:
    answers = {outcome.example.id: outcome.predicted for outcome in outcomes}
    (folder / PREDICTIONS_FILE).write_text(json.dumps(answers), encoding="utf-8")
