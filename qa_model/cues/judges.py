"""A judge: a bag of features, one hidden layer, and a logit for each of its marks."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from zlib import crc32

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

WORDS, VALUES, LINKS, MESSAGES = "words", "values", "links", "messages"
SUREST = 1e-4


@dataclass(frozen=True, eq=False)
class Judge:
    """`keys` are the sorted hashes of the features that have a row in `table`.

    `blend` has, for each mark, the weight of BertNet's logit, that of the judge's, and a bias.
    """

    names: tuple[str, ...]
    keys: np.ndarray
    table: np.ndarray
    hidden_bias: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    blend: np.ndarray

    def logits(self, cases: Sequence[np.ndarray]) -> np.ndarray:
        """A case is the hashes of its features."""
        hidden = [self.table[rows_of(self.keys, each)].sum(0, np.float32) for each in cases]
        return np.maximum(np.array(hidden) + self.hidden_bias, 0) @ self.weights + self.bias

    def blended(self, cases: Iterable[Sequence[str]], chances: np.ndarray) -> np.ndarray:
        """`chances` are BertNet's, cases by marks."""
        reader, own, bias = self.blend.T
        logits = reader * logit(chances) + own * self.logits(list(map(hashed, cases))) + bias
        return (1 + np.tanh(logits / 2)) / 2


def hashed(features: Sequence[str]) -> np.ndarray:
    own = {crc32(each.encode(errors="replace")) for each in features}
    return np.array(sorted(own), np.uint32)


def rows_of(keys: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    rows = np.minimum(np.searchsorted(keys, hashes), len(keys) - 1)
    return rows[keys[rows] == hashes]


def logit(chances: np.ndarray) -> np.ndarray:
    bounded = np.clip(chances, SUREST, 1 - SUREST)
    return np.log(bounded / (1 - bounded))


ARRAYS = [each.name for each in fields(Judge) if each.name != "names"]


def save_judges(path: Path, judges: Mapping[str, Judge], common: Iterable[str]) -> None:
    arrays = {f"{n}.{part}": getattr(judge, part) for n, judge in judges.items() for part in ARRAYS}
    about = {"names": {name: each.names for name, each in judges.items()}, "common": sorted(common)}
    save_file(arrays, path, {"about": json.dumps(about)})


def load_judges(path: Path) -> tuple[dict[str, Judge], frozenset[str]]:
    """With the words that are common to many inboxes."""
    with safe_open(path, "np") as file:
        about = json.loads(file.metadata()["about"])
        judges = {
            name: Judge(tuple(names), *(file.get_tensor(f"{name}.{part}") for part in ARRAYS))
            for name, names in about["names"].items()
        }
    return judges, frozenset(about["common"])
