"""What BiDAF reads: word vectors, or a frozen encoder's layers. Neither is trained."""

import re
import shutil
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

import numpy as np
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, PreTrainedTokenizerFast

from qa_model.networks.hub import fetch_encoder
from qa_model.networks.tensors import Inputs
from qa_model.reading.records import DataError
from qa_model.stored.config import ReaderConfig

PAD, UNKNOWN, SEPARATOR = SPECIAL = ("[PAD]", "[UNK]", "[SEP]")


class WordVectors(nn.Module):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(vectors)
        self.width = vectors.shape[1]

    def forward(self, inputs: Inputs) -> Tensor:
        return self.table(inputs.input_ids)


class EncoderLayers(nn.Module):
    """Windows given to `remember` are computed once, and kept in a temporary file."""

    def __init__(self, config: ReaderConfig) -> None:
        super().__init__()
        self.kind = config.bidaf.embeddings
        options = {"num_hidden_layers": 1} if self.kind == "first" else {}
        self.encoder = fetch_encoder(AutoModel, config.checkpoint, **options).requires_grad_(False)
        shape = self.encoder.config
        joined = min(4, shape.num_hidden_layers) if self.kind == "four_joined" else 1
        self.width = joined * shape.hidden_size
        self._file = TemporaryFile()  # noqa: SIM115
        self._offsets: dict[bytes, int] = {}

    def check_room(self, tokens: int) -> None:
        needed = tokens * self.width * 2
        if needed > shutil.disk_usage(gettempdir()).free:
            raise DataError(
                f"The embeddings need {needed / 1e9:.1f} GB, more than {gettempdir()} has free. "
                "Set TMPDIR to a larger disk, or give the recipe's data a lower count."
            )

    def remember(self, inputs: Inputs) -> None:
        for ids, vectors in zip(_rows(inputs), self._compute(inputs).half().cpu(), strict=True):
            self._offsets[ids.tobytes()] = self._file.seek(0, 2)
            self._file.write(vectors[: len(ids)].numpy().tobytes())

    def forward(self, inputs: Inputs) -> Tensor:
        if not (self.training and self._offsets):
            return self._compute(inputs)
        recalled = pad_sequence([self._recall(ids) for ids in _rows(inputs)], batch_first=True)
        return recalled.to(inputs.input_ids.device, torch.float32)

    def _recall(self, ids: np.ndarray) -> Tensor:
        vectors = np.empty((len(ids), self.width), np.float16)
        self._file.seek(self._offsets[ids.tobytes()])
        self._file.readinto(vectors.data)
        return torch.from_numpy(vectors)

    @torch.no_grad()
    def _compute(self, inputs: Inputs) -> Tensor:
        layers = self.encoder.eval()(
            input_ids=inputs.input_ids,
            token_type_ids=inputs.token_type_ids,
            attention_mask=inputs.attention_mask,
            output_hidden_states=True,
        ).hidden_states[1:]
        if self.kind == "four_joined":
            return torch.cat(layers[-4:], -1)
        return torch.stack(layers[-4:]).sum(0) if self.kind == "sum_of_four" else layers[-1]


def build_embeddings(config: ReaderConfig) -> WordVectors | EncoderLayers:
    if config.bidaf.embeddings != "words":
        return EncoderLayers(config)
    if config.bidaf.glove:
        return WordVectors(read_glove(config.bidaf.glove)[1])
    return WordVectors(
        fetch_encoder(AutoModel, config.checkpoint).get_input_embeddings().weight.detach()
    )


def glove_tokenizer(path: Path) -> PreTrainedTokenizerFast:
    """Whole words in lower case, numbered as the rows of `read_glove`'s table."""
    numbers = read_glove(path)[0]
    words = Tokenizer(models.WordLevel(numbers, unk_token=UNKNOWN))
    words.normalizer = normalizers.Lowercase()
    words.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    words.post_processor = processors.TemplateProcessing(
        single="$A", pair=f"$A {SEPARATOR} $B:1", special_tokens=[(SEPARATOR, numbers[SEPARATOR])]
    )
    return PreTrainedTokenizerFast(tokenizer_object=words, pad_token=PAD, unk_token=UNKNOWN)


@lru_cache(maxsize=1)
def read_glove(path: Path) -> tuple[dict[str, int], Tensor]:
    """Each word's row, and the table. The special tokens' rows come first and are zero."""
    vectors: dict[str, np.ndarray] = {}
    width = 0
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(filter(str.strip, file), 1):
                if number == 1 and re.fullmatch(r"\d+ \d+\s*", line):  # word2vec's header
                    continue
                width = width or len(line.split()) - 1
                word, *values = line.rstrip().rsplit(" ", width)  # a few words hold spaces
                if not width or len(values) != width:
                    raise ValueError(f"entry {number} has {len(values)} numbers")
                vectors[word] = np.array(values, np.float32)
        if not vectors:
            raise ValueError("it is empty")
    except (OSError, ValueError) as error:
        raise DataError(
            f"{path} is not a GloVe file, with a word and its numbers on each line: {error}"
        ) from error
    table = dict.fromkeys(SPECIAL, np.zeros(width, np.float32)) | vectors
    rows = {word: row for row, word in enumerate(table)}
    return rows, torch.from_numpy(np.stack(list(table.values())))


def _rows(inputs: Inputs) -> list[np.ndarray]:
    ids, lengths = inputs.input_ids.cpu().numpy(), inputs.attention_mask.sum(1).tolist()
    return [row[:length] for row, length in zip(ids, lengths, strict=True)]
