"""Which of the values that were given for a fact a ruling shows to be wrong."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from knowledge.facts.lines import Line, Status
from knowledge.facts.rulings import Ruling
from knowledge.statements.values.types import Value
from knowledge.topics.registry import parse_value


@dataclass(frozen=True)
class Correction:
    """`replaced` are the values that the bot was giving. Any other that an agent has typed
    `since` is a slip. Before that it may have been the price of its day.
    """

    right: Value | None
    replaced: frozenset[Value | None]
    since: datetime

    def shows_wrong(self, told: Value | None, at: datetime, *, is_typed: bool) -> bool:
        return told != self.right and (told in self.replaced or (is_typed and at >= self.since))


def correction_of(was: Line, ruling: Ruling, slips_within: timedelta) -> Correction:
    """In a conflict, the bot had been giving the value from before the newest."""
    right, said = parse_value(ruling.topic, ruling.value), (*was.fact.evidence, *was.fact.timeline)
    values = [*dict.fromkeys(each.value for each in said)]
    replaced = set(values[: 2 if was.status is Status.CONFLICTING else 1])
    return Correction(right, frozenset(replaced), ruling.made_at - slips_within)
