"""What an agent can do with a draft. Each action is one transaction, so two clicks act once."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.desk.accounts import accounts_by_id
from bot.desk.cards.edits import states
from bot.desk.cards.life import Action, Refused, Situation, Step, refusal
from bot.desk.cards.replying import answers_too, changed_claims, is_evidence, verdict_on
from bot.desk.cards.scopes import ask_scope
from bot.desk.cards.verdicts import judge
from bot.desk.conversations import (
    is_correction,
    latest_draft,
    move,
    newest_open_draft,
    open_drafts,
    pending_events,
    refresh_cards,
    release,
    take_over,
)
from bot.desk.delivery.limits import text_problem, window_problem
from bot.desk.delivery.outcomes import is_notice
from bot.desk.intake.comments import open_comment
from bot.desk.intake.posts import can_be_named, name_products
from bot.desk.kinds import DraftStatus, EventKind, Scope, SendStatus
from bot.desk.tables import ConversationRow, DraftRow, OutboxRow
from bot.desk.turns.stored import claims_of, drafted_in
from bot.dialogue.turn import Decision
from bot.home.settings import Settings
from knowledge.facts.posts import MOST_SHOWN
from knowledge.store.database import Store
from knowledge.store.digests import text_digest

LONGEST_NAME = 120
GONE = "This card is not in the database."
REVISED = "A fact has changed, and this draft with it. Read it again in a moment."


def send_draft(store: Store, settings: Settings, draft_id: int, agent: str, seen: str) -> None:
    """Queue the draft as it stands. Where it settles a hand-off, the agent takes over.

    `seen` is the `version_of` the text that the agent read.
    """
    with locked(store, draft_id, Action.SEND, agent) as (session, draft):
        if seen != version_of(text := draft.text or ""):
            raise Refused(REVISED)
        _queue_reply(session, settings, draft, text, agent)
        if draft.turn.decision == Decision.HANDOFF or draft.conversation.taken_over:
            _take_over(session, settings, draft)


def send_edited(
    store: Store, settings: Settings, draft_id: int, agent: str, text: str, seen: str | None = None
) -> None:
    """Queue the agent's own words in the draft's place. The agent takes over."""
    with locked(store, draft_id, Action.EDIT, agent) as (session, draft):
        current = sendable_text(draft) or ""
        has_values = all(states(claim, text, current) for claim in claims_of(draft.turn))
        if seen and seen != version_of(current) and not (current and has_values):
            raise Refused(
                f"A fact has changed since you began. {current or 'Open the card again.'}"
            )
        _queue_reply(session, settings, draft, text.replace("\0", "").strip(), agent)
        _take_over(session, settings, draft)


def dismiss(store: Store, settings: Settings, draft_id: int, agent: str) -> None:
    """Close the draft, and the older ones that it lists, without a reply."""
    with locked(store, draft_id, Action.DISMISS, agent) as (session, draft):
        judge(session, settings, draft, False, agent)
        closed = [draft] if is_correction(draft) else open_drafts(session, draft.conversation)
        move(closed, Step.DISMISS, agent, settings.now())
        if not is_correction(draft):
            _cancel_queued(session, draft.conversation, "Its card was dismissed.")
            # It may expect the answer to a question that was never sent.
            draft.conversation.state = {}
            refresh_cards(session, draft.conversation)


def claim(store: Store, settings: Settings, draft_id: int, agent: str) -> None:
    """Keep the bot and other agents out. Another agent can claim it in turn."""
    with locked(store, draft_id, Action.CLAIM, agent) as (session, draft):
        draft.conversation.claimed_by = agent
        take_over(session, draft.conversation, settings.now())


def hand_back(store: Store, draft_id: int, agent: str) -> None:
    """Let the bot speak again in the draft's conversation. What is open there goes on waiting."""
    with locked(store, draft_id, Action.HAND_BACK, agent) as (session, draft):
        release(session, draft.conversation)


def name_post(store: Store, settings: Settings, draft_id: int, agent: str, text: str) -> None:
    """Say which products the card's post shows, one a line. Every waiting draft follows."""
    names = list(dict.fromkeys(filter(None, map(str.strip, text.replace("\0", "").splitlines()))))
    if len(names) > MOST_SHOWN or any(len(name) > LONGEST_NAME for name in names):
        raise Refused(f"Name at most {MOST_SHOWN} products, each on a short line of its own.")
    with locked(store, draft_id, Action.NAME_POST, agent) as (session, draft):
        account = accounts_by_id(settings).get(draft.conversation.account_id)
        if not (account and draft.turn.post):
            raise Refused("This card's account is no longer in the settings.")
        name_products(session, account.name, draft.turn.post, names, agent)
        draft.unshown_changes += 1
        draft.conversation.unlearned_changes += 1  # after which the drafts are revised


def version_of(text: str) -> str:
    return text_digest(text)[:12]


def situation_of(session: Session, draft: DraftRow) -> Situation:
    conversation, is_own = draft.conversation, is_correction(draft)
    newest = newest_open_draft(session, conversation)
    pending = pending_events(session, conversation, EventKind.MESSAGE)
    has_newer = any(not each.is_comment for each in pending) or newest is not draft
    return Situation(
        DraftStatus(draft.status),
        is_correction=is_own,
        is_stale=draft.status == DraftStatus.OPEN and has_newer and not is_own,
        leads=draft is (newest or latest_draft(session, conversation)),
        has_draft=bool(sendable_text(draft)),
        has_post=bool(draft.turn.post and can_be_named(draft.turn.post)),
        asks_scope=draft.scope == Scope.ASKED,
        taken_over=conversation.taken_over,
        claimed_by=conversation.claimed_by,
    )


def sendable_text(draft: DraftRow) -> str | None:
    """The draft, until a reply has been tried: one that may have arrived is not offered again."""
    return None if was_tried(draft) else draft.text


def was_tried(draft: DraftRow) -> bool:
    tried = (each for each in draft.turn.outgoing if each.status != SendStatus.CANCELLED)
    return any(not is_notice(message) for message in tried)


@contextmanager
def locked(
    store: Store, draft_id: int, action: Action, agent: str
) -> Iterator[tuple[Session, DraftRow]]:
    """Raises `Refused` unless the card takes this action from this agent."""
    with store.write() as session:
        owner = select(DraftRow.conversation_id).filter_by(id=draft_id).scalar_subquery()
        conversation = session.scalar(select(ConversationRow).filter_by(id=owner).with_for_update())
        if not (draft := conversation and session.get(DraftRow, draft_id)):
            raise Refused(GONE)
        if problem := refusal(situation_of(session, draft), action, agent):
            raise Refused(problem)
        yield session, draft


def _take_over(session: Session, settings: Settings, draft: DraftRow) -> None:
    if not is_correction(draft):
        take_over(session, draft.conversation, settings.now())


def _queue_reply(
    session: Session, settings: Settings, draft: DraftRow, text: str, agent: str
) -> None:
    conversation, now, drafted = draft.conversation, settings.now(), drafted_in(draft.turn)
    account = accounts_by_id(settings).get(conversation.account_id)
    closed = window_problem(account, conversation.customer_wrote_at, now, by_person=True)
    closed = None if open_comment(draft.turn, now) else closed
    if problem := closed or text_problem(conversation.platform, text):
        raise Refused(problem)
    judge(session, settings, draft, verdict_on(drafted, text), agent)
    answered = [draft]
    if not is_correction(draft):
        earlier = (each for each in open_drafts(session, conversation) if each is not draft)
        answered += [each for each in earlier if answers_too(drafted_in(each.turn), drafted, text)]
        conversation.told_at = None
        _cancel_queued(session, conversation, "A person replied first.")
    if text != drafted.text:  # a value of an earlier card's draft is no change either
        drafted = replace(drafted, text=" ".join(each.text or "" for each in answered))
    is_changed = bool(changed_claims(drafted, text))
    message = OutboxRow(conversation=conversation, turn=draft.turn, text=text, agent=agent)
    message.created_at, message.is_evidence = now, not is_changed and is_evidence(drafted, text)
    session.add(message)
    session.flush()
    move(answered, Step.REPLY, agent, now)
    for each in answered:
        each.answered_by = message.id
    draft.scope = None
    if is_changed:
        ask_scope(session, draft)
    refresh_cards(session, conversation)


def _cancel_queued(session: Session, conversation: ConversationRow, why: str) -> None:
    """The bot's queued messages that have a card, which the agent has now dealt with."""
    query = select(OutboxRow).filter_by(
        conversation_id=conversation.id, status=SendStatus.QUEUED, agent=None
    )
    for message in session.scalars(query).all():
        if message.turn.draft:
            message.status, message.problem = SendStatus.CANCELLED, why
            message.turn.draft.unshown_changes += 1
            conversation.told_at = None if is_notice(message) else conversation.told_at
