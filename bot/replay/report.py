"""What a replay found."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from bot.dialogue.reports import source_of
from bot.dialogue.turn import Assistant, Claim, Decision, Source
from bot.errors import UserError
from bot.gaps import Gap, Miss, rank_gaps
from bot.replay.comparing import Outcome
from bot.replay.playing import Played, play
from knowledge.history.derivation import Track
from knowledge.history.past import past_questions
from knowledge.store.database import Store
from knowledge.topics.registry import all_topics

OTHER = "other"


@dataclass(frozen=True)
class Tally:
    """The last three add up to `answered`."""

    asked: int
    answered: int
    agreed: int
    disagreed: int
    not_comparable: int


@dataclass(frozen=True)
class Comparison:
    """The words are the passages', which have lost their personal data."""

    account: str
    thread: str
    asked_at: datetime
    bot_said: str
    bot_sources: tuple[Source, ...]
    agent_said: str | None
    agent_source: Source | None


@dataclass(frozen=True)
class ReplayReport(Tally):
    """`on_topic` counts what was taken for a question on price, shipping or stockists."""

    on_topic: int
    share_answered: float
    undated: int
    reader: str
    by_topic: dict[str, Tally]
    by_month: dict[str, Tally]
    disagreements: list[Comparison]
    uncompared: list[Comparison]
    unanswered: list[Gap]


def replay(
    store: Store, assistant: Assistant, accounts: Sequence[str], track: Track
) -> ReplayReport:
    found = [past_questions(store, account) for account in accounts]
    if not (questions := [question for dated, _ in found for question in dated]):
        raise UserError("A replay needs a history whose messages have dates. Import one first.")
    played = list(play(assistant, questions, track))
    whole, topics = _tally(played), _grouped(played, _topic)
    return ReplayReport(
        **asdict(whole),
        on_topic=sum(_topic(each) != OTHER for each in played),
        share_answered=whole.answered / whole.asked,
        undated=sum(undated for _, undated in found),
        reader=assistant.knowledge.reader.version,
        by_topic={name: topics[name] for name in (*all_topics(), OTHER) if name in topics},
        by_month=_grouped(played, lambda each: f"{each.question.asked_at:%Y-%m}"),
        disagreements=_comparisons(played, Outcome.DISAGREED),
        uncompared=_comparisons(played, Outcome.NOT_COMPARABLE),
        unanswered=rank_gaps(
            Miss(each.question.account, each.question.thread, each.turn.questions, each.turn.reason)
            for each in played
            if each.turn.decision is Decision.HANDOFF
        ),
    )


def _topic(played: Played) -> str:
    """A two-part question counts under its first."""
    turn = played.turn
    if turn.decision is Decision.CLARIFY:
        return turn.state.get("topic") or OTHER
    return turn.questions[0].topic if turn.questions else OTHER


def _tally(played: Sequence[Played]) -> Tally:
    outcomes = Counter(each.outcome for each in played if each.outcome)
    return Tally(len(played), outcomes.total(), *(outcomes[each] for each in Outcome))


def _grouped(played: Sequence[Played], key: Callable[[Played], str]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for each in played:
        groups[key(each)].append(each)
    return {name: _tally(group) for name, group in groups.items()}


def _comparisons(played: Sequence[Played], outcome: Outcome) -> list[Comparison]:
    return [_comparison(each) for each in played if each.outcome is outcome]


def _comparison(played: Played) -> Comparison:
    question, said, reply = played.question, played.agent_said, played.question.passage
    unread = Source(reply.thread, reply.said_at, reply.asked, reply.reply, "") if reply else None
    return Comparison(
        question.account,
        question.thread,
        question.asked_at,
        bot_said="; ".join(map(_claimed, played.turn.claims)),
        bot_sources=played.turn.sources,
        agent_said=said.written if said else None,
        agent_source=source_of(said) if said else unread,
    )


def _claimed(claim: Claim) -> str:
    return f"{claim.value} ({claim.topic.replace('_', ' ')}: {claim.subject})"
