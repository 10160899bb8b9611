import os
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

import pytest

from qa_model import prompts
from qa_model.generate import generate, scene, wording
from qa_model.records import Stance

UNTRAINED = {"reply_mark", "usual_price", "which_shop"}
PROMPTS = {name.lower() for name in vars(prompts) if name.isupper()} - UNTRAINED


@pytest.fixture(scope="module", params=["", "held_back", "harder", "held_back harder"])
def examples(request):
    return generate(3000, seed=1, **dict.fromkeys(request.param.split(), True))


def prompt_of(example):
    return example.kind.partition("/")[0]


def test_spans_are_whole_words_without_article_or_punctuation(examples):
    for example in examples:
        if example.answer:
            start, end = example.answer
            assert 0 <= start < end <= len(example.context), example
            span = example.context[start:end]
            assert span == span.strip(" ,.!?"), example
            assert not re.match(r"the (?!netherlands)", span, re.I), example
            assert not example.context[start - 1 : start].isalnum(), example
            assert not example.context[end : end + 1].isalnum(), example


def test_only_names_are_taken_from_the_customer(examples):
    for example in examples:
        if example.answer and not example.kind.startswith(("asked_", "priced_")):
            assert example.answer[0] > example.context.index(" Brand: "), example


def test_prices_hold_a_figure(examples):
    for example in examples:
        if example.answer and prompt_of(example) in {"first_price", "next_price", "price"}:
            assert re.search(r"\d", example.context[slice(*example.answer)]), example


def test_each_prompt_has_answers_and_no_answers(examples):
    seen = defaultdict(set)
    for example in examples:
        seen[prompt_of(example)].add(example.answer is None)
    assert seen == {prompt: {True, False} for prompt in PROMPTS}
    assert 0.3 < sum(example.answer is None for example in examples) / len(examples) < 0.4


def test_only_answered_yes_or_no_questions_have_a_stance(examples):
    for example in examples:
        expected = bool(example.answer) and prompt_of(example) in {"offer", "ships_to", "stockist"}
        assert (example.stance != Stance.NEITHER) == expected, example


@pytest.mark.parametrize("held_back", [False, True])
def test_every_scene_fills_without_leaving_pattern_syntax(held_back):
    rng = Random(0)
    families = {name for entry in wording.read("mix").values() for name in entry["scenes"]}
    for family in sorted(families):
        for _ in range(100):
            context = scene.build(family, wording.load(held_back, harder=True), rng).context
            without_marks = re.sub(r"\[\w{3,6}\]", "", context)
            assert not re.search(r"[{}\[\]<>|«»]", without_marks), context


def test_held_back_trades_and_patterns_are_unseen_in_training():
    training, held = wording.load(False, harder=True), wording.load(True, harder=True)
    assert held.trades
    assert not set(held.trades) & set(training.trades)
    for family, patterns in held.patterns.items():
        assert patterns and training.patterns[family], family
        assert not set(patterns) & set(training.patterns[family]), family


def test_the_seed_decides_the_examples_in_any_process():
    code = "from qa_model.generate import generate; print(ascii(generate(300, seed=7)))"
    output = subprocess.check_output(
        [sys.executable, "-c", code],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": "123"},
        text=True,
    )
    assert output.strip() == ascii(generate(300, seed=7))
    assert generate(300, seed=8) != generate(300, seed=7)
