"""Reading files in the format of SQuAD 2.0."""

from collections.abc import Collection
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from qa_model.reading.records import DataError, Example, Stance


class _Answer(BaseModel):
    text: str
    answer_start: int


class _Question(BaseModel, coerce_numbers_to_str=True):
    """`source` and `stance` are dmdesk's own additions to the format."""

    id: str
    question: str
    answers: list[_Answer]
    source: str = ""
    stance: Stance = Stance.NEITHER


class _Paragraph(BaseModel):
    context: str
    qas: list[_Question]


class _Article(BaseModel):
    title: str = ""
    paragraphs: list[_Paragraph]


class _File(BaseModel):
    data: list[_Article] = Field(min_length=1)


def read_squad(path: Path, articles: Collection[str] = ()) -> list[Example]:
    """The examples of the named articles, or of all. Offsets are as the file gives them."""
    try:
        data = _File.model_validate_json(path.read_text(encoding="utf-8-sig")).data
    except (OSError, UnicodeError) as error:
        raise DataError(f"Cannot read {path} as UTF-8 text: {error}") from error
    except ValidationError as error:
        raise DataError(f"{path} is not in SQuAD 2.0 format: {first_fault(error)}") from error
    if missing := set(articles) - {article.title for article in data}:
        raise DataError(f"{path} has no article named {', '.join(sorted(missing))}.")
    examples = [
        _example(question, paragraph.context, str(Path(*path.parts[-2:])))
        for article in data
        if not articles or article.title in articles
        for paragraph in article.paragraphs
        for question in paragraph.qas
    ]
    if not examples:
        raise DataError(f"{path} holds no questions.")
    if len({example.id for example in examples}) < len(examples):
        raise DataError(f"{path} gives two questions the same id. Each needs its own.")
    return examples


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc'])) or 'the whole file'}: {fault['msg']}"


def _example(question: _Question, context: str, file: str) -> Example:
    first = question.answers[0] if question.answers else None
    return Example(
        question.question,
        context,
        (first.answer_start, first.answer_start + len(first.text)) if first else None,
        question.stance,
        source=f"{file}: {question.source}" if question.source else file,
        id=question.id,
        accepted=tuple(answer.text for answer in question.answers),
    )
