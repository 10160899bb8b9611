"""Messages that were worded for the command line, in a lead's words and with links."""

import re

from markupsafe import Markup

CATALOGUE, CONNECTIONS = ("the catalogue", "/facts"), ("Connections", "/settings/connections")
# Each pattern's words, and the page that they link to. The first that fits is taken.
PLAIN: dict[str, tuple[str, str]] = {
    r"(?:run )?`dmdesk resume`(?: or `/dmdesk resume`)?": ("resume on the overview", "/"),
    r"run `dmdesk sync --force`": (
        "read it with “even if most products are gone” ticked",
        CONNECTIONS[1],
    ),
    r"run `dmdesk (?:doctor|init)`": ("see Connections", CONNECTIONS[1]),
    r"`dmdesk (?:doctor|sync|init)`": CONNECTIONS,
    r"`dmdesk replies --corrected`": ("see who", "/replies?corrected=true"),
    r"`dmdesk facts[^`]*`": CATALOGUE,
    r"`dmdesk answers[^`]*`": ("Saved answers", "/answers"),
    r"`dmdesk imports?[^`]*`": ("the Import page", "/import"),
    r"`dmdesk voice`": ("the Voice page", "/settings/voice"),
    r"add --account BRAND=AGENT": ("give the account as BRAND=AGENT", ""),
    r"(?:with|as in) --currency(?: USD)?": ("in the Currency field", ""),
    r"(?:with )?--day-first or --month-first": ("whether the day or the month comes first", ""),
    r"with --as-of(?: DATE)?": ("with its date", ""),
    r"with --account": ("in the Account field", ""),
    r"--account": ("the account", ""),
    r"--as-of": ("the date", ""),
    r"--currency": ("the currency", ""),
    r"--from": ("the first day", ""),
    r"--until": ("the last day", ""),
    r"\[\[accounts\]\] in dmdesk\.toml": ("an inbox", ""),
    r"retention_days in dmdesk\.toml": ("the period", "/settings"),
    r"(?:/\S*)?dmdesk\.toml": ("the settings", "/settings"),
    r"DMDESK_META_APP_ID": ("the app's id", ""),
    r"DMDESK_META_APP_SECRET": ("the app secret", ""),
    r"DMDESK_META_VERIFY_TOKEN": ("the verify token", ""),
    r"DMDESK_SLACK_BOT_TOKEN": ("the bot token", ""),
    r"DMDESK_SLACK_APP_TOKEN": ("the app token", ""),
    r"DMDESK_SLACK_CHANNEL": ("the channel", ""),
    r"DMDESK_\w+_URL": ("the address that the server was given", ""),
    r"\b(?:META_TOKEN_\d+|[A-Z]+_ACCESS_TOKEN)\b": ("the inbox's access token", ""),
    r"\bSHOP_\w+": ("the shop's credentials", ""),
}
ANY = re.compile("|".join(f"({each})" for each in PLAIN), re.I)


def plain_words(text: str) -> Markup:
    parts, done = [], 0
    for found in ANY.finditer(text):
        words, path = list(PLAIN.values())[(found.lastindex or 1) - 1]
        before = text[done : found.start()]
        if re.search(r"(?:^|[.?]\s)$", text[: found.start()]):
            words = words[0].upper() + words[1:]
        parts += [before, Markup('<a href="{}">{}</a>').format(path, words) if path else words]
        done = found.end()
    return Markup("").join([*parts, text[done:]])
