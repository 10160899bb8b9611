"""Seeded properties: whatever a signed body holds, it is no 5xx and holds up nothing after it."""

import json
from itertools import count

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.desk.monitoring import FAILURES
from bot.home.live import Live
from bot.server.routes import create_app
from tests.fakes.assistant import PRICE
from tests.fakes.desk import PAGE
from tests.fakes.meta import sign

pytestmark = pytest.mark.both_databases

seeded = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
AWKWARD = ["", "\0", "\ud83d", "true", "1e999", "²", "9" * 30, "dmdesk:x", -1, 2**63, 2.5e14]
AWKWARD.append("".join(map(chr, range(0x4E00, 0x5E00))))  # too long to index, even compressed
JUNK = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=8) | st.sampled_from(AWKWARD),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=3,
)


def mostly(usual):
    return st.integers(0, 4).flatmap(lambda roll: usual if roll < 4 else JUNK)


def shape(required=None, **optional):
    def loose(fields):
        return {name: mostly(value) for name, value in (fields or {}).items()}

    return st.fixed_dictionaries(loose(required), optional=loose(optional))


ODD = st.sampled_from(AWKWARD)
MID = st.sampled_from(["m_1", "m_2", "m_3"]) | ODD
END = shape({"id": st.sampled_from(["7001", 7002, PAGE.id]) | ODD})
LINK = st.sampled_from(["https://instagram.com/p/a", "http://[", "https://a.example/%00"]) | ODD
TYPE = st.sampled_from(["ig_post", "fallback", "story_mention", "template"]) | ODD
PRODUCTS = shape(elements=st.lists(shape(id=ODD, title=ODD), max_size=2))
PAYLOAD = shape(sticker_id=ODD, id=ODD, url=LINK, product=PRODUCTS)
CONTENT = shape(
    {"mid": MID},
    text=st.just("price?") | ODD,
    title=ODD,
    is_echo=st.booleans(),
    is_deleted=st.booleans(),
    num_edit=ODD,
    app_id=ODD,
    metadata=ODD,
    action=ODD,
    reply_to=shape(mid=MID, story=shape(id=ODD, link_sticker_url=LINK)),
    attachments=st.lists(shape(type=TYPE, payload=PAYLOAD), max_size=2),
    referral=shape(ad_id=ODD, product=shape(id=ODD), ads_context_data=shape(ad_title=ODD)),
    quick_reply=shape(payload=ODD),
)
KINDS = st.sampled_from(["message", "message", "message_edit", "postback", "policy_enforcement"])
EVENT = KINDS.flatmap(lambda k: shape({"sender": END, "recipient": END, k: CONTENT}, timestamp=ODD))
COMMENT = shape(
    {"item": st.just("comment"), "verb": st.sampled_from(["add", "remove"]), "comment_id": MID},
    **{"from": END, "post_id": ODD, "message": ODD, "created_time": ODD},
)
ENTRY = shape(
    {"id": st.just(PAGE.id), "messaging": st.lists(EVENT, min_size=1, max_size=3)},
    standby=st.lists(EVENT, max_size=1),
    changes=st.lists(shape({"field": st.just("feed"), "value": COMMENT}), max_size=2),
)


def failures():
    return sum(s.value for s in FAILURES.collect()[0].samples if s.name.endswith("_total"))


def test_the_message_after_any_events_is_answered(desk, publish):
    desk.configure(first_account="comments = true")
    client, customers = (
        TestClient(create_app(Live(desk.settings), desk.store, desk.assistant)),
        count(8000),
    )
    before = failures()

    @seeded
    @given(st.lists(mostly(ENTRY), min_size=1, max_size=2))
    def check(entries):
        customer = str(next(customers))
        last = PAGE.webhook(PAGE.message("price?", customer))["entry"]
        body = json.dumps({"object": "page", "entry": entries + last}).encode()
        assert client.post("/webhooks/meta", content=body, headers=sign(body)).status_code == 200
        desk.work()
        desk.send()
        assert desk.meta.texts(customer) == [PRICE]

    check()
    desk.learn()
    desk.wait(hours=23)
    assert publish() and failures() == before


def test_any_bytes_are_taken_or_refused_as_the_senders_fault(desk):
    client = TestClient(create_app(Live(desk.settings), desk.store, desk.assistant))
    nested = st.integers(900, 1100).map(lambda n: b'{"entry":' + b"[" * n + b"]" * n + b"}")
    bodies = shape(object=JUNK, entry=JUNK).map(lambda body: json.dumps(body).encode())

    @seeded
    @given(st.binary() | nested | bodies)
    def check(body):
        status = client.post("/webhooks/meta", content=body, headers=sign(body)).status_code
        assert status in (200, 400)

    check()
