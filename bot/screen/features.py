"""A sentence as numbers: its MiniLM embedding for the meaning, and its letters for the language."""

from collections.abc import Sequence

import numpy as np
from huggingface_hub import hf_hub_download
from scipy import sparse
from sklearn.feature_extraction.text import HashingVectorizer
from tokenizers import Tokenizer

from qa_model.backends.onnx_runtime import onnxruntime
from qa_model.records import ModelError

# sentence-transformers/all-MiniLM-L6-v2 in ONNX, so that serving needs no PyTorch.
EMBEDDER, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
MAX_TOKENS = 512
LETTERS = HashingVectorizer(
    analyzer="char_wb", ngram_range=(2, 5), n_features=2**14, alternate_sign=False
)


class Featurizer:
    def __init__(self) -> None:
        self._tokenizer = Tokenizer.from_file(_fetch("tokenizer.json"))
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._tokenizer.no_padding()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a sentence is too short for more to help
        self._model = onnxruntime.InferenceSession(_fetch("onnx/model.onnx"), options)

    def __call__(self, sentences: Sequence[str]) -> sparse.csr_matrix:
        meaning = np.vstack([self._embed(sentence) for sentence in sentences])
        return sparse.hstack([sparse.csr_matrix(meaning), LETTERS.transform(sentences)], "csr")

    def _embed(self, sentence: str) -> np.ndarray:
        ids = np.array([self._tokenizer.encode(sentence).ids], np.int64)
        inputs = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        (tokens,) = self._model.run(["last_hidden_state"], {"input_ids": ids, **inputs})
        total = tokens[0].sum(0)
        return total / np.linalg.norm(total)


def _fetch(file: str) -> str:
    try:
        return hf_hub_download(EMBEDDER, file, revision=REVISION)
    except OSError as error:
        raise ModelError(
            f"Cannot load the model {EMBEDDER}. The first run downloads it from huggingface.co, "
            f"so check the network and the free disk space. ({error})"
        ) from error
