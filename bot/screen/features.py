"""A sentence as numbers: its MiniLM embedding for the meaning, and its letters for the language."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from transformers import AutoModel

from qa_model.config import Pretrained
from qa_model.hub import fetch, fetch_tokenizer

EMBEDDER = Pretrained(
    name="sentence-transformers/all-MiniLM-L6-v2",
    revision="1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
)
BATCH_SIZE = 64
LETTERS = HashingVectorizer(
    analyzer="char_wb", ngram_range=(2, 5), n_features=2**14, alternate_sign=False
)


class Featurizer:
    def __init__(self) -> None:
        self._tokenizer = fetch_tokenizer(EMBEDDER)
        self._model = fetch(AutoModel, EMBEDDER).eval()

    def __call__(self, sentences: Sequence[str]) -> sparse.csr_matrix:
        starts = range(0, len(sentences), BATCH_SIZE)
        meaning = np.vstack([self._embed(sentences[i : i + BATCH_SIZE]) for i in starts])
        return sparse.hstack([sparse.csr_matrix(meaning), LETTERS.transform(sentences)], "csr")

    @torch.inference_mode()
    def _embed(self, sentences: Sequence[str]) -> np.ndarray:
        inputs = self._tokenizer(
            list(sentences), padding=True, truncation=True, return_tensors="pt"
        )
        tokens = self._model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]
        return torch.nn.functional.normalize(tokens.sum(1)).numpy()
