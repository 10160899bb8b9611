import pytest

from benchmarks.reader_speed import measure_drift, measure_speed, table
from qa_model.gpu_check.seeded import save_seeded_reader
from qa_model.stored.config import ReaderConfig

pytestmark = pytest.mark.model


def test_the_benchmark_times_windows_of_the_stated_lengths(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("DMDESK_CACHE", str(tmp_path / "cache"))
    config = ReaderConfig(checkpoint=tiny, head={"width": 16}, marks=("first", "value"))
    save_seeded_reader(config, tmp_path)
    speed = measure_speed(tmp_path, rounds=1)
    assert [timing.tokens for timing in speed.timings] == [64, 384]
    assert table(speed).row_count == 2
    drift = measure_drift(8, tmp_path)
    assert 0 < drift.mean < drift.largest < 0.2
    assert drift.other_marks < 0.5
