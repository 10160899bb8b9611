"""What a message points at, as one short string that is the same wherever it was seen."""

import re
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

MEDIA, ADVERT, PRODUCT, LINK = "media", "advert", "product", "link"
LONGEST = 400
# The parts of a query that say which page it is. The others are for tracking, or pick a variant.
NAMING = ("p", "product", "story_fbid", "fbid", "v")
# Meta's names for one post, and Shopify's for a product that was reached through a collection.
SAME_PAGE = (
    (r"^instagram\.com/(?:[\w.]+/)?(?:p|reels?|tv)/([\w-]+).*", r"instagram.com/p/\1"),
    (r"/collections/[^/]+/products/", "/products/"),
)
NUMBERED = re.compile(
    r"(?:instagram\.com/stories/[\w.]+/|facebook\.com/(?:[\w.]+/posts/|.*\bstory_fbid=))(\d+)"
)


def to_node(kind: str, node: str) -> str | None:
    """A Page's post has the Page's id before its own in some places, and not in others."""
    own = node.rpartition("_")[2]
    return f"{kind}:{own}" if re.fullmatch(r"[0-9A-Za-z-]{1,64}", own) else None


def to_link(address: str) -> str | None:
    try:
        parts = urlsplit(address if "://" in address else f"https://{address}")
    except ValueError:
        return None
    query = dict(parse_qsl(parts.query))
    host = re.sub(r"^(?:www|m|l|lm)\.", "", parts.netloc.lower().rpartition("@")[2])
    if host in ("facebook.com", "instagram.com") and "u" in query and len(address) < 4 * LONGEST:
        return to_link(query["u"])  # Meta's redirection
    naming = urlencode({name: query[name] for name in NAMING if name in query})
    page = host + unquote(parts.path).rstrip("/") + (f"?{naming}" if naming else "")
    for pattern, usual in SAME_PAGE:
        page = re.sub(pattern, usual, page[: LONGEST + 1])
    if numbered := NUMBERED.fullmatch(page):
        return to_node(MEDIA, numbered[1])
    is_fit = host and parts.scheme in ("http", "https") and page.isprintable()
    return f"{LINK}:{page}" if is_fit and len(page) <= LONGEST else None


def kind_of(pointer: str) -> str:
    return pointer.partition(":")[0]


def node_of(pointer: str) -> str:
    """The id, or for a link its address."""
    return pointer.partition(":")[2]


def site_of(pointer: str) -> str:
    return re.split(r"[/?]", pointer, maxsplit=1)[0]
