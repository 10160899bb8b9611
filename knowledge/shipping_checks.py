"""Checks that what was read in a reply belongs to the place and the service that were asked."""

import re

from knowledge.places import mentions
from knowledge.readings import DOUBT, SURE, View
from knowledge.records import STANDARD, Topic
from knowledge.services import service_in, services_in
from knowledge.terms import AREA_OF_A_LIST
from knowledge.values import DURATION, FREE, MONEY
from knowledge.words import SENTENCE_END, words
from qa_model.records import Reading, Stance

THE_REST = re.compile(r"\b(?:rest of|(?:every|any)where else|elsewhere|all other)\b", re.I)
PLAIN_SERVICE = re.compile(r"n't\b|\b(?:standard|regular|normal|usual|no|not|only)\b", re.I)
REFUSAL = re.compile(
    r"(?:not|n't|no longer|stopped|paused|unable to|only) (?:\w+ )?(?:ship|deliver|post|send)\w* "
    r"(?!(?:for )?free|express|next|overnight)",
    re.I,
)
SHIPS = r"(?i)\b(?:ship|deliver|post|send)s?\b"
QUALIFIED = re.compile(r"\d|n't\b|\b(?:no|not|never|nowhere|free|same|flat|how)\b", re.I)
FOLLOW_UP = re.compile(r"\b(?:there|those|them|they|these)\b", re.I)
EXCEPT = r"\b(?:except|excluding|excl|bar|apart from|other than|not including|but not)\b"


def is_for_another_place(view: View, reading: Reading, stated: str | None) -> bool:
    """`stated` is the reply's wording for the place that was asked, or None if it has none."""
    if stated is None:
        is_unsure = DOUBT <= reading.probability < SURE
        return is_unsure and bool(mentions(_sentence_of(view, reading), None))
    return _is_excepted(view, reading, stated) or _is_for_the_rest(view, reading, stated)


def is_for_another_service(view: View, reading: Reading, topic: Topic, service: str) -> bool:
    """The only rate in an exchange about a faster service is not the standard one."""
    if topic not in (Topic.SHIPPING_COST, Topic.SHIPPING_TIME):
        return False
    if service != STANDARD:
        return service not in services_in(view.context)
    reply = view.passage.reply
    values = (MONEY if topic is Topic.SHIPPING_COST else DURATION).findall(reply)
    if len(values) != 1 or PLAIN_SERVICE.search(reply):
        return False
    around = _sentence_of(view, reading).replace(values[0], "")
    return bool(service_in(f"{view.passage.asked} {around}"))


def refuses_only_a_service(view: View, reading: Reading, stated: str | None) -> bool:
    """A no to free or faster shipping to a place is no refusal to ship there."""
    reply = view.passage.reply
    if reading.stance is not Stance.NO or REFUSAL.search(reply):
        return False
    about = [each for each in SENTENCE_END.split(reply) if stated and stated in each]
    return all(FREE.search(each) or service_in(each) for each in about or [view.asked])


def is_left_out(view: View, stated: str) -> bool:
    """Whether "all of A except B and C" is all that a reply says of B: a plain no."""
    reply = view.passage.reply
    sentence = next((each for each in SENTENCE_END.split(reply) if stated in each), "")
    whole, *parts = re.split(EXCEPT, sentence)
    if len(parts) != 1 or stated not in parts[0] or reply.count(stated) > 1:
        return False
    listed = {word for each in mentions(parts[0], None) for word in words(each.wording)}
    about = whole if re.search(SHIPS, whole) else f"{view.asked} {whole}"
    is_plain = re.search(SHIPS, about) and not (QUALIFIED.search(about) or service_in(about))
    is_last_word = not FOLLOW_UP.search(reply.partition(sentence)[2])
    return bool(is_plain and is_last_word) and set(words(parts[0])) <= listed | {"or"}


def _is_excepted(view: View, reading: Reading, place: str) -> bool:
    """What is said before "except" is not said of the places after it, unless it is a no."""
    if reading.stance is Stance.NO:
        return False
    if (area := AREA_OF_A_LIST.search(view.passage.reply)) and place in area[1]:
        return True
    exception = re.compile(rf"{EXCEPT}[^.!?;]*{re.escape(place)}")
    found = exception.search(view.context, view.reply_start)
    return bool(found and (reading.stance is Stance.YES or reading.start < found.start()))


def _is_for_the_rest(view: View, reading: Reading, place: str) -> bool:
    """The value for "the rest" is not that of a place which the reply has dealt with before."""
    if not (rest := THE_REST.search(view.context, view.reply_start, reading.end)):
        return False
    before, after = view.context[view.reply_start : rest.start()], view.context[rest.start() :]
    return place in before and place not in after


def _sentence_of(view: View, reading: Reading) -> str:
    start = max(view.reply_start, reading.start)
    before, after = view.context[view.reply_start : start], view.context[start:]
    return SENTENCE_END.split(before)[-1] + SENTENCE_END.split(after)[0]
