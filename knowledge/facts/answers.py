"""Saved answers as rulings, and as lines like the price sheet's."""

from collections.abc import Mapping
from datetime import datetime

from knowledge.facts.book import Book
from knowledge.facts.errors import VerdictError
from knowledge.facts.lines import Line
from knowledge.facts.listings import Source
from knowledge.facts.rulings import Ruling
from knowledge.facts.sheet import line_of
from knowledge.statements.records import Origin
from knowledge.topics.findings import Question
from knowledge.topics.saved import TOPIC, key_of
from knowledge.topics.topic import Entry

# Instagram takes 1,000 bytes, which must hold the greeting and the disclosure too.
MAX_QUESTION_CHARACTERS, MAX_ANSWER_BYTES = 200, 800


def checked(question: str, answer: str) -> Entry:
    entry = Entry(" ".join(question.split()), answer.strip())
    if not key_of(entry.question) or len(entry.question) > MAX_QUESTION_CHARACTERS:
        raise VerdictError(
            f"A question has a word in it, and at most {MAX_QUESTION_CHARACTERS} characters."
        )
    if not 0 < (size := len(entry.answer.encode(errors="replace"))) <= MAX_ANSWER_BYTES:
        raise VerdictError(
            f"An answer has 1 to {MAX_ANSWER_BYTES} bytes, so that it fits one message, and this "
            f"has {size}. A long one can end in a link to the rest."
        )
    return entry


def saved(entry: Entry, origin: Origin, author: str, now: datetime) -> Ruling:
    return Ruling(TOPIC.name, *checked(*entry), origin, author, now)


def from_file(entries: Mapping[int | str, tuple[str, str]], source: Source) -> list[Ruling]:
    """`entries` are by line."""
    found: dict[str, tuple[int | str, Entry]] = {}
    for line, given in entries.items():
        try:
            entry = checked(*given)
        except VerdictError as error:
            raise VerdictError(f"Line {line}: {error} Nothing was imported.") from None
        first, known = found.setdefault(key_of(entry.question), (line, entry))
        if known.answer != entry.answer:
            raise VerdictError(f"Lines {first} and {line} give one question two answers. Keep one.")
    return [source.ruling(TOPIC.name, *entry) for _, entry in found.values()]


def answer_lines(account: str, book: Book) -> list[Line]:
    """Retired ones too."""
    questions = (said[-1].products[0].text for said in TOPIC.by_question(book).values())
    found = (book.look_up(Question(TOPIC.name, each)) for each in questions)
    return [line for each in found if (line := line_of(account, each, book.locale))]
