"""Learning the wording that a brand pastes around its answers, and taking it off again.

A template is an opening or a closing that many replies share, whatever they go on to say.
Frequent answers ("We do!") and conditions ("Mainland only.") are shared too, so wording that
could carry an answer is never a template.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal, NamedTuple

MIN_COUNT = 3
MIN_SHARE = 0.02
MAX_WORDS = 9
TOGETHER = 0.8
NAME, INITIALS = "{name}", "{initials}"

WORD = re.compile(r"\[\w+\]|[^\W_]+(?:['-][^\W_]+)*")
BREAK = re.compile(r"[^\w\s'\"()&/$£€-]|\s-|\n")
SENTENCE_BREAK = re.compile(r"[^\w\s'\"()&/$£€,:-]|\s-|\n")
# An agent's mark at the end of a reply, before any link or part number: ^AB, -Sam, /jo, *KC 1/2.
SIGNATURE = re.compile(
    r"(?:\^ ?[^\W\d]+|(?:(?<=[\s.!?)\]])[-–—~*/]|(?<=[.!?)\]] )[-–—~*] )"
    r"(?!(?:UK|US|USA|EU)\b)[A-Z][^\W\d]{1,11}(?: [A-Z]\b\.?)?|"
    r"(?<=[.!?] )[/~*-][a-z]{2,3})"
    r"(?=(?:\s*(?:\[link\]|\(?\d/\d\)?)){0,3}[\s.]*$)"
)
CARRIES_AN_ANSWER = re.compile(
    r"\d|\[|n't\b|\b(?:yes|yep|yeah|yup|no|not|nope|never|sure|course|absolutely|definitely|"
    r"certainly|indeed|correct|afraid|sadly|unfortunately|sorry|only|except|excluding|until|"
    r"today|each|per|month|free|sale|offer|price|ship\w*|deliver\w*|post\w*|stock\w*)\b|"
    r"\b(?:we|you|it|they) (?:do|does|can|are|is)\b"
)
LEADS_TO_A_SUBJECT = re.compile(r"(?:\b(?:the|a|an|our|to|in|at|for|is|and)|'s) \{name\}")
GREETS = re.compile(
    r"(?:(?:well|oh|why) )?(?:hi+|hiya|hey+a?|hello+|howdy|g'?day|kia ora|yo|ahoy|aloha|ciao|hola|"
    r"hallo|moin|bonjour|greetings|dear|(?:good )?(?:morning|afternoon|evening)|good day)\b",
    re.I,
)
BIDS_FAREWELL = re.compile(
    r"\b(?:x+|(?:xo)+|cheers|thanks?|ta|regards|best|love|hugs|happy|stay|keep|enjoy|take care|"
    r"warmly|team|crew|greetings)\b",
    re.I,
)
BEFORE_A_NAME = re.compile(
    rf"(?:{GREETS.pattern}(?: there| again)?|(?:many )?thanks?(?: you)?(?: so much)?), ", re.I
)
TITLE = re.compile(r"\b(?:Mrs?|Ms|Mx|Dr)\.? (?=[A-Z])")

Edge = Literal["opening", "closing"]


class Template(NamedTuple):
    edge: Edge
    wording: str


class _Candidate(NamedTuple):
    template: Template
    cut: int  # where the rest of the reply starts, or ends
    name: str | None = None


@dataclass(frozen=True)
class Stripped:
    """A reply without its templates, and the name that its greeting held."""

    text: str
    name: str | None


def learn_templates(replies: Sequence[str]) -> Counter[Template]:
    """The templates of one account, with the number of replies that use each."""
    seen: Counter[Template] = Counter()
    without_figures: Counter[Template] = Counter()
    after_greeting: Counter[tuple[Template, Template]] = Counter()
    plain_replies = 0
    for reply in map(_unsigned, replies):
        openings, closings = list(_openings(reply)), list(_closings(reply))
        candidates = [*openings, *closings]
        greetings = [each.template for each in openings if GREETS.match(each.template.wording)]
        after_greeting.update((first, last.template) for first in greetings for last in closings)
        seen.update(each.template for each in candidates)
        if not re.search(r"\d", reply):
            plain_replies += 1
            without_figures.update(each.template for each in candidates)
    # A greeting and a closing that seldom come apart are one saved reply.
    paired = {
        last
        for (first, last), count in after_greeting.items()
        if count >= TOGETHER * max(seen[first], seen[last])
    }
    return Counter(
        {
            template: count
            for template, count in seen.items()
            if count >= max(MIN_COUNT, MIN_SHARE * len(replies))
            # Other wording that only ever comes with figures belongs to them.
            and (
                template in paired
                or _is_courtesy(template)
                or without_figures[template] / count >= 0.3 * plain_replies / len(replies)
            )
            and not CARRIES_AN_ANSWER.search(template.wording)
            and not LEADS_TO_A_SUBJECT.search(template.wording)
        }
    )


def _is_courtesy(template: Template) -> bool:
    if template.edge == "closing":
        return bool(BIDS_FAREWELL.match(template.wording))
    greeting = GREETS.match(template.wording)
    return bool(greeting and len(template.wording[greeting.end() :].split()) <= 1)


def strip_templates(reply: str, templates: Counter[Template]) -> Stripped:
    """Take off the longest opening and closing that leave something behind."""
    reply = _unsigned(reply)
    if closings := [each for each in _closings(reply) if each.template in templates]:
        reply = reply[: closings[-1].cut].rstrip(" \n,-–—~")
    openings = [each for each in _openings(reply) if each.template in templates]
    if not openings:
        return Stripped(reply, None)
    rest = re.sub(r"^[^\w\[$£€₹¥₦₱(\"]+", "", reply[openings[-1].cut :])
    name = next((each.name for each in openings if each.name), None)
    return Stripped(rest[:1].upper() + rest[1:], name)


def edges(reply: str, templates: Counter[Template]) -> tuple[str, str]:
    """A reply's opening and closing as they were written, less the name in the greeting."""
    reply = _unsigned(reply)
    openings = [each for each in _openings(reply) if each.template in templates]
    closings = [each for each in _closings(reply) if each.template in templates]
    opening = ""
    if openings:
        following = re.compile(r"[\w\[$£€(\"]|$").search(reply, openings[-1].cut)
        opening = reply[: following.start() if following else None].strip()
        for name in {each.name for each in openings if each.name}:
            opening = re.sub(rf",? {re.escape(name)}\b", "", opening)
    return opening, reply[closings[-1].cut :] if closings else ""


def signer(reply: str) -> str | None:
    """The first name with which an agent signed, which customers may use too."""
    signature = SIGNATURE.search(reply)
    name = signature and re.search(r"[A-Z][a-z]{2,}", signature[0])
    return name[0] if name else None


def _unsigned(reply: str) -> str:
    """Without the agent's mark, and without a title before the name in the greeting."""
    reply = TITLE.sub("", reply[:30], count=1) + reply[30:]
    return re.sub(r" ?\^[A-Z]{2,3}\b", "", SIGNATURE.sub("", reply)).strip()


def _openings(reply: str) -> Iterator[_Candidate]:
    """Each run of first words that ends at a break, shortest first."""
    words = list(islice(WORD.finditer(reply), MAX_WORDS + 1))
    wording: list[str] = []
    name = None
    for index, (word, following) in enumerate(pairwise(words)):
        ends = bool(BREAK.search(reply[word.end() : following.start()]))
        in_first_sentence = not SENTENCE_BREAK.search(reply[words[0].end() : word.start()])
        greeted = index == 1 or (index == 2 and reply[words[1].end() : word.start()] == " ")
        greeted |= bool(BEFORE_A_NAME.fullmatch(reply, 0, word.start()))
        is_name = word[0][0].isupper() and not CARRIES_AN_ANSWER.search(word[0].lower())
        if ends and not name and greeted and in_first_sentence and is_name:
            name = word[0]
            wording.append(NAME)
        else:
            wording.append(word[0].lower())
        if ends:
            yield _Candidate(Template("opening", " ".join(wording)), word.end(), name)


def _closings(reply: str) -> Iterator[_Candidate]:
    """Each run of last words that starts at a break, shortest first."""
    words = list(WORD.finditer(reply))[-MAX_WORDS - 1 :]
    wording: list[str] = []
    for word, before in zip(words[::-1], words[-2::-1], strict=False):
        signs = not wording and re.fullmatch(r"(?!UK|US|EU)[A-Z]{2,3}", word[0])
        wording.insert(0, INITIALS if signs else word[0].lower())
        gap = reply[before.end() : word.start()]
        if before[0] == "[link]" or SENTENCE_BREAK.search(gap):
            yield _Candidate(Template("closing", " ".join(wording)), word.start())
