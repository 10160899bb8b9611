"""The price sheet's lines in words and as fields."""

from typing import Any

from bot.dialogue.wording import WHY, WHY_NOT
from knowledge.facts.lines import Line
from knowledge.statements.records import Origin
from knowledge.statements.values import write_value


def line_fields(line: Line) -> dict[str, Any]:
    fact, latest = line.fact, line.fact.evidence[0]
    dates = [each.said_at for each in fact.evidence if each.said_at]
    others = (each.written for each in fact.timeline if each.value != fact.value)
    return {
        "id": line.id,
        "account": line.account,
        "topic": fact.topic,
        "subject": line.subject,
        "value": write_value(fact.value),
        "condition": fact.condition,
        "status": line.status,
        "reason": line.doubt,
        "source": latest.origin,
        "as_of": max(dates, default=None),
        "since": min(dates, default=None),
        "times": sum(each.origin is Origin.REPLY for each in fact.evidence),
        "other_values": list(dict.fromkeys(others)),
        "offer_ends": latest.offer_ends,
    }


def line_value(line: Line) -> str:
    fact = line.fact
    ends = fact.evidence[0].offer_ends
    until = f"offer until {ends:%Y-%m-%d}" if ends else None
    notes = ", ".join(filter(None, (fact.condition, until)))
    return write_value(fact.value) + (f" ({notes})" if notes else "")


def line_reason(line: Line) -> str:
    return WHY_NOT[line.doubt] if line.doubt else WHY[line.fact.evidence[0].origin]
