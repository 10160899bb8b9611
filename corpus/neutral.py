"""A message as Rasa's classifier sees it, in training and in use."""

from collections.abc import Iterable

STAND_INS = {"product": "item", "variant": "variant", "place": "place", "retailer": "shop"}


def neutral(text: str, mentions: Iterable[tuple[int, int, str]], after: str | None = None) -> str:
    """Each mention's kind in place of its words, and first the label last asked about."""
    for start, end, kind in sorted(mentions, reverse=True):
        text = text[:start] + STAND_INS.get(kind, text[start:end]) + text[end:]
    return f"after_{after} {text}" if after else text
