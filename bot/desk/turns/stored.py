"""The records that a stored turn keeps as JSON."""

from pydantic import TypeAdapter

from bot.desk.cards.replying import Drafted
from bot.desk.tables import TurnRow
from bot.dialogue.turn import Claim, Source
from knowledge.topics.findings import Question

SOURCES = TypeAdapter(tuple[Source, ...])
QUESTIONS = TypeAdapter(tuple[Question, ...])
CLAIMS = TypeAdapter(tuple[Claim, ...])


def claims_of(turn: TurnRow) -> tuple[Claim, ...]:
    return CLAIMS.validate_python(turn.claims or ())


def drafted_in(turn: TurnRow) -> Drafted:
    text = (turn.draft and turn.draft.text) or ""
    questions = QUESTIONS.validate_python(turn.questions or ())
    return Drafted(turn.decision, turn.reason, text, claims_of(turn), questions)
