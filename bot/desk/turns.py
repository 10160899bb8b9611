"""The records that a stored turn keeps as JSON."""

from pydantic import TypeAdapter

from bot.dialogue.turn import Claim, Source
from knowledge.records import Question
from knowledge.store.desk_tables import TurnRow

SOURCES = TypeAdapter(tuple[Source, ...])
QUESTIONS = TypeAdapter(tuple[Question, ...])
CLAIMS = TypeAdapter(tuple[Claim, ...])


def claims_of(turn: TurnRow) -> tuple[Claim, ...]:
    return CLAIMS.validate_python(turn.claims or ())
