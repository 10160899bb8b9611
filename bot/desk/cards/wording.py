"""A card in words, which are the same in Slack and in the console."""

from textwrap import shorten

from bot.desk.cards.life import Action
from bot.desk.cards.scopes import Change
from bot.desk.cards.views import Card, Delivery
from bot.desk.intake.posts import Pointed
from bot.desk.kinds import DraftStatus, Hold, SendStatus

CAPTION_SHOWN = 200
NAMING_HINT = "One a line, as the price sheet has them. Empty to go by its tags and caption."
SAVING_HINT = "To save this answer, give the question. It then goes word for word to all who ask."
BUTTONS = {
    Action.SEND: "Send",
    Action.EDIT: "Edit",
    Action.DISMISS: "Dismiss",
    Action.CLAIM: "Claim",
    Action.HAND_BACK: "Hand back",
    Action.NAME_POST: "Name its products",
    Action.FOR_EVERYONE: "For everyone",
    Action.FOR_CUSTOMER: "Only this customer",
}
HOLDS = {
    Hold.HANDOFF: "Handed off.",
    Hold.OPENER: "Handed off. It was a ready-made opener, so the bot still answers what follows.",
    Hold.SUGGEST_MODE: "Suggest mode: every reply waits for an agent.",
    Hold.EARLIER_WAITS: "An earlier message was waiting for an agent.",
    Hold.TAKEN_OVER: "A person had taken over the conversation.",
    Hold.UNDELIVERED: "The automatic reply was held up.",
    Hold.PAUSED: "Automatic replies were paused.",
    Hold.UNPROVEN: "The bot has not yet earned the right to send this by itself.",
    Hold.AUDIT: "Drawn at random for a check. The bot would have sent this by itself.",
    Hold.CORRECTION: "A correction, which only an agent can send.",
}
CLOSINGS = {
    DraftStatus.ANSWERED: "Answered by {agent}.",
    DraftStatus.DISMISSED: "Dismissed by {agent}.",
    DraftStatus.WITHDRAWN: "Withdrawn: a person has replied.",
    DraftStatus.UNSENT: "The customer unsent this message.",
    DraftStatus.CALLED_OFF: "Withdrawn: what the customer was told is right after all.",
}
DELIVERIES = {
    SendStatus.QUEUED: "is waiting to be sent.",
    SendStatus.SENDING: "is being sent.",
    SendStatus.SENT: "was sent.",
    SendStatus.FAILED: "failed and was not delivered.",
    SendStatus.UNKNOWN: "may have arrived: delivery is unknown. Check Meta's inbox first.",
    SendStatus.CANCELLED: "was not sent.",
}


def who(card: Card) -> str:
    own = f"{card.platform.title()} customer {card.customer_id}"
    return f"{card.handle}, {own}" if card.handle else own


def scope_question(change: Change) -> str:
    drafted = "; ".join(f"{each.subject}: {each.value[:CAPTION_SHOWN]}" for each in change.claims)
    return (
        f"The draft said {drafted}. Is {change.value or 'what the reply says instead'} for "
        "everyone, or only for this customer? Until you say, the bot gives neither by itself."
    )


def why_held(card: Card) -> str:
    return f"{HOLDS[card.hold]} {card.explanation}".strip()


def about_the_post(post: Pointed) -> str:
    whose = f"your {post.kind}" if post.is_own else f"a {post.kind} that is not known to be yours"
    caption = shorten(post.caption, CAPTION_SHOWN, placeholder="…")
    lines = [f"About {whose}: “{caption}”" if caption else f"About {whose}."]
    if post.names:
        lines.append(f"It shows {', '.join(post.names)}, says {post.named_by}.")
    elif post.tags:
        lines.append(f"Tagged: {', '.join(post.tags)}.")
    return " ".join(lines)


def what_became_of(delivery: Delivery) -> str:
    what = f"The reply from {delivery.agent or 'the bot'}"
    what = "The notice that a person will reply" if delivery.is_notice else what
    return f"{what} {DELIVERIES[delivery.status]} {delivery.problem or ''}".strip()


def text_to_edit(card: Card) -> str:
    tried = [delivery.text for delivery in card.deliveries if not delivery.is_notice]
    return card.draft or (tried[-1] if tried else "")


def how_it_stands(card: Card) -> str:
    lines = []
    if card.status != DraftStatus.OPEN:
        lines.append(CLOSINGS[card.status].format(agent=card.closed_by or "the bot"))
    if card.stale:
        lines.append("Still unanswered. The customer has written again: use the newer card.")
    if card.time_left:
        lines.append(card.time_left.words)
    if card.claimed_by:
        lines.append(f"Claimed by {card.claimed_by}.")
    if Action.HAND_BACK in card.actions:
        lines.append("The bot is silent in this conversation until it is handed back.")
    return " ".join(lines)
