"""Proposals: everyday questions that agents keep answering alike, in words fit for anyone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.dialogue.understanding.hearing import hear
from bot.dialogue.understanding.parts import is_everyday
from ingest.cleaning.personal import may_be_called, names_in
from ingest.records import Passage
from knowledge.facts.answers import MAX_ANSWER_BYTES, MAX_QUESTION_CHARACTERS
from knowledge.history.matching import Index, Matcher, stems_of
from knowledge.topics.registry import all_topics
from knowledge.topics.topic import Entry
from qa_model.reading.marks import LIKELY
from qa_model.reading.records import Reader

# A reply is held against this many others, which must be at least this like it.
NEIGHBOURS, ALIKE = 8, 0.15
SHORTEST_WORDS, MAY_BE_EVERYDAY = 4, 0.3
# A sentence stays if other replies have this share of its longer words.
BORNE_OUT = 0.34
PERSONAL = ("order", "refund", "complaint", "safety", "legal", "other_language")
SENTENCE = re.compile(r"\S.*?(?:[.!?]+(?=\s|$)|$)")
PLACEHOLDER = re.compile(r"\[(?:email|order|code|number|address|link)\]")
# A word that may be somebody's name or number.
TELLING = re.compile(r"(?<![.!?] )(?<!^)\b[A-Z][\w'-]+|\w*\d\w*")


@dataclass(frozen=True)
class Proposal:
    """`evidence` has one passage of each customer, newest first."""

    entry: Entry
    evidence: tuple[Passage, ...]


def mine(
    passages: Sequence[Passage], customers: Mapping[str, str], reader: Reader, matcher: Matcher
) -> list[Proposal]:
    """`passages` are newest first, and `customers` has each thread's."""
    worded = [each for each in passages if len(each.reply.split()) >= SHORTEST_WORDS]
    everyday = [each for each in worded if _is_general(each, reader)]
    index = Index([f"{each.asked} {each.reply}" for each in everyday])
    groups = [list(_answered_alike(each, everyday, index, matcher)) for each in everyday]
    proposals, taken = [], set[Passage]()
    for group in sorted(groups, key=len, reverse=True):
        told = {customers.get(each.thread): each for each in reversed(group) if each not in taken}
        own = [each for each in everyday if told.get(customers.get(each.thread)) is each]
        if group[0] not in taken and len(own) > 1 and (entry := _entry(own, matcher)):
            proposals.append(Proposal(entry, tuple(own)))
            taken.update(group)
    return sorted(proposals, key=lambda each: -len(each.evidence))


def _is_general(passage: Passage, reader: Reader) -> bool:
    heard = hear(reader, passage.asked[: 2 * MAX_QUESTION_CHARACTERS])
    others = (*PERSONAL, *(topic.label for topic in all_topics().values() if topic.mentions))
    return is_everyday(heard, MAY_BE_EVERYDAY) and heard.chance(*others) < LIKELY


def _answered_alike(
    passage: Passage, passages: Sequence[Passage], index: Index, matcher: Matcher
) -> Iterator[Passage]:
    yield passage
    entry = Entry(passage.asked[-MAX_QUESTION_CHARACTERS:], passage.reply[:MAX_ANSWER_BYTES])
    for at, likeness in index.nearest(" ".join(entry), NEIGHBOURS + 1):
        other = passages[at]
        is_near = other.thread != passage.thread and likeness >= ALIKE
        if is_near and matcher.agrees(other.reply, entry):
            yield other


def _entry(group: Sequence[Passage], matcher: Matcher) -> Entry | None:
    """The wording that covers most of the customers' messages."""
    answers = [text for each in group if (text := _answer(each, group))]
    questions = [text for each in group for text in _questions(each, group)]
    if not (answers and questions):
        return None
    answer = max(answers, key=lambda text: _merit(text, group))
    entries = [Entry(question, answer) for question in questions[:NEIGHBOURS]]
    chances = [matcher.coverage(each.asked, entries) for each in group[:NEIGHBOURS]]
    own = [matcher.coverage(each.question, [each])[0] for each in entries]
    scores = [mine * sum(column) for mine, *column in zip(own, *chances, strict=True)]
    return entries[scores.index(max(scores))]


def _answer(passage: Passage, group: Sequence[Passage]) -> str:
    """Without the sentences that were for this customer alone."""
    said = " ".join(each.reply for each in group if each is not passage)
    known, kept = stems_of(said), []
    for sentence in SENTENCE.findall(passage.reply):
        own = {stem for stem in stems_of(sentence) if len(stem) > 3}
        is_shared = own and len(own & known) >= BORNE_OUT * len(own)
        if is_shared and _is_anyones(sentence, said) and not sentence.endswith("?"):
            kept.append(sentence)
    text = " ".join(kept)
    is_fit = len(text.split()) >= SHORTEST_WORDS and len(text.encode()) <= MAX_ANSWER_BYTES
    return _capitalised(text) if is_fit else ""


def _merit(answer: str, group: Sequence[Passage]) -> float:
    """What several replies say counts for it, and what only one says against it."""
    replies = [stems_of(each.reply) for each in group]
    return sum(1 if sum(stem in own for own in replies) > 1 else -0.5 for stem in stems_of(answer))


def _questions(passage: Passage, group: Sequence[Passage]) -> Iterator[str]:
    said = " ".join(f"{each.asked} {each.reply}" for each in group if each is not passage)
    for sentence in SENTENCE.findall(passage.asked):
        is_fit = len(sentence.split()) > 1 and len(sentence) <= MAX_QUESTION_CHARACTERS
        if is_fit and _is_anyones(sentence, said):
            yield _capitalised(sentence)


def _is_anyones(sentence: str, others: str) -> bool:
    """Each name and figure in it must be in another customer's thread too."""
    known = set(re.findall(r"[\w'-]+", others.lower())) | set(re.findall(r"\w+", others.lower()))
    telling = {
        *TELLING.findall(sentence),
        *names_in([sentence], [sentence]),
        *may_be_called(sentence),
    }
    strange = {word for word in map(str.lower, telling) if not word.startswith("i'")} - known
    return not (strange or PLACEHOLDER.search(sentence))


def _capitalised(text: str) -> str:
    return text[0].upper() + text[1:] if re.match(r"\w+[ ,!]", text) else text
