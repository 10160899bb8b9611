"""Removing personal data from text. It works by pattern, so it lowers the risk and no more."""

import re
from collections.abc import Callable, Collection
from functools import cache

import pycountry

STREET = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|court|ct|close|way|place|boulevard|blvd|"
    "terrace|crescent|gardens|grove|square|highway|parkway|circle|mews|row|hill"
)
FLAT = r"(?:,? (?:apt|apartment|flat|unit|suite)\.? ?#?\w{1,5})?"
HOUSE = r"(?<![\w$£€.,-])\d{1,5}[a-zA-Z]?,? "
NOT_A_STREET = (
    r"(?!(?:hours?|days?|weeks?|months?|years?|times?|min\w*|miles?|for|of|on|in|is|to|and|or|the|"
    r"a|by|at|each|per|either|any|all|which|this|that|but|so|if)\b)"
)
CODE = r"(?=[A-Z0-9-]*[A-Z])[A-Z0-9]+(?:-[A-Z0-9]+)*"

LINK = re.compile(r"\b(?:https?://|www\.)\S*[^\s.,!?)]", re.I)
HANDLE = re.compile(r"(?<![\w.+-])\.?@(?=\w*[^\W\d]|\d{4})\w+(?:\.\w+)*")
# In order: each pattern sees what the ones before it left.
PATTERNS = (
    ("[email]", r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+"),
    ("[code]", rf"(?i:(?<=\bcode )|(?<=\bcode: )|(?<=voucher )|(?<=coupon ))(?=\S{{4}}){CODE}\b"),
    ("[code]", rf"(?i:(?<=\buse )|(?<=\benter ))(?=[A-Z]*[\d-])(?=\S{{5}}){CODE}\b"),
    (
        "[order]",
        r"(?<![\w-])(?:(?!(?i:rs?|rp|inr|jpy|krw|ngn|kes)\d)[A-Za-z]{1,4}-?\d{5,}\w*|\d{3}-\d{7}-\d{7}|1Z\w{16})\b|#\s?\d{4,}",
    ),
    (
        "[order]",
        r"(?i:(?<=\border )|(?<=\bref )|(?<=\bnumber )|(?<=\bno\. ))[A-Za-z-]{0,5}\d{4,}\b",
    ),
    ("[code]", r"(?<![\w-])(?=[A-Z-]*\d)(?:[A-Z]{4}[A-Z0-9]*|[A-Z]+-\d{4})(?:-[A-Z0-9]{3,})+\b"),
    (
        "[number]",  # phone, card and tracking numbers; not prices, dates or lists of sizes
        r"(?<![\w$£€₹¥₦₩.,-])(?!\d{4}-\d\d-\d\d\b|\d\d?[.-]\d\d?[.-]\d{4}\b|\d{1,3}(?:\.\d{3})+\b)"
        r"\+?\(?\d(?:(?:[ .-]|\) ?| \()?\d){6,21}(?![\w$£€]|[.,]\d)",
    ),
    ("[address]", rf"(?i:{HOUSE}(?:{NOT_A_STREET}[a-z']+ ){{1,3}}(?:{STREET})\b{FLAT})"),
    ("[address]", r"(?i:\b[a-z]{1,2}\d[a-z\d]? \d(?!ml|kg|oz|cm|mm|lb|pk|st|nd|rd|th)[a-z]{2}\b)"),
    ("[address]", r"\b[A-Z]\d[A-Z] ?\d[A-Z]\d\b|(?<=\b[A-Z]{2} )\d{5}(?:-\d{4})?\b"),
)
COMPILED = [(placeholder, re.compile(pattern)) for placeholder, pattern in PATTERNS]

# Streets have too many endings to list, so a customer's "12 Capitalised Words" counts as well,
# unless the brand uses those words itself.
LOOSE_ADDRESS = re.compile(rf"{HOUSE}((?:[A-Z][a-z']+ ){{1,3}}[A-Z][a-z']+){FLAT}")
PROPER = r"[A-ZÀ-Þ][a-zß-ÿā-ž]+(?:['-][^\W\d]+)?"
WORD = re.compile(r",? ?\b(\w+(?:-\w+|'(?!s\b)\w+)?)(?:'s)?")
INTRODUCED = re.compile(
    rf"(?i:\bmy name(?:'?s| is)|\bname:|\bunder the name) ([^\W\d]+(?: {PROPER})?)"
)
ADDRESSED = re.compile(
    rf"(?:(?i:\b(?:hi|hey|hello|hiya|dear|thanks|thank you|sorry|oh no|morning|afternoon|evening)"
    rf"(?: there)?,? )|(?<![\w'])[a-z][a-zß-ÿ']*, )({PROPER})(?=\s*(?:[^\w\s'&(-]|$))"
)
GREETED = re.compile(rf"^{PROPER} ({PROPER})! \S")
OPENS_ALONE = re.compile(rf"^({PROPER})(?:[.,]| [-–—]) (?=[A-Z])")
CALLED = re.compile(rf"^(?:{PROPER},? )?({PROPER})(?=[,!]| (?i:you|we|it|i|yes|no)\b)")
OPENER = re.compile(r"yes|yep|yeah|no|nope|sure|sorry|hi|hey|hello|thanks|do|can|if|\w+ly", re.I)
SIGNED = re.compile(
    rf"(?i:\b(?:thanks|cheers|regards|it's|this is|i'm|i am)),? ({PROPER}(?: {PROPER})?)"
    r"(?=\s*(?:[.,!]|here\b|again\b|and (?i:i|my)\b|x*$))"
)
# Parts of a display name that name nobody, or that an answer may rest on.
NOT_A_NAME = re.compile(r"facebook|instagram|user|customer|the|and|yes|not?|free|only|sale", re.I)
BEFORE_A_THING = r"(?i:\b(?:the|an?|our|your|to|in|at|of) )"


def remove_links_and_handles(text: str) -> str:
    return re.sub(r"[^\S\n]+", " ", HANDLE.sub("", LINK.sub("[link]", text))).strip()


def names_in(asked: Collection[str], replies: Collection[str]) -> set[str]:
    """Words that stand where a person's name does. Some may turn out to be products."""
    found = [name for text in asked for name in INTRODUCED.findall(text) + SIGNED.findall(text)]
    found += [name for text in replies for name in ADDRESSED.findall(text)]
    greeted = [name for text in replies for name in GREETED.findall(text)]
    found += [name for name in greeted if name.lower() not in " ".join(asked).lower()]
    return {word for name in found for word in name.split() if name.lower() not in _place_names()}


def may_be_called(reply: str) -> list[str]:
    """A looser guess at the name that a reply opens with, for wording that everyone will get."""
    return [word for word in CALLED.findall(reply) if not OPENER.fullmatch(word)]


def names_alone(asked: Collection[str], replies: Collection[str]) -> list[str]:
    """Single capitalised words that open a reply, and are no place and none of the customer's."""
    found = (word for text in replies for word in OPENS_ALONE.findall(text))
    known = " ".join(asked).lower()
    return [
        word for word in found if word.lower() not in known and word.lower() not in _place_names()
    ]


def display_names(sender: str, thread_text: str) -> set[str]:
    """The words of a customer's display name, less any that the thread uses for a thing or place.

    A sender with figures or underscores is an id or a handle, and counts only as a whole.
    """
    if re.search(r"[\d_]", sender):
        is_written = sender.lower() in thread_text.lower()
        return {sender} if is_written and len(sender) > 4 and not sender.isdigit() else set()
    words = set(re.findall(r"\w{2,}(?:['-]\w+)?", sender))
    return {
        word
        for word in words
        if word.lower() in thread_text.lower()
        and not NOT_A_NAME.fullmatch(word)
        and word.lower() not in _place_names()
        and not _names_a_thing(word, words, thread_text)
    }


def _names_a_thing(word: str, whole_name: set[str], text: str) -> bool:
    """As Amber does in "the amber one" and "Amber Candle", but not in "to Amber Okafor"."""
    name = "|".join(map(re.escape, whole_name))
    alone = rf"\b(?i:{re.escape(word)})\b(?! (?i:{name})\b)"
    return bool(re.search(rf"{BEFORE_A_THING}{alone}|{alone} {PROPER}", text))


def brand_words(reply: str) -> set[str]:
    """The words of a reply, in lower case, less any by which it addresses someone."""
    return set(re.findall(r"\w+", ADDRESSED.sub(" ", reply).lower()))


def remove_personal_data(
    text: str, names: Collection[str], is_brand_word: Callable[[str], bool]
) -> str:
    """Put placeholders for contact details, numbers and codes, and drop the lower-case `names`.

    `is_brand_word` knows the words that the brand uses for its own things.
    """
    for placeholder, pattern in COMPILED:
        text = pattern.sub(placeholder, text)
    text = LOOSE_ADDRESS.sub(
        lambda found: found[0] if is_brand_word(found[1].split()[0].lower()) else "[address]", text
    )
    if names:
        text = WORD.sub(lambda word: "" if word[1].lower() in names else word[0], text)
    # A pasted list's lines are sentences, as a burst's messages are.
    text = re.sub(r"(?<=[\w)])[^\S\n]*\n", ". ", text.rstrip())
    return " ".join(text.split()).lstrip(",.!:;—– ")


@cache
def _place_names() -> frozenset[str]:
    places = [*pycountry.countries, *pycountry.subdivisions]
    return frozenset(getattr(place, "common_name", place.name).lower() for place in places)
