"""`dmdesk export-qca`."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from bot import bundle
from bot.cli.display import plain, print_rows
from bot.dialogue.clauses import split_clauses
from bot.dialogue.conversation import MAX_CHARACTERS
from bot.errors import UserError
from bot.home import choose_account, open_knowledge, open_store
from bot.screen.classifier import SafetyScreen, load_screen
from bot.settings import Settings
from ingest.records import Passage
from ingest.triplets import Triplet, split, write_squad
from knowledge.accounts import account_names
from knowledge.retrieval import open_shelf
from knowledge.triplets import confirmed_prices, label_passages
from qa_model.terminal import track

PASSAGES_AT_ONCE = 100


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
        shelves = [open_shelf(store, name, settings.now()) for name in chosen]
        passages = [each for shelf in shelves if shelf for each in shelf.everything()[::-1]]
        if not (knowledge and passages):
            return []
        confirmed = {s for shelf in shelves if shelf for s in confirmed_prices(knowledge, shelf)}
        screen, triplets = load_screen(bundle.ROOT, settings.env.cache), list[Triplet]()
        for first in track(range(0, len(passages), PASSAGES_AT_ONCE), "Reading"):
            chunk = passages[first : first + PASSAGES_AT_ONCE]
            impersonal = [each for each in chunk if _is_impersonal(each, screen)]
            triplets += label_passages(knowledge.reader, impersonal, confirmed)
        return triplets


def _is_impersonal(passage: Passage, screen: SafetyScreen) -> bool:
    """What needs a person is about one: their health, order or grievance."""
    clauses = [clause.text for clause in split_clauses(passage.asked[:MAX_CHARACTERS])]
    return not (clauses and screen(clauses))
