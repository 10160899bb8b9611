"""A check on the intent: a question must show its topic, or have no word that points elsewhere.

"How long does a stew take?" has the form of a shipping question, and the classifier may say so.
"""

import re

from knowledge.everyday import unusual_words
from knowledge.records import Topic
from knowledge.values import CURRENCY
from knowledge.words import correct, words

_SHIPPING = """
    ship shipping shipped shipment deliver delivery delivered delivering post postage posting
    posted courier freight dispatch parcel
"""
_PRICE = "price priced pricing cost costing much mch hm howmuch pp rrp charge pay retail expensive"
_STOCKIST = """
    stock stocked stockist stocking sell sold buy carry available retailer store shop purchase
"""
# Words that fit a topic without showing it.
_FITTING = """
    able allowed anywhere arrive arrival away business come find free here item live mail minimum
    near order ordering package parcel pick possible product qualify quick quickly reach receive
    send sent site soon spend stuff take threshold till until turn wait way website week working
"""
SHIPPING, PRICE, STOCKIST, FITTING = (
    frozenset(words(each)) for each in (_SHIPPING, _PRICE, _STOCKIST, _FITTING)
)
SHOWN_BY = {Topic.PRICE: PRICE, Topic.STOCKIST: STOCKIST}
THE_BRANDS = re.compile(r"\b(?:your|ur) \w+", re.I)
ABBREVIATED = re.compile(r"\b(?:p ?[&n] ?p|s ?& ?h)\b", re.I)


def stray_words(topic: Topic, text: str, rest: str, *, has_subject: bool) -> tuple[str, ...]:
    """What speaks against the topic in `rest`, which is the clause less the subject that was read.

    Nothing does, where the whole `text` names the topic.
    """
    telling = SHOWN_BY.get(topic, SHIPPING)
    sign = CURRENCY if topic is Topic.PRICE else ABBREVIATED
    if sign.search(text) or any(correct(word, telling) in telling for word in words(text)):
        return ()
    rest = THE_BRANDS.sub(" ", rest)
    if not has_subject and FITTING.isdisjoint(words(rest)):
        return (rest.strip(),)
    return tuple(word for word in unusual_words(rest) if correct(word, FITTING) not in FITTING)
