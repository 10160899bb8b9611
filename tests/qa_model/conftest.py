import json

import pytest

from qa_model.stored.config import SQUAD_CHECKPOINT, Pretrained


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A real encoder of five narrow layers, with seeded weights."""
    # Imported here, so that the tests that need no model start without PyTorch.
    import torch
    from transformers import RobertaConfig, RobertaForQuestionAnswering

    from qa_model.networks.hub import fetch_tokenizer

    folder = tmp_path_factory.mktemp("tiny")
    tokenizer = fetch_tokenizer(SQUAD_CHECKPOINT)
    shape = RobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=16,
        num_hidden_layers=5,
        num_attention_heads=2,
        intermediate_size=32,
        initializer_range=0.2,
    )
    torch.manual_seed(0)
    RobertaForQuestionAnswering(shape).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return Pretrained(name=str(folder))


@pytest.fixture
def squad_file(tmp_path):
    """Writes rows of (question, context, answers) in SQuAD's format, with the ids q0, q1 and on."""

    def write(rows, name="data.json"):
        paragraphs = [
            {
                "context": context,
                "qas": [
                    {
                        "id": f"q{number}",
                        "question": question,
                        "answers": [{"text": a, "answer_start": context.find(a)} for a in answers],
                    }
                ],
            }
            for number, (question, context, answers) in enumerate(rows)
        ]
        path = tmp_path / name
        path.write_text(json.dumps({"data": [{"title": "Stools", "paragraphs": paragraphs}]}))
        return path

    return write
