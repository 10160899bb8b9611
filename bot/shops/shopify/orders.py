"""One order from Shopify's Admin API, which shows those of the last 60 days."""

from datetime import datetime

from bot.shops.client import Client
from bot.shops.gathering import is_the_order
from bot.shops.shopify.graph import Graph, part_of
from bot.shops.shopify.queries import ORDERS, Shape
from knowledge.topics.order import Order, Parcel

PAID = ("PAID", "AUTHORIZED")
UNSENT, SOME_SENT = ("UNFULFILLED", "OPEN", "IN_PROGRESS"), ("PARTIALLY_FULFILLED", "FULFILLED")
SENT = (
    *("FULFILLED", "MARKED_AS_FULFILLED", "CONFIRMED", "CARRIER_PICKED_UP"),
    *("IN_TRANSIT", "OUT_FOR_DELIVERY", "DELIVERED"),
)


class _Tracking(Shape):
    url: str | None


class _Fulfillment(Shape):
    status: str
    display_status: str | None
    created_at: datetime
    estimated_delivery_at: datetime | None
    delivered_at: datetime | None
    tracking_info: list[_Tracking]


class _Order(Shape):
    name: str
    email: str | None
    created_at: datetime
    cancelled_at: datetime | None
    display_financial_status: str | None
    display_fulfillment_status: str
    fulfillments: list[_Fulfillment]


def shopify_order(client: Client, number: str, email: str) -> Order | None:
    """Neither value can hold a double quote or a backslash."""
    search = f'(name:"{number}" OR name:"#{number}") AND email:"{email}"'
    found = part_of(
        Graph(client).ask(ORDERS, {"filter": search}), ("orders", "nodes"), list[_Order]
    )
    own = [each for each in found if is_the_order((number, email), each.name, each.email)]
    return _order(own[0]) if len(own) == 1 else None


def _order(order: _Order) -> Order:
    sent = [each for each in order.fulfillments if each.status != "CANCELLED"]
    state = order.display_fulfillment_status
    is_usual = order.display_financial_status in PAID and state in (SOME_SENT if sent else UNSENT)
    are_tracked = all(each.display_status in SENT and not each.tracking_info[1:] for each in sent)
    return Order(
        order.created_at,
        tuple(map(_parcel, sorted(sent, key=lambda each: each.created_at))),
        is_all_sent=state == "FULFILLED",
        is_cancelled=bool(order.cancelled_at),
        needs_a_person=not (are_tracked and (is_usual or order.cancelled_at)),
    )


def _parcel(sent: _Fulfillment) -> Parcel:
    link = next((each.url for each in sent.tracking_info), None)
    return Parcel(sent.created_at, link, sent.estimated_delivery_at, sent.delivered_at)
