"""Cards and the Edit modal in Block Kit.

Every text object is `plain_text`, so nobody's words can mention a channel or disguise a link.
"""

import html
from typing import Any

from bot.desk.cards.drafts import version_of
from bot.desk.cards.life import Action
from bot.desk.cards.views import Card, Delivery, Message
from bot.desk.cards.wording import (
    BUTTONS,
    NAMING_HINT,
    SAVING_HINT,
    about_the_post,
    how_it_stands,
    scope_question,
    text_to_edit,
    what_became_of,
    who,
    why_held,
)
from bot.desk.intake.posts import Pointed
from bot.desk.kinds import DraftStatus, Hold
from bot.desk.turns.bursts import COMMENT
from bot.dialogue.turn import Source

Block = dict[str, Any]

EDIT_VIEW, REPLY_BLOCK, REPLY_INPUT = "edit", "reply", "text"
NAMING_VIEW, OPEN_POST, SAVE_BLOCK = "naming", "open_post", "save"
OPEN_CONVERSATION = "open_conversation"

# Slack refuses the whole message if one text is over its limit.
HEADER_LIMIT, TEXT_LIMIT = 150, 3000
EXCERPT_LIMIT = 400
LIST_LIMIT = 3


def notification(card: Card) -> str:
    """The message's top-level text. Slack reads it as markup, so it holds no customer's words."""
    return escape(_clip(_title(card), HEADER_LIMIT))


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def block_id(draft_id: int) -> str:
    """How a card is recognised in the channel's history."""
    return f"dmdesk:{draft_id}"


def card_blocks(card: Card) -> list[Block]:
    written = f"{card.message.written_at:%d %b %Y %H:%M %Z}"
    blocks = [
        {
            "type": "header",
            "block_id": block_id(card.draft_id),
            "text": _plain(_title(card), HEADER_LIMIT),
        },
        _context(f"{who(card)}, {written}"),
    ]
    if card.status != DraftStatus.UNSENT:
        blocks += _content(card)
    if standing := how_it_stands(card):
        blocks.append(_context(standing))
    if card.change:
        blocks.append(_section(scope_question(card.change)))
    buttons = [_button(card, action) for action in card.actions]
    if card.post and card.post.link and card.status != DraftStatus.UNSENT:
        opening = {"action_id": OPEN_POST, "url": card.post.link, "text": _plain("Open the post")}
        buttons.append({"type": "button", **opening})
    if card.link and card.status != DraftStatus.UNSENT:
        opening = {"action_id": OPEN_CONVERSATION, "url": card.link, "text": _plain("Open in Meta")}
        buttons.append({"type": "button", **opening})
    if buttons:
        blocks.append({"type": "actions", "elements": buttons})
    return blocks


def edit_view(card: Card) -> Block:
    field: Block = {"type": "plain_text_input", "action_id": REPLY_INPUT, "multiline": True}
    if start := text_to_edit(card):
        field["initial_value"] = _clip(start, TEXT_LIMIT)
    return {
        "type": "modal",
        "callback_id": EDIT_VIEW,
        "private_metadata": f"{card.draft_id}:{version_of(card.draft or '')}",
        "title": _plain("Reply to the customer"),
        "submit": _plain("Send"),
        "close": _plain("Cancel"),
        "blocks": [
            _section(f"Customer:\n{_words(card.message)}"),
            {"type": "input", "block_id": REPLY_BLOCK, "label": _plain("Reply"), "element": field},
            {
                "type": "input",
                "block_id": SAVE_BLOCK,
                "optional": True,
                "label": _plain("Save this answer"),
                "hint": _plain(SAVING_HINT),
                "element": {"type": "plain_text_input", "action_id": REPLY_INPUT},
            },
        ],
    }


def naming_view(card: Card, post: Pointed) -> Block:
    field: Block = {"type": "plain_text_input", "action_id": REPLY_INPUT, "multiline": True}
    if names := post.names or post.tags:
        field["initial_value"] = _clip("\n".join(names), TEXT_LIMIT)
    naming = {"block_id": REPLY_BLOCK, "label": _plain("Products"), "element": field}
    return {
        "type": "modal",
        "callback_id": NAMING_VIEW,
        "private_metadata": str(card.draft_id),
        "title": _plain(BUTTONS[Action.NAME_POST]),
        "submit": _plain("Save"),
        "close": _plain("Cancel"),
        "blocks": [
            _section(f"{about_the_post(post)}\n{NAMING_HINT}"),
            {"type": "input", "optional": True, **naming},
        ],
    }


def _title(card: Card) -> str:
    if card.hold == Hold.CORRECTION:
        return f"Correction from {card.account}"
    what = "Comment for" if COMMENT in (card.message.note or "") else "Message to"
    return f"{'URGENT: ' if card.urgent else ''}{what} {card.account}"


def _content(card: Card) -> list[Block]:
    blocks = [_section(_earlier(card))] if card.earlier else []
    if card.hold != Hold.CORRECTION:
        blocks.append(_section(f"Customer:\n{_words(card.message)}"))
    if card.post:
        blocks.append(_context(about_the_post(card.post)))
    if card.draft:
        blocks.append(_section(f"Draft:\n{card.draft}"))
    blocks.append(_context(why_held(card)))
    blocks += [_context(_source(source)) for source in card.sources[:LIST_LIMIT]]
    return blocks + [_delivery(delivery) for delivery in card.deliveries[-LIST_LIMIT:]]


def _words(message: Message) -> str:
    note = f"[{_clip(message.note, EXCERPT_LIMIT)}] " if message.note else ""
    return f"{note}{message.text}".strip()


def _earlier(card: Card) -> str:
    lines = [f"• {_clip(_words(message), EXCERPT_LIMIT)}" for message in card.earlier]
    if card.more_earlier:
        lines.insert(0, f"• {card.more_earlier} more, on the earlier cards")
    return "\n".join(["Earlier, still unanswered:", *lines])


def _source(source: Source) -> str:
    date = f"{source.said_at:%d %b %Y}" if source.said_at else "undated"
    asked, reply = _clip(source.asked, EXCERPT_LIMIT), _clip(source.reply, EXCERPT_LIMIT)
    return f"Source ({date}). Asked: “{asked}” Replied: “{reply}”"


def _delivery(delivery: Delivery) -> Block:
    outcome = what_became_of(delivery)
    return _context(outcome) if delivery.is_notice else _section(f"{outcome}\n{delivery.text}")


def _button(card: Card, action: Action) -> Block:
    button = {"type": "button", "action_id": action.value, "text": _plain(BUTTONS[action])}
    if action == Action.SEND:
        seen = f"{card.draft_id}:{version_of(card.draft or '')}"
        return button | {"style": "primary", "value": seen}
    return button | {"value": str(card.draft_id)}


def _section(text: str) -> Block:
    return {"type": "section", "text": _plain(text)}


def _context(text: str) -> Block:
    return {"type": "context", "elements": [_plain(text, 3 * EXCERPT_LIMIT)]}


def _plain(text: str, limit: int = TEXT_LIMIT) -> Block:
    return {"type": "plain_text", "text": _clip(text, limit), "emoji": False}


def _clip(text: str, limit: int) -> str:
    """Cut to `limit` UTF-16 units, the stricter of the ways in which Slack might count."""
    units = text.encode("utf-16-le")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * (limit - 1)].decode("utf-16-le", errors="ignore") + "…"
