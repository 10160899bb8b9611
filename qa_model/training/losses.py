"""The losses, each giving one value for each window of a batch."""

from torch import Tensor, stack, zeros_like
from torch.nn import functional

from qa_model.networks.tensors import Labels, Logits, span_scores
from qa_model.reading.spans import MAX_ANSWER_TOKENS

TEMPERATURE = 2.0
# A window has a dozen marked tokens where it has one span.
MARK_WEIGHT = 0.3
STATE_WEIGHT = 20.0


def label_loss(logits: Logits, labels: Labels, span_loss: str = "ends") -> Tensor:
    """The paper's loss, with full binary cross-entropy for no-answer, plus the stance's and marks'.

    For `whole` spans one softmax runs over all of them, and not one over each end. With `none`,
    only whether there is an answer is learned, and the checkpoint still chooses where to look.
    """
    if span_loss == "none":
        span = zeros_like(logits.no_answer)
    elif span_loss == "whole":
        extra = (labels.end - labels.start).clamp(max=MAX_ANSWER_TOKENS - 1)
        scores = span_scores(logits.start, logits.end).flatten(1)
        span = _cross_entropy(scores, labels.start * MAX_ANSWER_TOKENS + extra)
    else:
        span = _cross_entropy(logits.start, labels.start) + _cross_entropy(logits.end, labels.end)
    no_answer = functional.binary_cross_entropy_with_logits(
        logits.no_answer, labels.no_answer, reduction="none"
    )
    stance = _cross_entropy(logits.stance, labels.stance)
    loss = (span / 2 * (1 - labels.no_answer) + no_answer + stance) * labels.has_span
    if logits.marks is None:
        return loss
    marks = functional.binary_cross_entropy_with_logits(
        logits.marks, labels.marks, labels.judged, reduction="none"
    )
    return loss + MARK_WEIGHT * marks.sum((1, 2))


def imitation_loss(logits: Logits, target: Logits) -> Tensor:
    """How far the outputs have moved from `target`'s (Hinton et al., 2015), with no stance.

    The encoder's top layer counts too: it tells far more from each window than the outputs do.
    """
    span = _divergence(logits.start, target.start) + _divergence(logits.end, target.end)
    no_answer = _divergence(_two_way(logits.no_answer), _two_way(target.no_answer))
    loss = span / 2 + no_answer - logits.stance.log_softmax(1)[:, 0]
    if logits.states is None or target.states is None:
        return loss
    turned = 1 - functional.cosine_similarity(logits.states.float(), target.states.float(), dim=-1)
    return loss + STATE_WEIGHT * turned.mean(1)


def _cross_entropy(logits: Tensor, classes: Tensor) -> Tensor:
    return functional.cross_entropy(logits, classes, reduction="none")


def _two_way(logit: Tensor) -> Tensor:
    return stack([logit, zeros_like(logit)], 1)


def _divergence(logits: Tensor, target: Tensor) -> Tensor:
    ours, theirs = (logits / TEMPERATURE).log_softmax(1), (target / TEMPERATURE).log_softmax(1)
    return TEMPERATURE**2 * (theirs.exp() * (theirs - ours)).sum(1)
