import json
import shutil

import pytest
import sentencepiece
import torch
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

from qa_model.reading import prompts
from qa_model.reading.records import Example, ModelError
from qa_model.stored.config import Pretrained, Translation
from qa_model.training import translation
from qa_model.training.translation import ParaphrasingReader, back_translate, with_paraphrases

pytestmark = pytest.mark.model

# A question, its translation, and what comes back.
TRIPS = [("stool cost", "سعر الكرسي", "how much is the stool"), ("bench", "مقعد", "the bench")]
QUESTIONS = [trip[0] for trip in TRIPS]


def teach_marian(folder, sources, targets):
    """A tiny Marian model, in the files of a published one, that knows these sentences."""
    folder.mkdir()
    with (folder / "pieces").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(sources + targets),
            model_writer=file,
            model_type="word",
            hard_vocab_limit=False,
            minloglevel=2,
        )
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(folder / "pieces"))
    names = [*map(pieces.id_to_piece, range(len(pieces))), "<pad>"]
    (folder / "names").write_text(json.dumps({name: n for n, name in enumerate(names)}))
    tokenizer = MarianTokenizer(*(str(folder / name) for name in ("pieces", "pieces", "names")))
    sizes = {"layers": 1, "attention_heads": 2, "ffn_dim": 32}
    shape = MarianConfig(
        vocab_size=len(names),
        decoder_vocab_size=len(names),
        d_model=32,
        dropout=0,
        init_std=0.2,
        pad_token_id=tokenizer.pad_token_id,
        decoder_start_token_id=tokenizer.pad_token_id,
        eos_token_id=tokenizer.eos_token_id,
        forced_eos_token_id=tokenizer.eos_token_id,
        **{f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in sizes.items()},
    )
    torch.manual_seed(0)
    model = MarianMTModel(shape)
    batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(60):
        model(**batch).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return Pretrained(name=str(folder))


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setenv("DMDESK_CACHE", str(tmp_path / "cache"))
    english, arabic, back = map(list, zip(*TRIPS, strict=True))
    return Translation(
        there=teach_marian(tmp_path / "en-ar", english, arabic),
        back=teach_marian(tmp_path / "ar-en", arabic, back),
    )


def test_questions_go_there_and_back_and_contexts_stay(models):
    examples = [Example(question, "It is £9.", (6, 8)) for question in QUESTIONS]
    paraphrased = [Example(trip[2], "It is £9.", (6, 8)) for trip in TRIPS]
    assert with_paraphrases(examples, models) == examples + paraphrased
    fixed = Example(prompts.STATED, "It is £9.", None)
    assert with_paraphrases([fixed, *examples], models) == [fixed, *examples, fixed, *paraphrased]
    assert with_paraphrases([fixed], models) == [fixed, fixed]


def test_a_cached_question_needs_no_model(models, tmp_path):
    first = back_translate(QUESTIONS, models)
    translation._load.cache_clear()
    shutil.rmtree(tmp_path / "en-ar")
    assert back_translate(QUESTIONS, models) == first
    with pytest.raises(ModelError, match="Cannot load the model"):
        back_translate(["lamp"], models)


def test_at_test_time_both_wordings_are_read(models, reader):
    context = "The stool is £9."
    own, reworded = reader.read([(TRIPS[0][0], context), (TRIPS[0][2], context)])
    (both,) = ParaphrasingReader(reader, models).read([(TRIPS[0][0], context)])
    assert both.text == "£9"
    assert both.probability == pytest.approx((own.probability + reworded.probability) / 2, abs=1e-5)
    assert own.probability != pytest.approx(reworded.probability, abs=1e-4)
