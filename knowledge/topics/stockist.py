"""Which shops, and in which towns, sell the brand. Nothing is inherited."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from knowledge.catalogue.names import Match, difference, match, name_words
from knowledge.places.resolving import resolve
from knowledge.statements.locale import Locale
from knowledge.statements.records import Name, Origin, Role, Statement
from knowledge.statements.values.types import YES_OR_NO
from knowledge.topics.findings import Fact, Finding, NoFact, Question, Reason, doubted, renamed
from knowledge.topics.phrasebook import Sentence
from knowledge.topics.topic import Asked, Record, Topic

STOCKED = Sentence("stockist_yes", "Yes, you can find us in {stockist}{details}.")
NOT_STOCKED = Sentence("stockist_no", "Sorry, we're not stocked in {stockist}{details}.")
WHICH_STOCKIST = Sentence("which_stockist", "Which shop or town do you have in mind?")


class Stockist(Topic):
    name, title, order = "stockist", "Stockist", 60
    label, mark = "stockist", "stockist"
    sentences = (STOCKED, NOT_STOCKED, WHICH_STOCKIST)
    mentions = ("retailer", "place")
    values = YES_OR_NO
    telltale = re.compile(
        r"\b(?:stock|sell|sold|carr|shop|store|dealer|retail|resell|avail|where|"
        r"(?:are|r) (?:yo)?u|(?:yo)?ur\b|can i)",
        re.I,
    )

    def ask(self, asked: Asked) -> list[Question]:
        towns = [place.name for place in asked.places if "place" in asked.fresh]
        if len(asked.retailers) == len(towns) == 1:
            return [Question(self.name, place=towns[0], stockist=asked.retailers[0])]
        subjects = [*asked.retailers, *towns]
        return [Question(self.name, stockist=subject) for subject in subjects or [None]]

    def ask_back(self, question: Question) -> Sentence:
        return WHICH_STOCKIST

    def look_up(self, question: Question, record: Record) -> Finding:
        if not question.stockist:
            return NoFact(Reason.NO_SUBJECT)
        if question.place:
            return self._at_branch(question.stockist, question.place, record)
        said, town = record.said(self.mark), resolve(question.stockist, record.locale.home)
        in_town = [
            each for each in said if each.place == town and (each.value or not each.retailers)
        ]
        shops_named = (name for each in in_town for name in each.retailers)
        is_a_shop = not town.is_known and any(_is_called(question.stockist, n) for n in shops_named)
        if is_a_shop or not in_town:
            return self._at_shop(question.stockist, record)
        # "No branch there, but Z has us" is no refusal.
        refusals = {each.passage for each in in_town if not each.value}
        in_town += [s for s in said if s.passage in refusals and s.value and not s.place]
        name = max((each.place.name for each in in_town if each.place), key=str.istitle)
        finding = record.conclude(self, in_town + _to_all(said), name)
        if not (isinstance(finding, Fact) and finding.value):
            return finding
        if not (shops := _shops(finding, said)):
            is_ruled = finding.evidence[0].origin is not Origin.REPLY
            return finding if is_ruled or not town.is_known else doubted(finding, Reason.UNCLEAR)
        latest = finding.evidence[0].when
        since = (
            s for s in said if s.when > latest and town.name.lower() in s.passage.reply.lower()
        )
        if any(each.nearby or each.retailers for each in since):
            return doubted(finding, Reason.UNCLEAR)  # it may have moved to another shop
        named = ", ".join(filter(None, (f"at {' and '.join(shops)}", finding.condition)))
        answers = [self._at_shop(shop, record) for shop in shops]
        drafts = (each if isinstance(each, Fact) else each.draft for each in answers)
        finding = replace(finding, condition=named)
        is_dropped = any(each and not each.value for each in drafts)
        return doubted(finding, Reason.CONFLICT) if is_dropped else finding

    def questions_on(self, statement: Statement, record: Record) -> Iterator[Question]:
        if statement.is_quote and statement.sure:
            names = [statement.place.name] if statement.place else []
            names += [name.text for name in statement.retailers[-1:]]
            yield from (Question(self.name, stockist=name) for name in names)

    def about(self, ruled: Statement, subject: str, variant: str, locale: Locale) -> Statement:
        town = resolve(subject, locale.home)
        return (
            replace(ruled, place=town)
            if town.is_known
            else replace(ruled, retailers=(Name(subject),))
        )

    def word(self, fact: Fact) -> tuple[Sentence, dict[str, str]]:
        return STOCKED if fact.value else NOT_STOCKED, {"stockist": str(fact.subject)}

    def _at_branch(self, shop: str, town: str, record: Record) -> Finding:
        """A yes for a shop is none for its branch in a town that was not named with it."""
        finding, place = self._at_shop(shop, record), resolve(town, record.locale.home)
        if not (isinstance(finding, Fact) and finding.value):
            return finding
        replies = {each.passage for each in finding.evidence}
        there = (s for s in record.said(self.mark) if s.passage in replies and s.place == place)
        return finding if any(s.value for s in there) else doubted(finding, Reason.EXCEPTION)

    def _at_shop(self, shop: str, record: Record) -> Finding:
        said = record.said(self.mark)
        own = [each for each in said if any(_is_called(shop, name) for name in each.retailers)]
        names = [name for each in own for name in each.retailers if _is_called(shop, name)]
        if not names:
            return NoFact(Reason.NEVER_STATED)
        # "Not in that branch" is no refusal for the whole chain.
        own = [replace(s, sure=False) if s.place and not s.value else s for s in own]
        best = max(names, key=lambda name: (name.by_brand, name.text[0].isupper(), len(name.text)))
        finding = record.conclude(self, own + _to_all(said), best.text)
        return renamed(finding, also_known_as=tuple(dict.fromkeys(name.text for name in names)))


def _is_called(shop: str, name: Name) -> bool:
    """A shop is often called by the start of its name."""
    asked, own = name_words(shop), name_words(name.text)
    is_start = difference(asked, own[: len(asked)]).is_none
    return bool(asked) and (is_start or match(shop, name.text) is Match.SAME)


def _to_all(said: Sequence[Statement]) -> list[Statement]:
    """ "We have left all shops" puts every earlier yes in doubt."""
    general = (
        s
        for s in said
        if s.value is False and s.is_change and not (s.place or s.retailers or s.nearby)
    )
    return [replace(each, sure=False, role=Role.MAY_STATE) for each in general]


def _shops(town: Fact, said: Sequence[Statement]) -> list[str]:
    """Those that the latest reply to name any gave for a town, if it spoke of no other."""
    for each in town.evidence:
        beside = [other for other in said if other.passage == each.passage]
        is_only_town = all(
            s.place == each.place or not (s.place and s.place.population) for s in beside
        )
        shops = (*each.nearby[: 1 if each.retailers else None] * is_only_town, *each.retailers)
        refused = {name for other in beside if not other.value for name in other.retailers}
        shops = tuple(name for name in dict.fromkeys(shops) if name not in refused)
        if names := [name.text for name in shops if name.by_brand] or [n.text for n in shops]:
            return names
    return []


TOPIC = Stockist()
