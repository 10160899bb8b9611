"""The kinds of shipping other than the standard one."""

import re

# The services that the reader knows, with the words that ask for each.
SERVICES = {
    "next-day": r"next[ -]?(?:working |business )?day|\b1[ -]day",
    "same-day": r"same[ -]?day",
    "overnight": r"overnight",
    "express": r"express|expedited|\brush (?:ship|deliv|order)|\b(?:2|two)[ -]day|"
    r"\b(?:fast|quick)(?:er|est)? (?:ship|deliv|post|option)",
    "priority": r"priority|(?:first|1st) class",
    "economy": r"economy|(?:second|2nd) class",
}


def services_in(text: str) -> list[str]:
    return [name for name, cue in SERVICES.items() if re.search(cue, text, re.I)]


def service_in(text: str) -> str | None:
    return next(iter(services_in(text)), None)


def less_services(text: str) -> str:
    return re.sub("|".join(SERVICES.values()), " ", text, flags=re.I)
