"""Importing and asking, with 40,000 messages and with ten times as many."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from pathlib import Path
from statistics import median

from benchmarks.run import DMDESK
from benchmarks.speed.histories import ACCOUNT, History, write_history
from benchmarks.speed.load import running
from benchmarks.speed.programs import RELEASE, Measure, ask, dmdesk, haystack, release
from tests.fakes.meta import Inbox
from tests.history import NOW

SMALL, LARGE = 40_000, 400_000
QUESTIONS, ASKED_EVERY = 25, 5


def scale(folder: Path) -> Iterator[Measure]:
    small, large = (_history(folder, size) for size in (SMALL, LARGE))
    first = dmdesk(_home(small), str(NOW), "import", small.path)
    answer = dmdesk(_home(small), str(NOW), "ask", small.questions.pop())
    name, peer = "Import of 40,000 and a first answer, against Haystack", haystack(small.path)
    yield Measure(name, "s", first.seconds + answer.seconds, peer, 1)
    more = dmdesk(_home(small), str(NOW), "import", _two_more(folder))
    yield Measure(
        "Import of two more, against that of the 40,000", "s", more.seconds, first.seconds, 0.1
    )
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
    """`facts` on a history that is unread. Ours has a `serve` beside it, which answers."""
    history, inbox = _history(folder, SMALL), Inbox(ACCOUNT, "messenger", "1001", NOW)
    for name, program in (("sheet", DMDESK), ("sheet-before", release())):
        dmdesk(folder / name, str(NOW), "import", history.path, "--no-facts", program=program)
    theirs = dmdesk(folder / "sheet-before", str(NOW), "facts", "--json", program=release())
    with running(home := folder / "sheet", DMDESK, inbox) as live, ThreadPoolExecutor(1) as pool:
        filling, waits = pool.submit(dmdesk, home, str(NOW), "facts", "--json"), list[float]()
        while not wait([filling], ASKED_EVERY).done:
            text = history.questions[len(waits) % QUESTIONS]
            waits.append(live.seconds_to_reply(str(len(waits)), text))
    name = f"Reading 40,000 messages into a sheet, against {RELEASE}"
    yield Measure(name, "s", filling.result().seconds, theirs.seconds, 1)
    yield Measure("The slowest reply meanwhile", "s", max(waits))
    yield Measure("Listing it afterwards", "s", dmdesk(home, str(NOW), "facts", "--json").seconds)
    two = _two_more(folder)
    yield Measure(
        "Importing two more messages, with their facts",
        "s",
        dmdesk(home, str(NOW), "import", two).seconds,
    )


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


def _two_more(folder: Path) -> Path:
    rows = [
        "thread_id,timestamp,sender_id,text",
        f"new,{NOW - timedelta(minutes=9)},someone,how much is the heron stool?",
        f"new,{NOW - timedelta(minutes=5)},{ACCOUNT},The Heron stool is £52.",
    ]
    (path := folder / "two.csv").write_text("\n".join(rows), "utf-8")
    return path
