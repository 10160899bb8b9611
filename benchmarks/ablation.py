"""The brands' price cases with the shipped reader, with its head zeroed, and with no tuning."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.run import answer_cases
from benchmarks.score import score
from qa_model import weights
from qa_model.terminal import run_command
from qa_model.training.recipe import load_recipe

# Besides those whose kind begins with "price", these ask a price that must not be given.
PRICE_TRAPS = {
    "unknown_product",
    "unknown_variant",
    "personal_deal",
    "customer_claim",
    "other_account",
    "link_only",
    "promo_ended",
    "conflict",
}


def readers(folder: Path) -> Iterator[Path]:
    yield weights.SHIPPED
    model, config = weights.load(weights.SHIPPED)
    for name, weight in weights.trained(model).items():
        if name.startswith("head."):
            weight.zero_()
    weights.save(model, config, folder / "head zeroed")
    yield folder / "head zeroed"
    untuned = load_recipe("untuned").reader
    weights.save(weights.build(untuned), untuned, folder / "untuned")
    yield folder / "untuned"


def price_cases(brand: Path, folder: Path) -> Path:
    copy = shutil.copytree(brand, folder / brand.name)
    lines = (brand / "cases.jsonl").read_text("utf-8").splitlines()
    kinds = [json.loads(line)["kind"] for line in lines]
    kept = [
        line
        for line, kind in zip(lines, kinds, strict=True)
        if kind.startswith("price") or kind in PRICE_TRAPS
    ]
    (copy / "cases.jsonl").write_text("\n".join(kept), "utf-8")
    return copy


def main(brands: list[Path]) -> None:
    with TemporaryDirectory() as scratch:
        copies = [price_cases(brand, Path(scratch)) for brand in brands]
        for reader in readers(Path(scratch)):
            for brand in copies:
                figures = score(brand, answer_cases(brand, reader))
                print(json.dumps({"reader": reader.name, **figures}), flush=True)


if __name__ == "__main__":
    run_command(main)
