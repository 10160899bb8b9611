"""Builds a scene: a message or an exchange, with the offsets of everything labelled in it."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random

from qa_model import prompts
from qa_model.generate import noise
from qa_model.generate.grammar import tidy
from qa_model.generate.slots import PRODUCTS, Slots
from qa_model.generate.wording import Wording

_TOKEN = re.compile(r"(\{[^}]+\}|\[[\w.+]+:|\])")
_BRACKETS = str.maketrans("‹›", "[]")
_ARTICLE = re.compile(r"the ")


@dataclass(frozen=True, slots=True)
class Mark:
    name: str
    about: str
    start: int
    end: int
    by_brand: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    context: str
    marks: list[Mark]
    slots: Slots

    def text(self, mark: Mark) -> str:
        return self.context[mark.start : mark.end]

    def named(self, names: Collection[str]) -> list[Mark]:
        """The marks with any of these names, in reading order."""
        return [mark for mark in self.marks if mark.name in names]

    def subjects(self, value: Mark, letters: Collection[str]) -> list[Mark]:
        """Mentions of what a value is about, among these letters."""
        return self.named([letter for letter in value.about if letter in letters])


def build(family: str, wording: Wording, rng: Random) -> Scene:
    slots = Slots(wording, rng)
    asked, _, reply = slots.say(f"<{family}>").partition("=>")
    asked, marks = _customer(asked, slots, rng, alone=not reply)
    if not reply:
        return Scene(asked, marks, slots)
    aside = "product_aside" if family.startswith("price") else "service_aside"
    reply, reply_marks = _brand(reply, aside, slots, rng)
    context = prompts.context(asked, reply)
    marks = _shift(marks, prompts.context("\0", "").index("\0"), by_brand=False)
    marks += _shift(reply_marks, len(context) - len(reply), by_brand=True)
    return Scene(context, marks, slots)


def _customer(text: str, slots: Slots, rng: Random, *, alone: bool) -> tuple[str, list[Mark]]:
    chatty = 0.22 if alone else 0.1
    parts = [("<opener>", 0.25), ("<story>(.|,||!)", chatty), (text.strip(), 1.0)]
    text = _some(parts, slots, rng) + slots.say("(?|?|?|||??)")
    text += " " + _some([("<story>", chatty / 2), ("<closer>", 0.2)], slots, rng)
    if rng.random() < 0.15:
        text = noise.typo(text, rng)
    if rng.random() < 0.4:
        text = text.replace("'", rng.choice(["", "", "’"]))
    text, marks = _fill(tidy(text), slots, rng, slips=0.08)
    return rng.choices([noise.lower, noise.sentence_case], [7, 3])[0](text), marks


def _brand(text: str, aside: str, slots: Slots, rng: Random) -> tuple[str, list[Mark]]:
    text = text.strip()
    if not text.endswith((".", "!", "?")):
        text = slots.say(text + "(.|.|.|!|!| <emoji>)")
    either = f"(<aside>|<{aside}>)"
    parts = [("<greeting>", 0.07), (either, 0.17), (text, 1.0), (either, 0.33), ("<signoff>", 0.07)]
    text = _some(parts, slots, rng)
    if rng.random() < 0.15:
        text = text.removesuffix(".").replace("'", "’")
    text, marks = _fill(tidy(text), slots, rng, slips=0.0)
    return rng.choices([noise.sentence_case, noise.lower], [12, 1])[0](text), marks


def _some(parts: list[tuple[str, float]], slots: Slots, rng: Random) -> str:
    return " ".join(slots.say(pattern) for pattern, chance in parts if rng.random() < chance)


def _fill(pattern: str, slots: Slots, rng: Random, *, slips: float) -> tuple[str, list[Mark]]:
    text, marks, opened = "", [], []
    for token in _TOKEN.split(pattern):
        if token.startswith("["):
            opened.append((token[1:-1], len(text)))
        elif token == "]":
            marks.append(_mark(*opened.pop(), text))
        elif token.startswith("{"):
            slot, start = token[1:-1].replace("$", "price."), len(text)
            slipped = slot in PRODUCTS and rng.random() < slips
            text += noise.typo(slots[slot], rng) if slipped else slots[slot]
            marks.append(_mark(slot, start, text))
        else:
            text += token.translate(_BRACKETS)
    return text, sorted(marks, key=lambda mark: mark.start)


def _mark(label: str, start: int, text: str) -> Mark:
    """Mark from `start` to the end of the text so far, without a leading article."""
    name, _, about = label.partition(".")
    article = _ARTICLE.match(text, start)
    return Mark(name, about, article.end() if article else start, len(text))


def _shift(marks: list[Mark], by: int, *, by_brand: bool) -> list[Mark]:
    return [replace(m, start=m.start + by, end=m.end + by, by_brand=by_brand) for m in marks]
