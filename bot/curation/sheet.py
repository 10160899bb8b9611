"""The price sheet's lines in words and as fields."""

from datetime import datetime
from typing import Any

from bot.dialogue.wording.facts import WHY, WHY_NOT
from knowledge.facts.lines import Line
from knowledge.statements.records import FOREVER, Origin, Statement
from knowledge.statements.values.types import write_value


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
        "offer_ends": _end_of(latest),
        "coming": fact.coming and fact.coming.written,
        "coming_from": fact.coming and fact.coming.when,
    }


def line_value(line: Line) -> str:
    fact, latest = line.fact, line.fact.evidence[0]
    ends, coming = _end_of(latest), fact.coming
    until = f"until {line.day(ends)}" if ends else ""
    notes = [fact.condition, f"{'offer ' * bool(latest.offer_ends)}{until}".strip()]
    if coming:
        notes.append(f"{coming.written} " * (coming != latest) + f"from {line.day(coming.when)}")
    notes += [str(fact.stock)] * bool(fact.stock)
    return write_value(fact.value) + (f" ({', '.join(filter(None, notes))})" if any(notes) else "")


def _end_of(statement: Statement) -> datetime | None:
    ends = statement.offer_ends or statement.may_last
    return None if ends == FOREVER else ends


def line_reason(line: Line) -> str:
    return WHY_NOT[line.doubt] if line.doubt else WHY[line.fact.evidence[0].origin]
