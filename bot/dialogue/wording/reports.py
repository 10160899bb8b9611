"""What a look-up found, as a draft with its reason and its sources."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.dialogue.routing.router import Report
from bot.dialogue.turn import Claim, Source
from bot.dialogue.wording.facts import WHY, WHY_NOT, describe, word_fact
from knowledge.facts.lines import subject_of
from knowledge.statements.records import Origin, Statement
from knowledge.statements.values.types import Wording, write_value
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, best_known
from knowledge.topics.phrasebook import USUAL, Phrasebook
from knowledge.topics.registry import topic_named

Result = tuple[Question, Finding]

# Up to this many of a post's products are all priced in one reply.
FEW_SHOWN = 3
RIVALS_KEPT = 3


def results_of(find: Callable[[Question], Finding], questions: Iterable[Question]) -> list[Result]:
    results: list[Result] = []
    for question in questions:
        found = find(question)
        is_several = isinstance(found, NoFact) and found.reason is Reason.SEVERAL_SHOWN
        names = found.options if isinstance(found, NoFact) and is_several else ()
        is_few = len(names) <= FEW_SHOWN and not question.guess
        each = [(own := replace(question, product=name), find(own)) for name in names if is_few]
        is_whole = each and all(isinstance(fact, Fact) for _, fact in each)
        results += each if is_whole else [(question, found)]
    return results


def report_on(results: Sequence[Result], say: Phrasebook = USUAL) -> Report:
    known = [(question, fact) for question, found in results if (fact := best_known(found))]
    question, decisive = next((r for r in results if isinstance(r[1], NoFact)), results[-1])
    stances = {is_confirmed(*each) for each in known}
    stance = stances.pop() if len(stances) == 1 else None
    worded = (word_fact(fact, is_confirmed(question, fact), say) for question, fact in known)
    return Report(
        reason=decisive.reason if isinstance(decisive, NoFact) else "fact",
        explanation=f"{explain(decisive)[:-1]} ({describe(question)}).",
        draft=" ".join(dict.fromkeys(worded)) or None,
        stance=None if stance is None else "yes" if stance else "no",
        sources=tuple(source_of(fact.evidence[0]) for _, fact in known),
        questions=tuple(question for question, _ in results),
        claims=tuple(claim_of(*each) for each in known),
        options=decisive.options if isinstance(decisive, NoFact) else (),
    )


def claim_of(question: Question, fact: Fact) -> Claim:
    others = dict.fromkeys(each.written for each in fact.timeline if each.value != fact.value)
    stated = fact.topic, subject_of(fact), write_value(fact.value)
    return Claim(question, *stated, fact.condition, tuple(others)[:RIVALS_KEPT])


def is_confirmed(question: Question, fact: Fact) -> bool | None:
    return topic_named(fact.topic).confirms(question, fact)


def explain(finding: Finding) -> str:
    if isinstance(finding, NoFact):
        return WHY_NOT[finding.reason]
    origin = finding.evidence[0].origin
    is_saved = isinstance(finding.value, Wording) and origin is not Origin.SHOP
    return "A saved answer covers this." if is_saved else WHY[origin]


def source_of(statement: Statement) -> Source:
    passage = statement.passage
    return Source(passage.thread, passage.said_at, passage.asked, passage.reply, statement.span)
