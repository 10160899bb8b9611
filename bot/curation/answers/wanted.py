"""The saved answers and the facts that would have taken the most hand-offs."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from bot.curation.answers.listing import Standing, list_answers
from bot.home.settings import Settings
from bot.proof.gaps import Miss, rank_gaps
from bot.proof.weekly import Step
from knowledge.history.lookup import Knowledge
from knowledge.topics.findings import Reason
from knowledge.topics.saved import COVERED

MOST_READ, LISTED, LONGEST = 200, 5, 200
CURES = {
    **dict.fromkeys(
        (Reason.NEVER_STATED, Reason.NO_HISTORY, Reason.UNKNOWN_VARIANT), "Add the fact"
    ),
    **dict.fromkeys((Reason.CONFLICT, Reason.UNCLEAR, Reason.CONTRADICTED), "Settle"),
    **dict.fromkeys((Reason.STALE, Reason.UNDATED), "Confirm"),
    Reason.LONGER_NAME: "Add the name or the fact",
}


def most_wanted(
    settings: Settings, knowledge: Callable[[], Knowledge] | None, misses: Sequence[Miss]
) -> list[Step]:
    """It quotes only what several customers have asked or been told, since it may be kept.

    Without `knowledge` it leaves out the saved answers, which take long to match.
    """
    facts = rank_gaps(each for each in misses if not any(q.words for q in each.questions))
    found = [
        Step(
            f"{CURES.get(gap.reason, 'Check')} {gap.question[:LONGEST]} ({gap.account}).", gap.times
        )
        for gap in facts
        if gap.customers > 1
    ]
    for account in dict.fromkeys(each.account for each in misses):
        own = (q.words for each in misses if each.account == account for q in each.questions)
        if knowledge and (messages := list(filter(None, own))[-MOST_READ:]):
            found += _answers(settings, knowledge(), account, messages)
    return sorted(found, key=lambda each: -each.times)[:LISTED]


def _answers(
    settings: Settings, knowledge: Knowledge, account: str, messages: Sequence[str]
) -> Iterator[Step]:
    answers = list_answers(settings, knowledge, account)
    waiting = [each for each in answers if each.status is Standing.PROPOSED or each.doubt]
    taken: Counter[int] = Counter()
    for message in messages if waiting else ():
        chances = knowledge.matcher.coverage(message, [each.entry for each in waiting])
        taken.update([chances.index(max(chances))] * (max(chances) >= COVERED))
    for at, times in taken.items():
        yield Step(f"Approve the saved answer: {waiting[at].answer[:LONGEST]}", times)
