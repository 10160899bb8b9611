"""What a reply states, and what each of its values is for."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from babel import Locale

from corpus.markup import FLAGS, TOPICS, Mention, Statement
from qa_model.examples.exchanges import Exchange
from qa_model.reading import prompts
from qa_model.reading.marks import Mark, Scope
from qa_model.reading.records import Example

OF_A_VALUE = (*TOPICS, *(flag for flag in FLAGS if flag != "if"), prompts.SEVERAL)
SHORT_NAMES = {"GB": "UK", "US": "USA", "AE": "UAE"}
# An ABOUT question teaches what STATED does too, so training takes only a share of those, and
# of the values whose subject the product never uses.
STATED_SHARE, UNUSED_SHARE = 0.3, 0.3


def passage_examples(exchange: Exchange, rng: Random | None = None) -> Iterator[Example]:
    """With `rng`, a sample for training."""
    marks, scopes = _stated(exchange)
    if not rng or rng.random() < STATED_SHARE:
        yield Example(prompts.STATED, exchange.context, None, kind="stated").marked(marks, scopes)
    for each in exchange.statements:
        is_unused = each.topic == "other" or (each.topic == "stock" and "yes" in each.flags)
        if not (rng and is_unused) or rng.random() < UNUSED_SHARE:
            yield _about(exchange, each, *((marks, scopes) if rng else ([], [])))


def mention_marks(mentions: Sequence[Mention], country: str) -> tuple[list[Mark], list[Scope]]:
    marks = [Mark(name, m.start, m.end) for m in mentions for name in (m.kind, prompts.FIRST)]
    places = [each for each in mentions if each.kind == "place"]
    reaches = _reaches(country)
    marks += [Mark(reaches[p.ids[0]], p.start, p.end) for p in places if p.ids[0] in reaches]
    return marks, [Scope(prompts.REACHES, each.start, each.end) for each in places]


def first_scope(span: Mention | Statement) -> Scope:
    return Scope((prompts.FIRST,), span.start, span.end, is_whole=False)


def _stated(exchange: Exchange) -> tuple[list[Mark], list[Scope]]:
    marks, scopes = mention_marks(exchange.mentions, exchange.inbox.country)
    end, reply = len(exchange.context), exchange.reply_start
    scopes += [
        Scope(prompts.MENTIONS, 0, end, is_whole=False),
        Scope((prompts.VALUE,), reply, end, is_whole=False),
        *map(first_scope, exchange.mentions),
        *map(first_scope, exchange.statements),
    ]
    for each in exchange.statements:
        marks += [Mark(name, each.start, each.end) for name in (prompts.VALUE, prompts.FIRST)]
        marks += properties(each)
        scopes.append(Scope(OF_A_VALUE, each.start, each.end))
    return marks, scopes


def _about(
    exchange: Exchange, statement: Statement, marks: list[Mark], scopes: list[Scope]
) -> Example:
    """`marks` and `scopes` are any more that it is to teach."""
    value = statement.start, statement.end
    own = [Mark(prompts.BELONGS, each.start, each.end) for each in exchange.mentions_of(statement)]
    judged = [Scope((prompts.BELONGS,), each.start, each.end) for each in exchange.mentions]
    context = prompts.point_at(exchange.context, *value)
    moved = [Mark(m.name, *prompts.pointed(m[1:], value)) for m in [*marks, *own]]
    moved += [Mark(m.name, *prompts.pointed(value, value)) for m in properties(statement)]
    return Example(prompts.ABOUT, context, None, kind=f"about {statement.topic}").marked(
        moved,
        [
            Scope(names, *prompts.pointed((start, end), value), is_whole)
            for names, start, end, is_whole in [*scopes, *judged, Scope(OF_A_VALUE, *value)]
        ],
    )


def properties(statement: Statement) -> list[Mark]:
    products = {target.split(".")[0] for target in statement.targets if target[0] == "P"}
    is_several = len(products) > 1 or sum(target[0] == "P" for target in statement.targets) > 1
    names = [statement.topic, *statement.flags, *[prompts.SEVERAL] * is_several]
    return [Mark(name, statement.start, statement.end) for name in names if name in OF_A_VALUE]


@cache
def _reaches(country: str) -> dict[str, str]:
    own = (Locale("en").territories[country].split(" SAR")[0], SHORT_NAMES.get(country, ""))
    return {"L:World": "world", "L:Abroad": "abroad"} | {f"L:{name}": "nationwide" for name in own}
