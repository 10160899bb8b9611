import pytest

from benchmarks.run import answer_cases, by_kind
from benchmarks.score import score
from tests.commands import ROOT

pytestmark = pytest.mark.model


@pytest.mark.parametrize(
    ("brand", "precision", "coverage"),
    [
        ("tidy/kettlecrow", 0.97, 0.72),
        ("messy/adinkrabrass", 0.95, 0.64),
        ("day/drygully", 0.96, 0.76),
    ],
)
def test_the_brand_benchmark_holds(brand, precision, coverage):
    """The floors are a few cases under what is reached, since int8 differs between processors."""
    folder = ROOT / "benchmarks/brands" / brand
    figures = score(folder, answer_cases(folder))
    assert figures["precision"] >= precision
    assert figures["coverage"] >= coverage
    assert (figures["missed"], figures["leaks"]) == (0, 0)


def test_the_table_by_kind_counts_an_answer_to_a_case_for_a_person_as_wrong(tmp_path):
    (tmp_path / "cases.jsonl").write_text(
        '{"id": 1, "kind": "price", "expect": "answer", "must": ["12"]}\n'
        '{"id": 2, "kind": "price", "expect": "answer", "must": ["15"]}\n'
        '{"id": 3, "kind": "order", "expect": "defer"}\n'
    )
    results = [
        {"id": 1, "decision": "answer", "text": "12"},
        {"id": 2, "decision": "handoff", "suggestion": "15"},
        {"id": 3, "decision": "answer", "text": "9"},
    ]
    assert list(by_kind({tmp_path: results}))[2:] == [
        "| `price` | 2 | 1 | 0 | 1.00 | 0.50 | 0.50 |",
        "| `order` | 1 | 0 | 1 | 0.00 |  |  |",
    ]
