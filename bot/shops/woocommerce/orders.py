"""One order from WooCommerce's REST API. It has no tracking links without a plug-in."""

from datetime import UTC, datetime

from pydantic import BaseModel

from bot.shops.client import Client
from bot.shops.gathering import is_the_order
from bot.shops.woocommerce.paging import PAGE, list_of
from bot.shops.woocommerce.rest import key_of
from bot.shops.woocommerce.shipping import REST
from knowledge.topics.order import Order, Parcel

FIELDS = "number,status,billing,date_created_gmt,date_completed_gmt"


class _Billing(BaseModel):
    email: str | None = None


class _Order(BaseModel):
    number: str
    status: str
    billing: _Billing
    date_created_gmt: datetime
    date_completed_gmt: datetime | None = None


def woocommerce_order(client: Client, number: str, email: str) -> Order | None:
    """There is no filter for either value, so the newest orders with the email are read."""
    asked = {"search": email, "per_page": PAGE, "_fields": FIELDS}
    found = client.call(f"{REST}/orders", params=asked, auth=key_of(client)).shaped(list_of(_Order))
    own = [e for e in found if is_the_order((number, email), e.number, e.billing.email)]
    return _order(own[0]) if len(own) == 1 else None


def _order(order: _Order) -> Order:
    sent_at = order.date_completed_gmt if order.status == "completed" else None
    return Order(
        order.date_created_gmt.replace(tzinfo=UTC),
        (Parcel(sent_at.replace(tzinfo=UTC)),) if sent_at else (),
        is_all_sent=bool(sent_at),
        is_cancelled=order.status == "cancelled",
        needs_a_person=not sent_at and order.status not in ("processing", "cancelled"),
    )
