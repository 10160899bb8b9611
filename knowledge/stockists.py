"""Whether the brand is sold at a retailer or in a town. Nothing is inherited."""

import re
from dataclasses import replace
from string import capwords

from knowledge.inquiry import Inquiry, held
from knowledge.places import resolve
from knowledge.readings import DOUBT, View, read_stance
from knowledge.records import Fact, Finding, NoFact, Origin, Reason, Topic
from knowledge.rulings import rulings_on
from knowledge.words import words
from qa_model import prompts

MAX_NAME_WORDS = 6
PREMISES = ("store", "shop", "branch")
A_BRANCH = re.compile(r"(?<=\w) (?:stores?|shops?|branch(?:es)?)$")
PROPER_NAME = re.compile(r"(?:[A-Z&][\w'&-]* ?)+")
YES_OR_PRONOUN = frozenset(words("yes yep yeah we we're i i'm it it's they you sure of course"))


def find_stockist(inquiry: Inquiry) -> Finding:
    name, shelf = inquiry.question.stockist or "", inquiry.shelf
    if not (named := _key(name)):
        return NoFact(Reason.NO_SUBJECT)
    views = [View(each) for each in shelf.newest(*(shelf.spellings(word) for word in named))]
    name = A_BRANCH.sub("", name)
    question = prompts.STOCKIST.format(stockist=name)
    readings = inquiry.reader.read([(question, view.context) for view in views])
    statements = [read_stance(*pair) for pair in zip(views, readings, strict=True)]
    ruled = [r for r in rulings_on(shelf, Topic.STOCKIST) if _key(r.ruling.subject) == named]
    statements += [each.statement for each in ruled]
    subject = ruled[-1].ruling.subject if ruled else _as_written(name, views)
    finding = inquiry.conclude((each for each in statements if each), subject)
    is_read = isinstance(finding, Fact) and finding.evidence[0].origin is Origin.REPLY
    is_town = resolve(name, shelf.profile.home).within
    if isinstance(finding, Fact) and finding.value and is_read and is_town:
        return _with_shop(inquiry, finding)
    return finding


def _key(name: str) -> list[str]:
    return [word for word in words(name) if word not in PREMISES][:MAX_NAME_WORDS]


def _with_shop(inquiry: Inquiry, fact: Fact) -> Finding:
    """A yes for a town is of little use without the shop, where the brand named one."""
    view = View(fact.evidence[0].passage)
    unremarkable = YES_OR_PRONOUN | set(words(fact.subject or ""))
    if all(set(words(name)) <= unremarkable for name in PROPER_NAME.findall(view.passage.reply)):
        return fact
    questions = (prompts.SHOP_IN.format(place=fact.subject), prompts.WHICH_SHOP)
    for reading in inquiry.reader.read([(question, view.context) for question in questions]):
        shop = reading.text if reading.probability >= DOUBT and view.by_brand(reading) else ""
        if shop[:1].isupper() and set(words(shop)) - unremarkable and "[" not in shop:
            return replace(fact, condition=f"at {shop}")
    return held(fact, Reason.UNCLEAR)


def _as_written(name: str, views: list[View]) -> str:
    """The name with the brand's own capitals, where it has written it."""
    for view in views:
        if written := re.search(re.escape(name), view.passage.reply, re.I):
            return written[0]
    return name if name != name.lower() else capwords(name)
