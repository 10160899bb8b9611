"""`dmdesk export-qca`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from bot.cli.display import plain, print_rows
from bot.dialogue.conversation import MAX_CHARACTERS
from bot.dialogue.screen import screen
from bot.dialogue.understanding.hearing import hear
from bot.home.database import open_store
from bot.home.errors import UserError
from bot.home.files import open_private
from bot.home.opening import choose_account, open_knowledge
from bot.home.settings import Settings
from ingest.records import Passage
from ingest.triplets import Triplet, split, write_squad
from knowledge.history.accounts import account_names
from knowledge.history.triplets import label_passages
from qa_model.terminal import track


def export_triplets(
    settings: Settings, folder: Path, account: str | None, dev_share: float
) -> None:
    sides = split(_triplets(settings, account), dev_share)
    if not any(sides.values()):
        raise UserError("There are no questions to export. Add a history with `dmdesk import`.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    rows = []
    for side, triplets in sides.items():
        path = folder / f"{side}.json"
        open_private(path).close()
        write_squad(triplets, path)
        sources = Counter(triplet.source for triplet in triplets)
        counts = "".join(f", {count} by {source}" for source, count in sorted(sources.items()))
        rows.append((side.capitalize(), plain(f"{path}: {len(triplets)} triplets{counts}")))
    print_rows(rows)


def _triplets(settings: Settings, account: str | None) -> list[Triplet]:
    with closing(open_store(settings)) as store:
        knowledge = open_knowledge(settings, store) if account_names(store) else None
        known = account_names(store)
        chosen = [choose_account(known, account)] if account else known
        if not knowledge:
            return []

        def is_personal(passage: Passage) -> bool:
            """What needs a person is about one: their health, order or grievance."""
            asked = passage.asked[:MAX_CHARACTERS]
            return bool(asked and screen(hear(knowledge.listener, asked)))

        now = settings.now()
        return [
            t for name in chosen for t in label_passages(knowledge, name, now, is_personal, track)
        ]
