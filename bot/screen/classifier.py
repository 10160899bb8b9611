"""The trained part of the screen. It learns from the NLU examples, but apart from Rasa's model."""

import hashlib
import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import yaml
from filelock import FileLock
from scipy import sparse
from scipy.special import softmax

from bot.screen.backstop import listed_concerns
from bot.screen.features import Featurizer

# The gravest first. These are also the names of intents; every other intent is harmless.
CONCERNS = ("safety", "legal", "refund", "order", "complaint", "ask_human", "other_language")
# The summed probability of the concerns from which a sentence needs a person.
THRESHOLD = 0.4
# A fault is often told without a word of blame, so less is enough in a remark on what one owns.
OWNER_THRESHOLD = 0.2
OWNER = re.compile(
    r"(?:^\W*(?:(?:hi|hey|hello|so|but|and)\W+)*|\b(?:of|on) )(?:my|our|mine|ours)\b",
    re.I,
)
MIN_WORDS_AFTER_A_COMMA = 3

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Weights:
    intents: np.ndarray
    coefficients: np.ndarray
    intercepts: np.ndarray

    def concerns(self, features: sparse.csr_matrix) -> np.ndarray:
        """Sentences by CONCERNS: the probability of each."""
        probabilities = softmax(features @ self.coefficients.T + self.intercepts, axis=1)
        return probabilities[:, [list(self.intents).index(name) for name in CONCERNS]]


class SafetyScreen:
    def __init__(self, featurize: Featurizer, weights: Weights) -> None:
        self._featurize = featurize
        # In this order a product with a sparse row does not copy them.
        self._weights = replace(weights, coefficients=np.asfortranarray(weights.coefficients))

    def __call__(self, clauses: Sequence[str]) -> str | None:
        """The gravest concern in any clause, or None."""
        pieces = _with_pieces(clauses)
        found = {
            CONCERNS[row.argmax()]
            for piece, row in zip(
                pieces, self._weights.concerns(self._featurize(pieces)), strict=True
            )
            if row.sum() >= (OWNER_THRESHOLD if OWNER.search(piece) else THRESHOLD)
        }
        found |= listed_concerns(" ".join(clauses))
        return next((name for name in CONCERNS if name in found), None)


def load_screen(project: Path, cache: Path) -> SafetyScreen:
    """Train the screen, unless the cache has one from the same examples and the same code."""
    sources = [*sorted(project.glob("data/nlu/*.yml")), *sorted(Path(__file__).parent.glob("*.py"))]
    digest = hashlib.sha256(b"\0".join(file.read_bytes() for file in sources)).hexdigest()
    saved, featurize = cache / f"screen-{digest[:16]}.npz", Featurizer()
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(cache / "screen.lock"):
        if not saved.exists():
            logger.info("Training the safety screen (once)")
            sentences, intents = read_examples(project)
            partial = saved.with_suffix(".part.npz")
            np.savez(partial, **vars(fit(featurize(sentences), intents)))
            partial.replace(saved)
    with np.load(saved) as arrays:
        return SafetyScreen(featurize, Weights(**arrays))


def read_examples(project: Path) -> tuple[list[str], list[str]]:
    """The NLU examples and their intents."""
    pairs = [
        (line.removeprefix("- "), block["intent"])
        for file in sorted(project.glob("data/nlu/*.yml"))
        for block in yaml.safe_load(file.read_text("utf-8"))["nlu"]
        if "intent" in block
        for line in block["examples"].splitlines()
    ]
    return [sentence for sentence, _ in pairs], [intent for _, intent in pairs]


def fit(features: sparse.csr_matrix, intents: Sequence[str]) -> Weights:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=20, max_iter=500).fit(features, intents)
    return Weights(model.classes_, model.coef_, model.intercept_)


def _with_pieces(clauses: Sequence[str]) -> list[str]:
    """Each clause and its longer pieces, so that a question cannot drown out a remark in it."""
    pieces = [p for c in clauses for p in re.split(r", | (?:but|because|cos|coz|since) ", c)]
    long_enough = (piece for piece in pieces if len(piece.split()) >= MIN_WORDS_AFTER_A_COMMA)
    return list(dict.fromkeys([*clauses, *long_enough]))
