"""A reading of a customer's message, made by hand."""

import re

from bot.dialogue.understanding.hearing import Heard, Named

MENTION = re.compile(r"\[([^|]+)\|([^\]]+)\]")


def heard(marked: str, **labels: float) -> Heard:
    """A mention is `[words|kind]`. After the kind may come `aside`, a reach or a chance."""
    text, mentions = "", []
    for number, part in enumerate(parts := MENTION.split(marked)):
        if number % 3 == 1:
            kind, *more = parts[number + 1].split()
            chance = next((float(each) for each in more if each[0].isdigit()), 1.0)
            reach = next((each for each in more if each.isalpha() and each != "aside"), None)
            span = len(text), len(text) + len(part)
            mentions.append(Named(kind, part, *span, chance, "aside" in more, reach))
        text += part if number % 3 < 2 else ""
    return Heard(text, labels, tuple(mentions))
