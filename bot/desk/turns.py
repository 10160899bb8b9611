"""The records that a stored turn keeps as JSON."""

from pydantic import TypeAdapter

from bot.dialogue.turn import Claim, Source
from knowledge.store.desk_tables import TurnRow
from knowledge.topics.findings import Question

SOURCES = TypeAdapter(tuple[Source, ...])
QUESTIONS = TypeAdapter(tuple[Question, ...])
CLAIMS = TypeAdapter(tuple[Claim, ...])


def claims_of(turn: TurnRow) -> tuple[Claim, ...]:
    return CLAIMS.validate_python(turn.claims or ())
