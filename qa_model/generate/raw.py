"""Price questions twice over: in canonical form, and in the customer's own words."""

from dataclasses import replace

from qa_model import prompts
from qa_model.generate.examples import generate
from qa_model.records import Example

# These replies quote one price, so it answers both forms of the question.
ONE_PRICE = {"price": {"share": 1, "unanswered": 0, "scenes": {"price_single": 1}}}


def canonical_and_raw(count: int, *, seed: int) -> list[Example]:
    """Held-back exchanges. A raw example is the second paper's: the message against the reply."""
    canonical = generate(count, seed=seed, held_back=True, mix=ONE_PRICE)
    return [*(replace(each, source="canonical") for each in canonical), *map(_raw, canonical)]


def _raw(example: Example) -> Example:
    asked, _, reply = example.context.partition(f" {prompts.REPLY_MARK} ")
    shift = len(example.context) - len(reply)
    answer = example.answer and (example.answer[0] - shift, example.answer[1] - shift)
    return Example(asked.partition(": ")[2], reply, answer, kind=example.kind, source="raw")
