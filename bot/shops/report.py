"""What a sync did and found."""

from collections.abc import Iterator, Sequence
from typing import Any

from bot.curation.importing.report import difference_fields, difference_rows, limited
from bot.shops.syncing import Synced
from knowledge.facts.lines import Line
from knowledge.facts.rulings import Ruling


def sync_fields(synced: Synced, differences: Sequence[Line] | None, drafts: int) -> dict[str, Any]:
    """`differences` is None where the history has not been read."""
    changes = synced.changes
    return {
        "account": synced.account,
        "error": None,
        "prices": synced.prices,
        "shipping": synced.rates,
        "added": len(changes.added),
        "changed": len(changes.changed),
        "removed": len(changes.removed),
        "stock_changes": changes.restocked,
        "drafts": drafts,
        "skipped": synced.skipped,
        "policies": [{"kind": p.kind, "title": p.title, "link": p.link} for p in synced.policies],
        "differences": None if differences is None else list(map(difference_fields, differences)),
    }


def sync_rows(synced: Synced, fields: dict[str, Any]) -> Iterator[tuple[str, str]]:
    changes = synced.changes
    yield "Shop", f"{synced.account}: {synced.prices} prices, {synced.rates} facts on shipping"
    counts = {name: fields[name] for name in ("added", "changed", "removed", "stock_changes")}
    counted = (f"{count} {name.replace('_', ' ')}" for name, count in counts.items() if count)
    yield "Changes", ", ".join(counted) or "None"
    yield from limited("Changed", [_change(*each) for each in changes.changed], "")
    yield from limited("Removed", [_subject(each) for each in changes.removed], "")
    yield from (("Skipped", f"{count}: {reason}") for reason, count in synced.skipped.items())
    if synced.policies:
        yield "Policies", ", ".join(each.title for each in synced.policies)
    if fields["drafts"]:
        yield "Drafts", f"{fields['drafts']} waiting updated"
    if fields["differences"] is None:
        yield "Note", "To compare it with what agents have quoted, run `dmdesk facts` first."
    yield from difference_rows(fields["differences"] or [])


def _subject(ruling: Ruling) -> str:
    if ruling.topic == "price":
        return ", ".join(filter(None, (ruling.subject, ruling.variant)))
    return f"{ruling.subject}, {ruling.service} {ruling.topic.replace('_', ' ')}"


def _change(was: Ruling, now: Ruling) -> str:
    before, after = (
        each.value + (f" (sale {each.sale_value})" if each.sale_value else "")
        for each in (was, now)
    )
    return f"{_subject(now)}: " + (f"{before} to {after}" if before != after else "its details")
