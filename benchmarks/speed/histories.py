"""Large seeded histories: a product for every 20 messages, and 15% on price or shipping."""

import csv
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from random import Random

from tests.history import NOW

ACCOUNT = "big_brand"
MESSAGES_A_PRODUCT = 20
PRICE_SHARE, SHIPPING_SHARE = 0.11, 0.04
DAYS = 720
ONSETS = "b br c cl d dr f fl g gr h j k l m n p pl qu r s sk t tr v w z"
ENDINGS = "la ro nix ven dor mi ssa lith ber ton ra vek lo wick na rel mond sha tis ko"
THINGS = (
    "lamp rug stool bench vase mirror throw cushion clock basket tray kettle jug bowl planter "
    "shelf desk chair blanket lantern hamper apron teapot mug platter stand hook frame towel quilt"
)
PLACES = (
    "France Germany Spain Italy Poland Sweden Norway Japan Canada Mexico Brazil Chile Egypt Kenya "
    "India Thailand Austria Belgium Portugal Greece Finland Denmark Hungary Peru Vietnam Iceland"
)
# Alternatives are between bars, and {braces} are filled in.
WORDING = {
    "opening": "|||hi |hello! |hey, |hi there, |quick one: |sorry to bother you, |good morning. ",
    "price": "how much is the {product}?|what does the {product} cost|{product} price?|"
    "price of the {product} please|what's the price on your {product}?|how much for the {product}",
    "priced": "The {product} is £{amount}.|It's £{amount}.|Our {product} costs £{amount}.|"
    "That one is £{amount}.|£{amount} for the {product}.|You can get the {product} for £{amount}.",
    "shipping": "do you ship to {place}?|can you deliver to {place}|"
    "how much is shipping to {place}|how long does delivery to {place} take?",
    "shipped": "Yes, shipping to {place} is £{amount} and takes {days} days.|"
    "We do ship to {place}. It's £{amount} and takes {days} days.|"
    "Delivery to {place} costs £{amount} and takes {days} days.",
    "other": "is the {product} {quality}?|what is the {product} made of|"
    "how do i clean my {product}|my {relative} {feeling} the {product}|"
    "would the {product} suit a {room}?|does the {product} come in {colour}|"
    "just put the {product} in our {room} and my {relative} {feeling} it|"
    "any tips for a {colour} {room}? i have the {product}",
    "answered": "It is {quality}, and looks great in a {room}.|We make it from {material} with a "
    "{colour} finish.|A damp cloth is all that {material} needs.|So glad to hear it, say hello to "
    "your {relative}!|The {product} goes well with {colour} and {material}.|We'll ask the workshop "
    "about {colour} {material} for the {product}.",
    "quality": "sturdy|heavy|waterproof|handmade|washable|foldable|recyclable|light|safe outdoors",
    "relative": "mum|dad|sister|brother|flatmate|neighbour|aunt|grandson|partner|boss",
    "feeling": "loves|adores|keeps borrowing|was asking about|has an eye on|photographed",
    "room": "kitchen|hallway|nursery|studio|bathroom|loft|cabin|porch|study|caravan",
    "colour": "green|ochre|navy|cream|rust|charcoal|blush|teal|mustard|plum",
    "material": "oak|ash|linen|brass|wool|rattan|stoneware|walnut|cork|steel",
    "closing": "|| Thanks for asking! ^JK| Have a lovely day! ^MR| Anything else, just shout.",
}


@dataclass(frozen=True)
class History:
    """`questions` are on products that it has lately priced, and on shipping, in their shares."""

    path: Path
    questions: list[str]


def write_history(path: Path, messages: int, *, questions: int = 0, seed: int = 1) -> History:
    random, exchanges = Random(seed), messages // 2
    products = products_named(messages // MESSAGES_A_PRODUCT, random)
    recent: list[tuple[str, dict[str, object]]] = []
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["thread_id", "timestamp", "sender_id", "text"])
        for number in range(exchanges):
            age = timedelta(days=DAYS * (1 - number / exchanges), hours=1)
            kinds, slots = _subject(products, random)
            asked = _say("opening", random) + _say(kinds[0], random, **slots).lower()
            asked = _with_a_slip(asked, random) if random.random() < 0.1 else asked
            reply = _say(kinds[1], random, **slots) + _say("closing", random)
            writer.writerow([number, NOW - age, f"c{number}", asked])
            writer.writerow([number, NOW - age + timedelta(minutes=5), ACCOUNT, reply])
            recent += [(kinds[0], slots)] * (kinds[0] != "other" and age.days < 150)
    chosen = random.sample(recent, min(questions, len(recent)))
    return History(path, [_say(kind, random, **slots).lower() for kind, slots in chosen])


def products_named(count: int, random: Random) -> list[str]:
    names: dict[str, None] = {}
    while len(names) < count:
        start = (random.choice(ONSETS.split()) + random.choice("aeiou") for _ in range(2))
        name = "".join(start) + random.choice(ENDINGS.split())
        names[f"{name.title()} {random.choice(THINGS.split())}"] = None
    return list(names)


def _subject(products: list[str], random: Random) -> tuple[tuple[str, str], dict[str, object]]:
    """Some products are asked about far more than others."""
    roll, product = random.random(), products[int(len(products) * random.random() ** 2)]
    if roll < SHIPPING_SHARE:
        own = Random(place := random.choice(PLACES.split()))
        slots = {"place": place, "amount": own.randint(6, 30), "days": own.randint(3, 12)}
        return ("shipping", "shipped"), slots
    kinds = ("price", "priced") if roll < SHIPPING_SHARE + PRICE_SHARE else ("other", "answered")
    return kinds, {"product": product, "amount": Random(product).randint(8, 400)}


def _with_a_slip(text: str, random: Random) -> str:
    at = random.randrange(len(text))
    return text[:at] + text[at + 1 :]


def _say(kind: str, random: Random, **slots: object) -> str:
    wording = random.choice(WORDING[kind].split("|"))
    parts = {name: _say(name, random) for name in WORDING if f"{{{name}}}" in wording}
    return wording.format(**parts, **slots)
