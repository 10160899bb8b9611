"""Looking up what a message asks on one topic, and putting the result into slots and a report."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain

from bot.dialogue.routing.router import Report
from bot.dialogue.turn import DialogueState, LookUp
from bot.dialogue.understanding.hearing import Heard
from bot.dialogue.understanding.mending import mended
from bot.dialogue.understanding.pointing import POST, singled_out
from bot.dialogue.understanding.subjects import is_only_its_form, understand, unexplained
from bot.dialogue.wording.facts import describe, word_question_back
from bot.dialogue.wording.reports import Result, report_on, results_of
from knowledge.catalogue.lexicon import Lexicon
from knowledge.catalogue.names import difference, name_words
from knowledge.catalogue.variants import COLOURS
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, best_known
from knowledge.topics.phrasebook import USUAL, Phrasebook
from knowledge.topics.topic import Topic

MAX_SUBJECTS = 4
SURE_OF_A_KIND = 0.95
UNKNOWN = (Reason.NEVER_STATED, Reason.LONGER_NAME, Reason.UNKNOWN_VARIANT, Reason.NO_SUBJECT)
INCOMPLETE = (Reason.NO_SUBJECT, Reason.AMBIGUOUS, Reason.SEVERAL_SHOWN)


@dataclass(frozen=True)
class Ask:
    """A message on one topic. It `is_alone` if it asks about no other."""

    account: str
    topic: Topic
    heard: Heard
    now: datetime
    is_alone: bool = True
    lexicon: Lexicon = field(default_factory=Lexicon)
    say: Phrasebook = USUAL


def answer(look_up: LookUp, ask: Ask, state: DialogueState) -> tuple[DialogueState, Report]:
    ask = replace(ask, heard=mended(ask.heard, ask.lexicon, ask.topic))
    results, unread = _results(look_up, ask, state)
    left = unexplained(ask.heard, ask.topic, is_alone=ask.is_alone)
    unread += [words for words in left if not _is_said(words, results)]
    unread += ["whether it is about the shop"] * is_only_its_form(ask.heard, ask.topic, state)
    unread += [] if state.get(POST) else _kinds_alone(ask, results)
    unread += _other_colours(ask, results)
    picked = singled_out(ask.heard, ask.topic, len(results)) if state.get(POST) else []
    unread += [words for words in picked if not _is_said(words, results)]
    report = report_on(results, ask.say)
    question, missing = next((r for r in results if isinstance(r[1], NoFact)), results[-1])
    is_incomplete = isinstance(missing, NoFact) and missing.reason in INCOMPLETE
    if isinstance(missing, NoFact) and is_incomplete and not unread and len(results) == 1:
        outcome = "incomplete_again" if state.get("outcome") == "incomplete" else "incomplete"
        reply = word_question_back(question, missing, ask.say)
    elif isinstance(missing, NoFact) or unread:
        outcome, reply = "unanswered", None
    else:
        outcome, reply = "found", report.draft
    if unread and (isinstance(missing, Fact) or is_incomplete):
        why = f"Not understood: {', '.join(unread)} ({describe(question)})."
        report = replace(report, reason="not_understood", explanation=why)
    slots = _slots(ask.topic, _as_found(question, missing))
    # One product takes the post's place. Of several, a follow-up may be about any.
    if question.post and (len(results) > 1 or not isinstance(missing, Fact)):
        slots |= {"product": None} if not _names_one(ask, missing) else {}
    elif slots.get("product"):
        slots |= {POST: None}
    return slots | {"outcome": outcome, "reply": reply}, report


def _names_one(ask: Ask, missing: Finding) -> bool:
    """Whether the customer has chosen a product, of which only the variant is open."""
    is_named = any(each.kind == "product" for each in ask.heard.mentions)
    return is_named and isinstance(missing, NoFact)


def _results(look_up: LookUp, ask: Ask, state: DialogueState) -> tuple[list[Result], list[str]]:
    """Of the first way of taking it that the history knows, with any subjects past the limit.

    Words that name a variant of the product before mean that, whatever other product has them.
    """
    tried = []
    for asked in understand(ask.heard, state, is_alone=ask.is_alone):
        questions = [replace(each, post=state.get(POST)) for each in ask.topic.ask(asked)]
        results = results_of(lambda q: look_up(ask.account, q, ask.now), questions[:MAX_SUBJECTS])
        tried.append((results, list(map(describe, questions[MAX_SUBJECTS:]))))
    going_on = (way for way in tried if all(_names_a_variant(*each, state) for each in way[0]))
    known = (
        way
        for way in tried
        if not any(isinstance(found, NoFact) and found.reason in UNKNOWN for _, found in way[0])
    )
    return next(chain(going_on, known), tried[0])


def _names_a_variant(question: Question, finding: Finding, state: DialogueState) -> bool:
    fact = best_known(finding)
    if not (fact and fact.variant and question.product == state.get("product")):
        return False
    own = difference(name_words(question.variant or ""), name_words(fact.variant))
    return own.is_part and all(each.variants for each in fact.evidence)


def _kinds_alone(ask: Ask, results: Sequence[Result]) -> list[str]:
    """ "Oil" is the brand's lip oil only in a message that is beyond doubt about its price."""
    pairs = ((q.product, found.subject) for q, found in results if isinstance(found, Fact))
    kinds = [
        asked
        for asked, name in pairs
        if asked and name and name_words(asked) == name_words(name)[1:][-1:]
    ]
    is_sure = ask.heard.chance(ask.topic.label) >= SURE_OF_A_KIND or ask.heard.after
    return [] if is_sure else kinds


def _other_colours(ask: Ask, results: Sequence[Result]) -> list[str]:
    """A colour in the message, where the answer is about a product of another."""
    facts = (found for _, found in results if isinstance(found, Fact) and found.also_known_as)
    told = COLOURS & set(name_words(" ".join(f"{f.subject} {f.variant or ''}" for f in facts)))
    return sorted(COLOURS & set(name_words(ask.heard.unmarked)) - told) if told else []


def _is_said(words: str, results: Sequence[Result]) -> bool:
    """Whether the answer itself has these words, as "per metre" may be the price's condition."""
    facts = (found for _, found in results if isinstance(found, Fact))
    own = (f"{each.subject or ''} {each.variant or ''} {each.condition or ''}" for each in facts)
    asked = name_words(words)
    return bool(asked) and any(difference(asked, name_words(each)).is_part for each in own)


def _as_found(question: Question, finding: Finding) -> Question:
    """A follow-up is about the product, whatever size or colour was taken for part of its name."""
    if not (isinstance(finding, Fact) and finding.also_known_as):
        return question
    return replace(question, product=finding.subject, variant=question.variant or finding.variant)


def _slots(topic: Topic, question: Question) -> dict[str, str | None]:
    """The product outlives a shipping question, and the destination a price question."""
    slots: dict[str, str | None] = {"topic": None if topic.is_matched else topic.name}
    if "product" in topic.mentions:
        slots |= {"product": question.product, "variant": question.variant}
    elif question.product:
        slots |= {"product": question.product}
    if "service" in topic.mentions:
        slots |= {"place": question.place, "reach": question.reach, "service": question.service}
    return slots
