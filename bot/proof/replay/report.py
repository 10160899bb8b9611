"""What a replay found."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta

from bot.dialogue.routing.handoffs import CONCERNS
from bot.dialogue.turn import Assistant, Claim, Decision, Source
from bot.dialogue.wording.reports import source_of
from bot.home.errors import UserError
from bot.home.settings import Settings
from bot.proof.gaps import Gap, Miss, rank_gaps
from bot.proof.replay.comparing import Outcome
from bot.proof.replay.playing import Played, play
from bot.proof.replay.questions import questions_of
from knowledge.history.derivation import Track
from knowledge.topics.registry import all_topics

OTHER = "other"
# Before the newest message.
RECENT = timedelta(days=30)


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
    """`on_topic` counts what was taken for a question on one of the bot's topics.

    `by_kind` parts the others too. `no_reply` is how many no agent had answered.
    """

    on_topic: int
    share_answered: float
    undated: int
    reader: str
    by_topic: dict[str, Tally]
    today: bool
    no_reply: int
    by_account: dict[str, Tally]
    by_kind: dict[str, Tally]
    by_month: dict[str, Tally]
    disagreements: list[Comparison]
    uncompared: list[Comparison]
    unanswered: list[Gap]


def replay(
    settings: Settings,
    assistant: Assistant,
    accounts: Sequence[str],
    track: Track,
    *,
    today: bool = False,
) -> ReplayReport:
    """With `today`, the recent messages are answered from all that is known now."""
    store, now = assistant.knowledge.store, settings.now()
    found = [questions_of(store, settings, account) for account in accounts]
    if not (questions := [question for dated, _ in found for question in dated]):
        raise UserError("A replay needs a history whose messages have dates. Import one first.")
    if today:
        latest = min(now, max(each.asked_at for each in questions))
        questions = [each for each in questions if latest - RECENT <= each.asked_at <= latest]
    if not (played := list(play(assistant, questions, track, now if today else None))):
        raise UserError("No customer had asked anything by then.")
    whole, topics = _tally(played), _grouped(played, _topic)
    return ReplayReport(
        **asdict(whole),
        on_topic=sum(_topic(each) != OTHER for each in played),
        share_answered=whole.answered / whole.asked,
        undated=sum(undated for _, undated in found),
        reader=assistant.knowledge.reader.version,
        by_topic={name: topics[name] for name in (*all_topics(), OTHER) if name in topics},
        today=today,
        no_reply=sum(not each.question.was_answered for each in played),
        by_account=_grouped(played, lambda each: each.question.account),
        by_kind=dict(sorted(_grouped(played, _kind).items(), key=lambda each: -each[1].asked)),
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
    if turn.reason in all_topics():
        return turn.reason
    return turn.questions[0].topic if turn.questions else OTHER


def _kind(played: Played) -> str:
    if (topic := _topic(played)) != OTHER:
        return topic
    if played.turn.decision is Decision.CHAT:
        return "small_talk"
    return played.turn.reason if played.turn.reason in (*CONCERNS.values(), "spam") else OTHER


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
