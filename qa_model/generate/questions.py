"""For each prompt, the questions that a scene settles beyond doubt, with their answers."""

from collections.abc import Callable, Collection, Iterator
from random import Random
from typing import NamedTuple

from qa_model import prompts
from qa_model.generate import noise
from qa_model.generate.scene import Mark, Scene
from qa_model.generate.slots import PLACES, PRODUCTS, RETAILERS, SERVICES, TOWNS, VARIANTS
from qa_model.records import Stance

SHIPPING_VALUES = ("cost", "time", "over")


class Question(NamedTuple):
    text: str
    answer: Mark | None
    stance: Stance = Stance.NEITHER


Questions = Iterator[Question]
Asker = Callable[[Scene, Random], Questions]


def _first(marks: list[Mark]) -> Mark | None:
    return marks[0] if marks else None


def _asked(prompt: str, *labels: str) -> Asker:
    """The first label that the message holds is the answer."""

    def ask(scene: Scene, rng: Random) -> Questions:
        yield Question(prompt, _first([m for label in labels for m in scene.named([label])]))

    return ask


def _first_price(scene: Scene, rng: Random) -> Questions:
    yield Question(prompts.FIRST_PRICE, _first(scene.named(["price"])))


def _next_price(scene: Scene, rng: Random) -> Questions:
    prices = scene.named(["price"])
    for index, price in enumerate(prices, 1):
        yield Question(prompts.NEXT_PRICE.format(value=scene.text(price)), _first(prices[index:]))


def _priced(prompt: str, letters: Collection[str]) -> Asker:
    def ask(scene: Scene, rng: Random) -> Questions:
        for price in scene.named(["price"]):
            mentions = scene.subjects(price, letters)
            best = max(mentions, key=lambda m: (m.by_brand, m.end - m.start), default=None)
            yield Question(prompt.format(value=scene.text(price)), best)

    return ask


def _figures(scene: Scene, names: Collection[str]) -> list[Mark]:
    return [m for m in scene.named(names) if m.by_brand and scene.text(m).lower() != "free"]


def _offer(scene: Scene, rng: Random) -> Questions:
    """Where a scene has an `end` or a `cue`, its first current value is the promotional one."""
    sign = _first(scene.named(["end"]) + scene.named(["cue"]))
    promoted = _first(scene.named(["price", "cost", "over"]))
    for value in _figures(scene, ["price", "cost", "over", "old"]):
        text = prompts.OFFER.format(value=scene.text(value))
        on_offer = sign and value == promoted
        yield Question(text, sign, Stance.YES) if on_offer else Question(text, None)


def _condition(scene: Scene, rng: Random) -> Questions:
    """An `if` qualifies the value before it and an `if+` the one after. It might be read as
    qualifying other values too, so those are asked about only when they follow an `if`."""
    values = _figures(scene, ["price", *SHIPPING_VALUES])
    condition = _first(scene.named(["if", "if+"]))
    owners: list[Mark]
    if condition is None:
        owners, plain = [], values
    else:
        before = [value for value in values if value.start < condition.start]
        after = values[len(before) :]
        trailing = condition.name == "if"
        owners, plain = (before[-1:], after) if trailing else (after[:1], [])
    for value in owners:
        yield Question(prompts.CONDITION.format(value=scene.text(value)), condition)
    for value in plain if len(scene.named(["if", "if+"])) < 2 else []:
        yield Question(prompts.CONDITION.format(value=scene.text(value)), None)


def _price(scene: Scene, rng: Random) -> Questions:
    for product in _distinct(scene.named(PRODUCTS), rng):
        prices = [price for price in scene.named(["price"]) if product.name in price.about]
        name = scene.text(product)
        subject = _reworded(name, scene, rng) if rng.random() < 0.3 else name
        for variant, answer in _variant_prices(scene, prices, rng):
            yield Question(prompts.PRICE.format(subject=f"{subject} {variant}".strip()), answer)
        if prices and rng.random() < 0.25:
            other = scene.slots.sibling(name) if rng.random() < 0.7 else scene.slots.say("<name>")
            if other.lower() not in scene.context.lower():
                yield Question(prompts.PRICE.format(subject=other), None)


def _variant_prices(
    scene: Scene, prices: list[Mark], rng: Random
) -> Iterator[tuple[str, Mark | None]]:
    """No variant means the regular product or the only one priced; otherwise it is not asked."""
    plain = [price for price in prices if not scene.subjects(price, VARIANTS)]
    regular = [price for price in prices if "y" in price.about and _is_regular(scene)]
    if plain or regular or len(prices) < 2:
        yield "", _first(plain + regular + prices)
    for variant in _distinct(scene.named(VARIANTS), rng):
        if prices or not scene.named(["price"]):
            yield scene.text(variant), _first([p for p in prices if variant.name in p.about])
    if prices and rng.random() < 0.2 and scene.slots["z"].lower() not in scene.context.lower():
        yield scene.slots["z"], None


def _is_regular(scene: Scene) -> bool:
    words = ("regular", "standard", "full size", "normal", "original")
    return any(scene.text(mark).lower() in words for mark in scene.named(["y"]))


def _reworded(name: str, scene: Scene, rng: Random) -> str:
    options = [name.lower(), name.title(), noise.typo(name, rng)]
    if len({mark.name for mark in scene.named(PRODUCTS)}) == 1:
        noun, words = scene.slots.noun, name.split()
        if noun not in name.lower():
            options.append(f"{name} {noun}")
        elif len(words) - len(noun.split()) > 1:
            options += [name.lower().removesuffix(f" {noun}")] * 2
    return rng.choice(options)


def _distinct(marks: list[Mark], rng: Random) -> list[Mark]:
    """One mention of each thing."""
    return list({mark.name: mark for mark in rng.sample(marks, len(marks))}.values())


def _worded(scene: Scene, mark: Mark, rng: Random) -> str:
    text = scene.text(mark)
    if scene.context.endswith("the ", 0, mark.start) and rng.random() < 0.5:
        return f"the {text}"
    return text


def _absent(scene: Scene, rng: Random, slot: str) -> list[str]:
    """Now and then, a place or a shop that the scene does not mention."""
    if rng.random() > 0.2:
        return []
    name = scene.slots[slot]
    return [] if name.removeprefix("the ").lower() in scene.context.lower() else [name]


def _yes_or_no(prompt: str, letters: Collection[str], spare: str) -> Asker:
    """The brand's own yes or no comes first; failing that, a quoted cost or time is a yes."""

    def ask(scene: Scene, rng: Random) -> Questions:
        evidence = scene.named(["yes", "no"]) + scene.named(SHIPPING_VALUES)
        for mark in _distinct(scene.named(letters), rng):
            name = _worded(scene, mark, rng)
            answer = _first([m for m in evidence if mark.name in m.about])
            stance = Stance.NO if answer and answer.name == "no" else Stance.YES
            text = prompt.format(place=name, stockist=name)
            yield Question(text, answer, stance if answer else Stance.NEITHER)
        for name in _absent(scene, rng, spare):
            yield Question(prompt.format(place=name, stockist=name), None)

    return ask


def _service(scene: Scene, value: Mark) -> str:
    named = _first(scene.subjects(value, SERVICES))
    return scene.slots[named.name].replace(" ", "-") if named else "standard"


def _shipping(prompt: str, label: str) -> Asker:
    def ask(scene: Scene, rng: Random) -> Questions:
        values = scene.named([label])
        places = [(m.name, _worded(scene, m, rng)) for m in _distinct(scene.named(PLACES), rng)]
        if not places or rng.random() < 0.4:
            places.append(("", ""))
        places += [("absent", name) for name in _absent(scene, rng, "o")]
        for service in _services(scene, rng) if "{service}" in prompt else ["standard"]:
            for letter, place in places:
                fitting = [
                    value
                    for value in values
                    if letter in ([m.name for m in scene.subjects(value, PLACES)] or [""])
                    and _service(scene, value) == service
                ]
                text = prompt.format(service=service, to=prompts.destination(place))
                yield Question(text, _first(fitting))

    return ask


def _services(scene: Scene, rng: Random) -> list[str]:
    names = ["standard", *(scene.slots[mark.name] for mark in scene.named(SERVICES))]
    if rng.random() < 0.15 and "next" not in scene.context.lower():
        names.append(scene.slots.say("<service>"))
    return list(dict.fromkeys(name.replace(" ", "-") for name in names))


def _shop_in(scene: Scene, rng: Random) -> Questions:
    for town in _distinct(scene.named(TOWNS), rng):
        shop = _first([mark for mark in scene.named(["shop"]) if town.name in mark.about])
        yield Question(prompts.SHOP_IN.format(place=scene.text(town)), shop)


ASKERS: dict[str, Asker] = {
    "asked_product": _asked(prompts.ASKED_PRODUCT, "both", "a"),
    "asked_variant": _asked(prompts.ASKED_VARIANT, "v"),
    "asked_place": _asked(prompts.ASKED_PLACE, "p"),
    "asked_stockist": _asked(prompts.ASKED_STOCKIST, "h", "k"),
    "first_price": _first_price,
    "next_price": _next_price,
    "priced_product": _priced(prompts.PRICED_PRODUCT, PRODUCTS),
    "priced_variant": _priced(prompts.PRICED_VARIANT, VARIANTS),
    "offer": _offer,
    "condition": _condition,
    "price": _price,
    "ships_to": _yes_or_no(prompts.SHIPS_TO, PLACES, spare="o"),
    "shipping_cost": _shipping(prompts.SHIPPING_COST, "cost"),
    "shipping_time": _shipping(prompts.SHIPPING_TIME, "time"),
    "free_shipping": _shipping(prompts.FREE_SHIPPING, "over"),
    "stockist": _yes_or_no(prompts.STOCKIST, RETAILERS + TOWNS, spare="j"),
    "shop_in": _shop_in,
}
