"""Telling a helpdesk's internal notes from what customers were sent."""

import re
from collections.abc import Collection, Iterator

import pandas as pd

from ingest.files.sheets import plain_name
from ingest.records import ExportError

# Names of columns and their values, without case, spaces or punctuation.
YES = {"true", "t", "yes", "y", "1", "10", "x", "wahr", "vrai", "verdadero", "ja", "oui", "sí"}
NO = {"false", "f", "no", "n", "0", "00", "falsch", "faux", "falso", "nein", "non"}
OF_A_MESSAGE = "(?:(?:ticket|conversation)?(?:comment|message|part|thread|article|entry|item))?"
PRIVATE = re.compile(
    rf"{OF_A_MESSAGE}(?:is)?(?:private|internal|(?:private|internal|agent)(?:note|comment))"
    r"|is(?:note|whisper|draft)|(?:is)?(?:agents?|staff|team|internal)only"
)
PUBLIC = re.compile(
    rf"{OF_A_MESSAGE}(?:is)?public(?:comment|reply)?|(?:is)?(?:visibletocustomer|customervisible)"
)
VISIBILITY = re.compile(rf"{OF_A_MESSAGE}(?:visibility|privacy)")
KIND = re.compile(rf"(?:{OF_A_MESSAGE}|event|activity)(?:type|kind|channel)")
STATE = re.compile(rf"{OF_A_MESSAGE}(?:state|status|direction|via|source|sourcetype)")
NOTE = re.compile(
    r"(?:internal|private|agent|team|staff)(?:notes?|comment)|notes?|noteand\w+|whisper|draft"
    r"|lineitem|activity|forward(?:parent|child)"
)
UNSEEN = re.compile(r"private|internal|hidden|(?:agents?|staff|team|internal)(?:only)?")
SEEN = re.compile(r"public|external|everyone|all|visible|customers?")
MESSAGE = re.compile(
    r"\w*(?:message|reply|mail|chat|sms|dm)|text|in(?:bound|coming)?|out(?:bound|going)?"
    r"|(?:facebook|instagram|twitter|whatsapp|messenger|tweet)\w*"
)
ALSO_SENT = re.compile(
    r"|public|external|customer|agent|admin|user|bot|answer|response|sent|template|phone|web|api"
    r"|image|photo|video|audio|file|attachment|sticker|share|link|generic"
    r"|assignment|open|close|assignandreopen|awaymodeassignment"
)
HINTING_NAME = re.compile(
    r"note|nota|notiz|priv|intern(?!at|et)|publi|öffentlich|visib|hid(?:e|den)|secret|confiden"
    r"|whisper|(?<!facebook)(?<!voice)comment|only$|external|draft|audience|restrict|shared|scope"
    r"|facing|tocustomer"
)
HINTING_VALUE = re.compile(
    r"note|^nota|notiz|priv|intern(?!at|et)|hidden|secret|confiden|whisper|memo$|only$|nonpublic"
)
LABELLED = r"(?i)\W*(?:(?:internal|private) (?:note|comment)|internal(?: only)?)\s*[:\])]"
FEW_VALUES = 12


def are_notes(table: pd.DataFrame, others: pd.DataFrame) -> pd.Series:
    """The rows that surely are. `others` are the table's remaining columns, by their headers."""
    notes = table["text"].str.match(LABELLED)
    threads = table["thread"] if "thread" in table else pd.Series("", table.index)
    for header, name, values in _columns(others):
        marked = _marked(header, name, values, opening=~threads.duplicated())
        if marked.all():
            raise _unsure(header, "marks every row as an internal note")
        notes |= marked
    return notes


def check_no_notes_left(table: pd.DataFrame, others: pd.DataFrame, brand: Collection[str]) -> None:
    """Stop at a column that sets some of the brand's rows apart, as it would notes."""
    own = table["sender"].isin(brand)
    # Whoever joins a thread later may be an agent.
    openers = table.drop_duplicates("thread")["sender"]
    customers = table["sender"].isin(openers) & ~own
    columns = list(_columns(others))
    has_flag = any(PRIVATE.fullmatch(name) or PUBLIC.fullmatch(name) for _, name, _ in columns)
    for header, name, values in columns:
        ours, theirs = set(values[own]), set(values[customers])
        if has_flag and KIND.fullmatch(name):
            ours = {value for value in ours if not value.isdigit()}
        doubtful = _doubtful(name, ours, theirs) | _hinting(set(values[~customers]), theirs)
        if len(cells := others[header][values.isin(doubtful) & ~customers]):
            found = f"has {cells.iloc[0][:40]!r} on line {cells.index[0]}"
            raise _unsure(header, f"{found}, which may mark an internal note")


def may_mark_notes(cells: pd.Series) -> bool:
    """Judged by its values alone, for a column without a name."""
    values = set(_plain(cells)) - {""}
    is_flag = bool(values) and values <= YES | NO and not values <= {"1", "10"}
    return is_flag or any(NOTE.fullmatch(v) or v in ("private", "internal") for v in values)


def _columns(others: pd.DataFrame) -> Iterator[tuple[str, str, pd.Series]]:
    for header, cells in others.items():
        yield str(header), plain_name(str(header)), _plain(cells)


def _plain(cells: pd.Series) -> pd.Series:
    """Long cells are prose, and count only as filled."""
    plain = {cell: plain_name(cell) if len(cell) <= 40 else "…" for cell in cells.unique()}
    return cells.map(plain).replace(dict.fromkeys(["null", "none", "nan", "na"], ""))


def _marked(header: str, name: str, values: pd.Series, opening: pd.Series) -> pd.Series:
    present = set(values)
    if PRIVATE.fullmatch(name) or PUBLIC.fullmatch(name):
        if len(unknown := values[~values.isin({"", *YES, *NO})]):
            raise _unsure(header, f"is neither true nor false on line {unknown.index[0]}")
        return values.isin(YES if PRIVATE.fullmatch(name) else NO)
    notes: set[str] = set()
    if VISIBILITY.fullmatch(name):
        notes = {each for each in present if NOTE.fullmatch(each) or UNSEEN.fullmatch(each)}
    elif KIND.fullmatch(name) or STATE.fullmatch(name):
        notes = set(filter(NOTE.fullmatch, present))
    if KIND.fullmatch(name):
        notes |= {"internal"}
        # Front's comments stand among messages. Intercom's and Zendesk's are the messages.
        among_messages = "part" not in name and any(map(MESSAGE.fullmatch, present))
        notes |= {"comment"} - set(values[opening]) if among_messages else set()
    return values.isin(notes)


def _doubtful(name: str, ours: set[str], theirs: set[str]) -> set[str]:
    """Of the values on the brand's rows. What customers' rows have as well marks no note."""
    if PRIVATE.fullmatch(name):
        return set()
    if PUBLIC.fullmatch(name):
        return ours & {""}
    if VISIBILITY.fullmatch(name):
        return {each for each in ours - (theirs & {""}) if not SEEN.fullmatch(each)}
    if KIND.fullmatch(name):
        apart = ours - theirs - ({"comment"} if "part" in name else set())
        return {
            each for each in apart if not (MESSAGE.fullmatch(each) or ALSO_SENT.fullmatch(each))
        }
    is_about_the_channel = "priv" in name and theirs & YES
    is_hint = HINTING_NAME.search(name) and not name.endswith("id") and not is_about_the_channel
    return ours - theirs if is_hint and _are_labels(ours) and len(ours) > 1 else set()


def _hinting(ours: set[str], theirs: set[str]) -> set[str]:
    return set(filter(HINTING_VALUE.search, ours - theirs)) if _are_labels(ours) else set()


def _are_labels(values: set[str]) -> bool:
    return len(values) <= FEW_VALUES and not any(re.search(r"\d{3}|…", each) for each in values)


def _unsure(header: str, why: str) -> ExportError:
    return ExportError(
        f"The column {header!r} {why}. If it tells notes from messages, name it `internal` and "
        "give it true for each note and false for the rest. If not, remove the column."
    )
