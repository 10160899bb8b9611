"""A copy of the Rasa project, with so little of the corpus that it trains quickly."""

import shutil
from pathlib import Path

from corpus.library import FOLDER, training_inboxes
from tests.commands import ROOT

INBOXES, LINES_OF_REMARKS = 2, 20


def copy_project(folder: Path) -> Path:
    shutil.copytree(ROOT / "data", folder / "data")
    for name in ("config.yml", "domain.yml"):
        shutil.copy(ROOT / name, folder)
    corpus = shutil.copytree(FOLDER, folder / FOLDER.name, ignore=shutil.ignore_patterns("*.pyc"))
    kept = {inbox.name for inbox in training_inboxes()[:INBOXES]}
    for path in [each for each in corpus.glob("inboxes/**/*.txt") if each.stem not in kept]:
        path.unlink()
    for path in (*corpus.glob("remarks/*.txt"), *corpus.glob("messages/*.txt")):
        lines = path.read_text("utf-8").splitlines()
        path.write_text("\n".join(lines[:LINES_OF_REMARKS]), "utf-8")
    return folder
