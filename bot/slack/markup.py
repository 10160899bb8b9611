"""Slack's markup in an agent's words, as the plain text that a customer should read."""

import re

from emoji_data_python import replace_colons

LINK = re.compile(r"<(?:(https?://[^\s<>|]+)|(?:mailto|tel):([^\s<>|]+))(?:\|([^<>]*))?>")
MENTION = re.compile(r"<(?:[@#][A-Z0-9]+|!(?:here|channel|everyone))(?:\|([^<>]*))?>")
# An address is matched so that it is passed over. Inside a word or a time, colons are colons.
EMOJI = re.compile(r"https?://\S+|(?<!\w)((?::[a-z0-9_+-]+:)+)(?!\d)")
ENTITIES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}


def plain_text(typed: str) -> str:
    text = MENTION.sub(lambda found: found[1] or "", LINK.sub(_link, typed))
    text = EMOJI.sub(lambda found: replace_colons(found[1]) if found[1] else found[0], text)
    return re.sub("|".join(ENTITIES), lambda found: ENTITIES[found[0]], text)


def _link(found: re.Match[str]) -> str:
    address, label = found[1] or found[2], found[3]
    return address if not label or label in address else f"{label} ({address})"
