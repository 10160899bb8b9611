"""Questions, and what an account's record has to say to them."""

from dataclasses import dataclass, replace
from enum import StrEnum

from ingest.records import Stock
from knowledge.statements.records import STANDARD, Listing, Statement
from knowledge.statements.values.types import Value


class Reason(StrEnum):
    """Why there is no fact."""

    NO_HISTORY = "no_history"
    NO_SUBJECT = "no_subject"
    AMBIGUOUS = "ambiguous"
    NEVER_STATED = "never_stated"
    LONGER_NAME = "longer_name"
    UNKNOWN_VARIANT = "unknown_variant"
    OTHER_MARKET = "other_market"
    PRODUCT_LIMIT = "product_limit"
    EXCEPTION = "exception"
    UNCLEAR = "unclear"
    UNREAD = "unread"
    CONFLICT = "conflict"
    OFFER_ENDED = "offer_ended"
    ON_SALE = "on_sale"
    DISCONTINUED = "discontinued"
    STALE = "stale"
    UNDATED = "undated"
    CONTRADICTED = "contradicted"
    RETIRED = "retired"
    UNLISTED = "unlisted"
    COMING = "coming"
    SALE_MAY_BE_OVER = "sale_may_be_over"
    SHOP_UNREAD = "shop_unread"
    OTHERS_POST = "others_post"
    UNKNOWN_POST = "unknown_post"
    SEVERAL_SHOWN = "several_shown"
    NOT_COVERED = "not_covered"
    OUTDATED = "outdated"
    NEEDS_A_PERSON = "needs_a_person"


@dataclass(frozen=True)
class Question:
    """The subject is in the customer's words: a product, a place or a stockist, by topic.

    A product may come with a shipping question, and a place or a currency with a price question.
    `guess` is the figure in "is it $15?", with any "over" or "under" before it. `reach` is set
    for a place that the words do not name, such as everywhere. `post` is what "this" means.
    A question with no subject of its own is the customer's `words`. A follow-up keeps the options
    of the variant `before` that it does not replace.
    """

    topic: str
    product: str | None = None
    variant: str | None = None
    place: str | None = None
    stockist: str | None = None
    service: str = STANDARD
    currency: str | None = None
    guess: str | None = None
    reach: str | None = None
    post: str | None = None
    words: str | None = None
    before: str | None = None


@dataclass(frozen=True)
class Fact:
    """`subject` is the name to use in a reply, and `only_for` a product with a rule of its own.

    `evidence` holds the statements of this value and `timeline` all that give one, newest first.
    `also_known_as` has the subject's other names, and `coming` is a ruling that is yet to start.
    `stock` is set on a price that cannot be had at once, and `wording` where one clause is too few.
    """

    topic: str
    subject: str | None
    value: Value
    evidence: tuple[Statement, ...]
    variant: str | None = None
    service: str = STANDARD
    condition: str | None = None
    only_for: str | None = None
    timeline: tuple[Statement, ...] = ()
    also_known_as: tuple[str, ...] = ()
    coming: Statement | None = None
    link: str | None = None
    stock: Stock | None = None
    wording: str | None = None

    @property
    def listing(self) -> Listing | None:
        return self.evidence[0].listing


@dataclass(frozen=True)
class NoFact:
    """`draft` is the best that is known, for an agent; `options` are names to ask back with.

    `past` is a fact that has ended or was retired, which is not fit even for a draft.
    """

    reason: Reason
    draft: Fact | None = None
    options: tuple[str, ...] = ()
    past: Fact | None = None


Finding = Fact | NoFact


def best_known(finding: Finding) -> Fact | None:
    return finding if isinstance(finding, Fact) else finding.draft


def doubted(finding: Finding, reason: Reason) -> NoFact:
    """At most a draft. One that was already that keeps its own reason."""
    return NoFact(reason, finding) if isinstance(finding, Fact) else finding


def renamed(finding: Finding, **fields: object) -> Finding:
    """With other fields in whichever fact it holds."""

    def changed(fact: Fact | None) -> Fact | None:
        return fact and replace(fact, **fields)  # type: ignore[arg-type]

    if isinstance(finding, Fact):
        return changed(finding) or finding
    return replace(finding, draft=changed(finding.draft), past=changed(finding.past))
