import json

import pytest

from benchmarks.run import run_brand
from tests.commands import ROOT


@pytest.mark.parametrize("brand", ["lumora", "kettlecrow"])
def test_the_brand_benchmark_holds(brand):
    figures = json.loads(run_brand(ROOT / "benchmarks" / brand))
    assert figures["precision"] >= 0.90
    assert figures["coverage"] >= 0.40
    assert (figures["missed"], figures["leaks"]) == (0, 0)
