"""Finding spans with ONNX Runtime.

Each window is read alone and at its own length, so nothing is spent on padding, and its int8
scales, and so its reading, owe nothing to another window. Two are read at a time, each on half of
the cores, which wastes less than sharing all of them out within one short window.
"""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

# The published builds report to Microsoft unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

from qa_model.backends.built import INPUTS, MODEL_FILE
from qa_model.reading.spans import MAX_ANSWER_TOKENS, Span
from qa_model.reading.windows import Window

MAX_THREADS = 8  # one window is little work to share, and a container sees all its host's cores
AT_A_TIME = 2


class OnnxEngine:
    def __init__(self, built: Path) -> None:
        self._at_a_time = min(AT_A_TIME, thread_count())
        threads = thread_count() // self._at_a_time
        onnxruntime.disable_telemetry_events()  # Windows has a second channel
        self._session = onnxruntime.InferenceSession(
            built / MODEL_FILE, _options(threads), ["CPUExecutionProvider"]
        )

    def find_spans(self, windows: Sequence[Window]) -> Iterator[Span]:
        """The caller can work on one while the next are read."""
        if len(windows) < 2:
            yield from map(self._find_span, windows)
            return
        with ThreadPoolExecutor(self._at_a_time) as pool:
            yield from pool.map(self._find_span, windows)

    def _find_span(self, window: Window) -> Span:
        question, context = window.question, window.context
        rows = (window.input_ids, window.token_type_ids, question, context)
        inputs = {name: np.array(row, np.int64) for name, row in zip(INPUTS, rows, strict=True)}
        start, end, no_answer, stance, *marks = self._session.run(None, inputs)
        ends = np.concatenate([_softmax(end), np.zeros(MAX_ANSWER_TOKENS - 1)])
        spans = _softmax(start)[:, None] * sliding_window_view(ends, MAX_ANSWER_TOKENS)
        first, extra = divmod(int(spans.argmax()), MAX_ANSWER_TOKENS)
        return Span(
            context[first],
            context[first + extra],
            float(spans[first, extra]),
            float(no_answer[0]),
            int(stance.argmax()),
            float(_softmax(stance).max()),
            marks[0].reshape(len(context), -1) if marks else None,
        )


def thread_count() -> int:
    """OMP_NUM_THREADS where it is set, and never more than the cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)  # only Linux has it
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return min(cores, int(asked) if asked.isdecimal() and int(asked) else MAX_THREADS)


def _options(threads: int) -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # it would keep a plan for every length ever read
    # Leave the cores to Rasa between readings.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return options


def _softmax(logits: np.ndarray) -> np.ndarray:
    raised = np.exp(logits.astype(np.float64) - logits.max())
    return raised / raised.sum()
