"""The saved answer or the fact that would have taken the most hand-offs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.answers.listing import Standing, list_answers
from bot.gaps import Miss, rank_gaps
from bot.settings import Settings
from knowledge.history.lookup import Knowledge
from knowledge.topics.saved import COVERED

MOST_READ = 200


def most_wanted(
    settings: Settings, knowledge: Knowledge, misses: Sequence[Miss]
) -> tuple[int, str] | None:
    """How many, and what to do. It quotes only what several customers have asked or been told."""
    facts = rank_gaps(each for each in misses if not any(q.words for q in each.questions))
    found = [(g.times, f"add the fact {g.account}, {g.question}") for g in facts if g.customers > 1]
    for account in dict.fromkeys(each.account for each in misses):
        own = (q.words for each in misses if each.account == account for q in each.questions)
        found += _answers(settings, knowledge, account, list(filter(None, own))[-MOST_READ:])
    return max(found, key=lambda each: each[0], default=None)


def _answers(
    settings: Settings, knowledge: Knowledge, account: str, messages: Sequence[str]
) -> Iterator[tuple[int, str]]:
    answers = list_answers(settings, knowledge, account) if messages else []
    waiting = [each for each in answers if each.status is Standing.PROPOSED or each.doubt]
    taken: Counter[int] = Counter()
    for message in messages if waiting else ():
        chances = knowledge.matcher.coverage(message, [each.entry for each in waiting])
        taken.update([chances.index(max(chances))] * (max(chances) >= COVERED))
    for at, times in taken.items():
        yield times, f"approve the saved answer {waiting[at].id}: {waiting[at].answer}"
