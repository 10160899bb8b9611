"""An account's saved answers: those that were ruled on, and those that are proposed."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from markupsafe import Markup
from sqlalchemy import Text, cast

from bot.curation.answers.mining import Proposal, mine
from bot.desk.delivery.replies import claims_in, delivered
from bot.desk.tables import ConversationRow, TurnRow
from bot.dialogue.turn import Source
from bot.dialogue.wording.facts import WHY_NOT
from bot.dialogue.wording.reports import source_of
from bot.home.settings import Settings
from ingest.records import Passage, ShopPolicy
from knowledge.facts.answers import answer_lines
from knowledge.facts.lines import Line, Status, fact_id
from knowledge.history.imports.shops import policies_of
from knowledge.history.judging import newest_replies
from knowledge.history.lookup import Knowledge
from knowledge.history.matching import Index
from knowledge.history.own_details import customers_of, with_own_details
from knowledge.statements.records import Origin
from knowledge.statements.values.types import write_value
from knowledge.topics.findings import Reason
from knowledge.topics.saved import TOPIC
from knowledge.topics.topic import Entry

POLICY_CHARACTERS, ANSWERS_COMPARED = 450, 3


class Standing(StrEnum):
    PROPOSED = "proposed"
    APPROVED = "approved"
    RETIRED = "retired"


@dataclass(frozen=True)
class Answer:
    """`times` is how often agents gave a proposal, or dmdesk sent an approved answer.

    With a `doubt`, an approved one gives drafts only.
    """

    id: str
    account: str
    question: str
    answer: str
    status: Standing
    times: int
    doubt: str | None
    evidence: tuple[Source, ...]

    @property
    def entry(self) -> Entry:
        return Entry(self.question, self.answer)


def ruled_lines(settings: Settings, knowledge: Knowledge, account: str) -> list[Line]:
    book = knowledge.book(account, settings.now())
    return answer_lines(account, book) if book else []


def list_answers(settings: Settings, knowledge: Knowledge, account: str) -> list[Answer]:
    """Proposals first, the commonest first."""
    lines, sent = ruled_lines(settings, knowledge, account), _sent(settings, knowledge, account)
    ruled = [_ruled(line, sent, knowledge, settings) for line in lines]
    proposed = proposals(knowledge, account, lines)
    return [*proposed, *(each for each in ruled if each.id not in {p.id for p in proposed})]


def proposals(knowledge: Knowledge, account: str, lines: Sequence[Line]) -> list[Answer]:
    """Not what an agent has approved or turned down already."""
    decided = [each for each in lines if each.fact.evidence[0].origin is not Origin.REMOVED]
    entries = [Entry(each.subject, write_value(each.fact.value)) for each in decided]
    index, store = Index([" ".join(each) for each in entries]), knowledge.store

    def is_new(entry: Entry) -> bool:
        near = [entries[at] for at, _ in index.nearest(" ".join(entry), ANSWERS_COMPARED)]
        return max(knowledge.matcher.coverage(entry.question, near), default=0) < 0.5

    replies = newest_replies(store, account)
    customers = customers_of(store, account, replies)
    passages = with_own_details(store, account, replies, customers)
    mined = mine(passages, customers, knowledge.listener, knowledge.matcher)
    mined = [each for each in mined if is_new(each.entry)]
    found: dict[str, Answer] = {}
    for each in (*mined, *_of_policies(policies_of(store, account))):
        id_ = fact_id(account, TOPIC.name, each.entry.question)
        sources = tuple(map(_source, each.evidence))
        times = sum(bool(passage.asked) for passage in each.evidence)
        found.setdefault(
            id_, Answer(id_, account, *each.entry, Standing.PROPOSED, times, None, sources)
        )
    return [each for each in found.values() if all(each.id != line.id for line in decided)]


def _of_policies(policies: Sequence[ShopPolicy]) -> Iterator[Proposal]:
    """Its first whole sentences, and its link."""
    for each in policies:
        text = Markup(each.html.replace("<", " <")).striptags()
        short = textwrap.shorten(text, POLICY_CHARACTERS, placeholder="")
        short = short if short == text else short[: short.rfind(". ") + 1]
        title = each.title.lower().removesuffix(" policy")
        if text:
            question = f"What is your {title}{' policy' * each.kind.endswith('policy')}?"
            answer = f"{short} You can read it all at {each.link}".strip()
            yield Proposal(Entry(question, answer), (Passage("Shop", "", "", short, None),))


def _ruled(line: Line, sent: Counter[str], knowledge: Knowledge, settings: Settings) -> Answer:
    entry = Entry(line.subject, write_value(line.fact.value))
    is_retired = line.status is Status.EXPIRED
    evidence = list(map(source_of, line.fact.evidence))
    is_contradicted = line.doubt is Reason.CONTRADICTED
    if is_contradicted and (book := knowledge.book(line.account, settings.now())) and book.judge:
        later = book.judge.replies_since(entry, line.fact.evidence[0].when)
        evidence += [_source(passage) for passage, agrees in later if not agrees]
    return Answer(
        line.id,
        line.account,
        *entry,
        Standing.RETIRED if is_retired else Standing.APPROVED,
        sent[line.subject],
        WHY_NOT[line.doubt] if line.doubt and not is_retired else None,
        tuple(evidence),
    )


def _source(passage: Passage) -> Source:
    return Source(passage.thread, passage.said_at, passage.asked, passage.reply, "")


def _sent(settings: Settings, knowledge: Knowledge, account: str) -> Counter[str]:
    inboxes = [each.id for each in settings.brand.accounts if each.name == account]
    has_one = cast(TurnRow.claims, Text).contains(f'"{TOPIC.name}"')
    query = delivered().where(ConversationRow.account_id.in_(inboxes), has_one)
    with knowledge.store.read() as session:
        claims = (claim for message in session.scalars(query) for claim in claims_in(message))
        return Counter(each.subject for each in claims if each.topic == TOPIC.name)
