"""Importing and asking, with 40,000 messages and with ten times as many."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.speed.histories import History, write_history
from benchmarks.speed.programs import Measure, ask, dmdesk, haystack
from tests.history import NOW

SMALL, LARGE = 40_000, 400_000
QUESTIONS = 25


def scale(folder: Path) -> Iterator[Measure]:
    small, large = (_history(folder, size) for size in (SMALL, LARGE))
    first = dmdesk(_home(small), str(NOW), "import", small.path)
    answer = dmdesk(_home(small), str(NOW), "ask", small.questions.pop())
    name, peer = "Import of 40,000 and a first answer, against Haystack", haystack(small.path)
    yield Measure(name, "s", first.seconds + answer.seconds, peer, 1)
    second = dmdesk(_home(large), str(NOW), "import", large.path)
    yield Measure("Import of 400,000, against 40,000", "s", second.seconds, first.seconds, 12)
    yield Measure("Its peak memory", "MB", second.peak_megabytes, target=3000)
    for name in ("A first question with 400,000, against 40,000", "The same with readings cached"):
        (few, answered), (many, also_answered) = _ask(small), _ask(large)
        yield Measure(name, "ms", many, few, 1.5)
    yield Measure(
        "Of those questions, answered with 400,000 and 40,000", "%", also_answered, answered
    )


def sheet(folder: Path) -> Iterator[Measure]:
    history = _history(folder, SMALL)
    dmdesk(home := folder / "sheet", str(NOW), "import", history.path)
    for name in ("Filling the price sheet of 40,000 messages", "Listing it afterwards"):
        yield Measure(name, "s", dmdesk(home, str(NOW), "facts", "--json").seconds)


def replay(folder: Path) -> Iterator[Measure]:
    """Each from an empty cache, Rasa's start included."""
    times = []
    for size in (SMALL, SMALL // 10):
        dmdesk(
            home := folder / f"replay-{size}",
            str(NOW),
            "import",
            _history(folder, size).path,
            "--no-facts",
        )
        times.append(1000 * dmdesk(home, str(NOW), "replay", "--json").seconds / size)
    yield Measure(
        "Replay of 40,000, against 4,000, for each message", "ms", times[0], times[1], 1.5
    )


def _history(folder: Path, size: int) -> History:
    return write_history(folder / f"{size}.csv", size, questions=QUESTIONS + (size == SMALL))


def _home(history: History) -> Path:
    return history.path.with_suffix("")


def _ask(history: History) -> tuple[float, float]:
    """The median time, and the percentage that was answered."""
    cases = [{"id": number, "messages": [text]} for number, text in enumerate(history.questions)]
    results = ask(_home(history), str(NOW), cases)
    answered = sum(each["decision"] == "answer" for each in results)
    return median(each["ms"] for each in results), 100 * answered / len(results)
