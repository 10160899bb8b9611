"""Whether the brand is sold at a retailer or in a town. Nothing is inherited."""

import re
from dataclasses import replace
from string import capwords

from knowledge.inquiry import Inquiry, held
from knowledge.labels import NEGATION
from knowledge.places import resolve
from knowledge.readings import DOUBT, View, read_stance
from knowledge.records import Fact, Finding, NoFact, Origin, Reason, Statement, Topic
from knowledge.rulings import rulings_on
from knowledge.words import words
from qa_model import prompts

MAX_NAME_WORDS = 6
NOT_SOLD = r"(?:(?:\bnot|n't)(?: sold| stocked| available)?|\bno stockists?) (?:in|at|on)"
PREMISES = ("store", "shop", "branch")
A_BRANCH = re.compile(r"(?<=\w) (?:stores?|shops?|branch(?:es)?)$")
PROPER_NAME = re.compile(r"(?:[A-Z&][\w'&-]* ?)+")
YES_OR_PRONOUN = frozenset(
    words("yes yep yeah we we're i i'm it it's they are do you sure of course")
)


def find_stockist(inquiry: Inquiry) -> Finding:
    name, shelf = inquiry.question.stockist or "", inquiry.shelf
    if not (named := _key(name)):
        return NoFact(Reason.NO_SUBJECT)
    views = [View(each) for each in shelf.newest(*(shelf.spellings(word) for word in named))]
    name = A_BRANCH.sub("", name)
    question = prompts.STOCKIST.format(stockist=name)
    readings = inquiry.reader.read([(question, view.context) for view in views])
    denial = rf"{NOT_SOLD} {re.escape(name)}\b(?!'s| (?-i:[A-Z]))"
    statements = [read_stance(*pair, denial) for pair in zip(views, readings, strict=True)]
    is_town = bool(resolve(name, shelf.profile.home).within)
    if is_town:
        statements = [each and _sure_with_a_shop(inquiry, each, name) for each in statements]
    ruled = [r for r in rulings_on(shelf, Topic.STOCKIST) if _key(r.ruling.subject) == named]
    statements += [each.statement for each in ruled]
    subject = ruled[-1].ruling.subject if ruled else _as_written(name, views)
    finding = inquiry.conclude((each for each in statements if each), subject)
    is_read = isinstance(finding, Fact) and finding.evidence[0].origin is Origin.REPLY
    if isinstance(finding, Fact) and finding.value and is_read and is_town:
        return _with_shop(inquiry, finding)
    return finding


def _key(name: str) -> list[str]:
    return [word for word in words(name) if word not in PREMISES][:MAX_NAME_WORDS]


def _sure_with_a_shop(inquiry: Inquiry, said: Statement, town: str) -> Statement:
    """A shop's name is a yes to "where can I buy it?", though it has no such word."""
    may_be_yes = said.value is True and not said.sure and not NEGATION.search(said.passage.reply)
    return replace(said, sure=True) if may_be_yes and _shop(inquiry, said, town) else said


def _with_shop(inquiry: Inquiry, fact: Fact) -> Finding:
    """A yes for a town is of little use without the shop, where the brand named one."""
    town = fact.subject or ""
    for said in fact.evidence:
        if shop := _shop(inquiry, said, town):
            return replace(fact, condition=f"at {shop}")
        if any(_is_a_name(name, town) for name in PROPER_NAME.findall(said.passage.reply)):
            return held(fact, Reason.UNCLEAR)
    return fact


def _shop(inquiry: Inquiry, said: Statement, town: str) -> str | None:
    view = View(said.passage)
    questions = (prompts.SHOP_IN.format(place=town), prompts.WHICH_SHOP)
    for reading in inquiry.reader.read([(question, view.context) for question in questions]):
        shop = reading.text if reading.probability >= DOUBT and view.by_brand(reading) else ""
        if shop[:1].isupper() and _is_a_name(shop, town) and "[" not in shop:
            return shop
    return None


def _is_a_name(text: str, town: str) -> bool:
    return bool(set(words(text)) - YES_OR_PRONOUN - set(words(town)))


def _as_written(name: str, views: list[View]) -> str:
    """The name with the brand's own capitals, where it has written it."""
    for view in views:
        if written := re.search(re.escape(name), view.passage.reply, re.I):
            return written[0]
    return name if name != name.lower() else capwords(name)
