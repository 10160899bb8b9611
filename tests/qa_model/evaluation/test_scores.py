from dataclasses import replace
from random import Random

import numpy as np
import pytest
from scipy.special import expit

from qa_model.evaluation.confidence import (
    calibration_error,
    fit_mark_slope,
    fit_scale,
    reliability,
    risk_coverage,
)
from qa_model.evaluation.groups import answer_length, question_type
from qa_model.evaluation.intervals import intervals
from qa_model.evaluation.report import build_report
from qa_model.evaluation.scores import judge, judge_readings, scores
from qa_model.reading.marks import Mark, Marks, Scope
from qa_model.reading.records import Example, Reading, Stance


def example(*answers, question="?", context="", **fields):
    return Example(question, context, None, accepted=answers, **fields)


def reading(text, probability, stance=Stance.NEITHER):
    return Reading(text, 0, len(text), probability, 1.0, stance)


@pytest.mark.parametrize(
    ("answers", "predicted", "exact", "f1"),
    [
        (["The Heron stool"], "heron  stool!", 1, 1),
        (["oak stool", "stool"], "a stool", 1, 1),
        (["three to five days"], "five days, tracked", 0, 4 / 7),
        (["very very tall"], "very tall", 0, 0.8),
        (["oak"], "", 0, 0),
        ([], "oak", 0, 0),
        ([], "", 1, 1),
        (["the", "oak"], "", 0, 0),
    ],
)
def test_an_answer_is_judged_as_squad_defines(answers, predicted, exact, f1):
    outcome = judge(example(*answers), predicted)
    assert (outcome.exact, outcome.f1) == (exact, pytest.approx(f1))


def test_scores_carry_the_official_names():
    outcomes = [judge(example("oak stool"), "oak"), judge(example(), ""), judge(example(), "x")]
    assert scores(outcomes) == pytest.approx(
        {"exact": 100 / 3, "f1": 500 / 9, "total": 3}
        | {"HasAns_exact": 0, "HasAns_f1": 200 / 3, "HasAns_total": 1}
        | {"NoAns_exact": 50, "NoAns_f1": 50, "NoAns_total": 2}
    )


def test_a_stance_is_right_only_when_the_question_is_answered():
    readings = [reading("we do", 0.9, Stance.YES), reading("we do", 0.1, Stance.YES)]
    outcomes = judge_readings([example("we do", stance=Stance.YES)] * 2, readings, lambda _: 0.5)
    assert scores(outcomes)["stance"] == 50


def test_questions_are_grouped_as_in_the_paper():
    lengths = [answer_length(example("w " * n)) for n in (1, 5, 6, 20, 21, 90)]
    assert lengths == ["1-5", "1-5", "6-10", "16-20", "over 20", "over 20"]
    questions = ("In which year?", "Sold to whom?", "Name the show.")
    assert [question_type(example(question=q)) for q in questions] == ["which", "who", "other"]


def test_a_source_that_fails_shows_beside_a_good_mixed_score():
    good = [judge(example("oak", source="wiki"), "oak")] * 19
    report = build_report([*good, judge(example("£5", source="dms", id="d1"), "")])
    assert (report["f1"], report["by_source"]["dms"]["f1"]) == (95, 0)
    assert [error["id"] for error in report["worst"]] == ["d1"]


def test_an_interval_is_about_the_binomial_one_and_wider_where_contexts_repeat():
    def width(contexts):
        outcomes = [judge(example(context=str(n % contexts)), "x" * (n % 2)) for n in range(400)]
        found = intervals(outcomes)["exact"]
        return found["high"] - found["low"]

    assert width(400) == pytest.approx(2 * 1.96 * 2.5, rel=0.1)
    assert width(16) > 3 * width(400)


def test_a_comparison_is_paired():
    examples = [example("oak", context=str(n)) for n in range(200)]
    before = [judge(each, "oak" if n < 100 else "") for n, each in enumerate(examples)]
    after = [judge(each, "oak" if n < 110 else "") for n, each in enumerate(examples)]
    gain = intervals(after, before)["f1"]
    assert 0 < gain["low"] < gain["value"] == 5 < gain["high"]


def test_risk_and_coverage_follow_the_threshold_down():
    examples = [example("oak"), example(), example("ash"), example()]
    readings = [reading("oak", 0.9), reading("x", 0.6), reading("ash", 0.6), reading("x", 0.1)]
    cuts = [(c.threshold, c.coverage, c.risk, c.f1) for c in risk_coverage(examples, readings)]
    assert cuts == [(0.9, 0.25, 0, 0.75), (0.6, 0.75, 1 / 3, 0.75), (0.1, 1, 0.5, 0.5)]


def test_scaling_repairs_an_overconfident_reader():
    rng = Random(0)
    logits = [rng.gauss(0, 2) for _ in range(4000)]
    examples = [example("oak") if rng.random() < expit(x) else example() for x in logits]
    loud = [reading("oak", expit(3 * x + 3)) for x in logits]
    assert fit_scale(examples, loud) == pytest.approx((1 / 3, -1), abs=0.1)
    true = [reading("oak", expit(x)) for x in logits]
    errors = [calibration_error(reliability(examples, each)) for each in (true, loud)]
    assert errors[0] < 0.03 < 0.1 < errors[1]


def with_marks(**chances):
    marks = Marks(tuple(chances), np.array([(0, 2)]), np.array([[*chances.values()]]))
    return replace(reading("", 0), marks=marks)


def marked(*names):
    scope = Scope(("price", "offer", "old"), 0, 2)
    return example(context="£5").marked([Mark(name, 0, 2) for name in names], [scope])


def test_marks_are_scored_as_a_set_and_only_where_they_are_labelled():
    readings = [with_marks(price=0.9, offer=0.9, old=0.1, product=0.9)] * 3
    examples = [marked("price", "offer"), marked("price"), marked()]
    outcomes = judge_readings(examples, readings, lambda _: 0.5)
    assert [each.f1 for each in outcomes] == pytest.approx([1, 2 / 3, 0])
    assert "calibration" not in build_report(outcomes)


def test_one_temperature_repairs_overconfident_marks():
    rng = Random(0)
    logits = [rng.gauss(0, 2) for _ in range(2000)]
    examples = [marked("price") if rng.random() < expit(x) else marked() for x in logits]
    loud = [with_marks(price=expit(2 * x)) for x in logits]
    assert fit_mark_slope(examples, loud) == pytest.approx(0.5, abs=0.06)
