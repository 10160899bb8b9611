"""BertNet's reading of a passage: its mentions, its values, and what each value is for.

Notes are what is cached. They hold offsets and probabilities, and no text.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from corpus.markup import TOPICS
from ingest.records import Passage
from knowledge.statements.mentions import FAINT, Mention, mentions_in
from knowledge.statements.values.money import amounts_in, money_at
from qa_model.reading import prompts
from qa_model.reading.marks import LIKELY, Marks
from qa_model.reading.records import Reader

# A mark is sure from here up, and surely absent from 1 - SURE down.
SURE = 0.7
WORTH_KEEPING = 0.02
# Past these, a reply is not read for what belongs to what, which takes their product in time.
MAX_VALUES, MAX_MENTIONS = 40, 120
MAX_ASKED_CHARACTERS = 500
# A value is read with this much of a long reply on either side.
AROUND = 300
MAX_CHECKED_CHARACTERS = 1200
SURE_OF_ANOTHER = 0.9


@dataclass(frozen=True)
class Noted:
    """A value's span. `belongs` has the chance of each of the passage's mentions, in order.

    It is `disputed` where the canonical question on its subject gave another amount.
    """

    start: int
    end: int
    probability: float
    chances: dict[str, float]
    belongs: tuple[float, ...] = ()
    disputed: bool = False

    @cached_property
    def topic(self) -> str:
        """The likeliest."""
        return max(TOPICS, key=lambda topic: self.chances.get(topic, 0))

    def share(self, topic: str) -> float:
        """The chance of a topic, less where several are likely, since a value has only one."""
        return self.chances.get(topic, 0) / max(1, sum(self.chances.get(t, 0) for t in TOPICS))


@dataclass(frozen=True)
class Notes:
    mentions: tuple[Mention, ...] = ()
    values: tuple[Noted, ...] = ()

    @property
    def is_too_much(self) -> bool:
        return len(self.values) > MAX_VALUES or len(self.mentions) > MAX_MENTIONS


@dataclass(frozen=True)
class View:
    """A passage as the reader sees it. `by_brand` holds the ranges of the brand's turns."""

    context: str
    by_brand: tuple[range, ...]

    @property
    def reply_start(self) -> int:
        return self.by_brand[-1].start

    def in_reply(self, start: int) -> bool:
        return start >= self.reply_start

    def is_asked(self, start: int) -> bool:
        """Whether it lies in the customer's last turn."""
        return max([0, *(each.stop for each in self.by_brand[:-1])]) <= start < self.reply_start

    def is_brands(self, start: int) -> bool:
        return any(start in turn for turn in self.by_brand)


def view_of(passage: Passage) -> View:
    earlier = passage.earlier.split("\n") if passage.earlier else []
    turns = [*earlier, passage.asked[-MAX_ASKED_CHARACTERS:], passage.reply]
    context, starts = prompts.lay_out(turns)
    brands = zip(starts[1::2], turns[1::2], strict=True)
    return View(context, tuple(range(at, at + len(turn)) for at, turn in brands if at is not None))


def read_notes(reader: Reader, passages: Sequence[Passage]) -> list[Notes]:
    """One reading of each passage finds its values, and one of each value what it is for."""
    views = list(map(view_of, passages))
    stated = reader.read([(prompts.STATED, view.context) for view in views])
    found = [_stated(view, each.marks) for view, each in zip(views, stated, strict=True)]
    pointed = [
        _pointed(view, value)
        for view, notes in zip(views, found, strict=True)
        for value in (() if notes.is_too_much else notes.values)
    ]
    readings = reader.read([(prompts.ABOUT, each.context) for each in pointed])
    abouts = zip(pointed, readings, strict=True)
    linked = []
    for notes in found:
        own = zip(() if notes.is_too_much else notes.values, abouts, strict=False)
        values = [_linked(value, notes, at, reading.marks) for value, (at, reading) in own]
        linked.append(replace(notes, values=tuple(values) or notes.values))
    return _cross_checked(reader, views, linked)


@dataclass(frozen=True)
class _Pointed:
    """The context for one value, less the stretch `cut` from the start of a long reply."""

    context: str
    value: tuple[int, int]
    cut: range

    def chance(self, marks: Marks, name: str, start: int, end: int) -> float:
        if start in self.cut:
            return 0.0
        shift = len(self.cut) * (start >= self.cut.stop)
        return marks.chance(name, *prompts.pointed((start - shift, end - shift), self.value))


def _stated(view: View, marks: Marks) -> Notes:
    """An amount is one value, whole, however much of it was marked, and is part of no mention."""
    shift = view.reply_start
    amounts = [(a + shift, b + shift) for _, a, b in amounts_in(view.context[shift:])]
    spans: dict[tuple[int, int], Noted] = {}
    for start, end, probability in marks.stretches(prompts.VALUE, FAINT):
        touched = [(a, b) for a, b in amounts if a < end and b > start]
        touched = touched if money_at(view.context, start, end) else []
        span = min([start, *(a for a, _ in touched)]), max([end, *(b for _, b in touched)])
        if start >= shift and not (span in spans and spans[span].probability >= probability):
            spans[span] = Noted(*span, round(probability, 3), _chances(marks, start, end))
    taken = [span for span in set(amounts) & spans.keys() if spans[span].probability >= LIKELY]
    notes = Notes(tuple(mentions_in(marks, view.context, taken)), tuple(spans.values()))
    return _with_a_bare_shop(view, notes, marks)


def _with_a_bare_shop(view: View, notes: Notes, marks: Marks) -> Notes:
    """A shop's name may be all of the answer about a town. The reader is then asked about that."""
    sure = [each for each in notes.mentions if each.probability >= LIKELY]
    shops = [m for m in sure if m.kind == "retailer" and view.in_reply(m.start)]
    is_of_a_town = any(m.kind == "place" and view.is_asked(m.start) for m in notes.mentions)
    if not (shops and is_of_a_town) or any(each.probability >= LIKELY for each in notes.values):
        return notes
    span = shops[0].start, shops[0].end
    return replace(notes, values=(Noted(*span, shops[0].probability, _chances(marks, *span)),))


def _chances(marks: Marks, start: int, end: int) -> dict[str, float]:
    others = (*prompts.MENTIONS, *prompts.REACHES, prompts.FIRST, prompts.BELONGS, prompts.ASIDE)
    found = marks.over(start, end).items()
    chances = {name: round(own, 3) for name, own in found if name not in others and ":" not in name}
    return {name: chance for name, chance in chances.items() if chance >= WORTH_KEEPING}


def _pointed(view: View, value: Noted) -> _Pointed:
    cut = range(view.reply_start, max(view.reply_start, value.start - AROUND))
    context = view.context[: cut.start] + view.context[cut.stop : value.end + AROUND]
    span = value.start - len(cut), value.end - len(cut)
    return _Pointed(prompts.point_at(context, *span), span, cut)


def _linked(value: Noted, notes: Notes, at: _Pointed, marks: Marks) -> Noted:
    """Both readings judge the value's topic and flags, and their mean is kept."""
    again = _chances(marks, *prompts.pointed(at.value, at.value))
    chances = {
        name: round((value.chances.get(name, 0) + again.get(name, 0)) / 2, 3)
        for name in sorted({*value.chances, *again} - {prompts.VALUE})
    }
    belongs = (
        1.0
        if (m.start, m.end) == (value.start, value.end) and m.kind == "retailer"
        else at.chance(marks, prompts.BELONGS, m.start, m.end)
        for m in notes.mentions
    )
    return replace(value, chances=chances, belongs=tuple(round(each, 3) for each in belongs))


def _cross_checked(reader: Reader, views: Sequence[View], found: list[Notes]) -> list[Notes]:
    """Where a reply has several plain prices, each must be the answer to its own question."""
    asked = [
        (at, index, question)
        for at, (view, notes) in enumerate(zip(views, found, strict=True))
        for index, question in _canonical_questions(view, notes)
    ]
    readings = reader.read([(question, views[at].context) for at, _, question in asked])
    for (at, index, _), reading in zip(asked, readings, strict=True):
        values, context = list(found[at].values), views[at].context
        own = context[values[index].start : values[index].end]
        given = {
            context[v.start : v.end]
            for v in values
            if v.start < reading.end and v.end > reading.start
        }
        if (
            given
            and own not in given
            and reading.probability * reading.span_probability >= SURE_OF_ANOTHER
        ):
            values[index] = replace(values[index], disputed=True)
            found[at] = replace(found[at], values=tuple(values))
    return found


def _canonical_questions(view: View, notes: Notes) -> list[tuple[int, str]]:
    questions = {}
    for index, value in enumerate(() if notes.is_too_much else notes.values):
        likely = {name for name, chance in value.chances.items() if chance >= LIKELY}
        own = [m for m, p in zip(notes.mentions, value.belongs, strict=True) if p >= LIKELY]
        last = {mention.kind: view.context[mention.start : mention.end] for mention in own}
        if "price" in likely and "product" in last:
            subject = " ".join(filter(None, (last["product"], last.get("variant"))))
            questions[index] = prompts.canonical("price", subject)
    unique = [(i, q) for i, q in questions.items() if [*questions.values()].count(q) == 1]
    return unique if len(questions) > 1 and len(view.context) <= MAX_CHECKED_CHARACTERS else []
