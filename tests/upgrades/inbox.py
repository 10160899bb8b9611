"""The invented history that the release imported, in markup so that it can be read exactly."""

from tests.fakes.reader import MarkupReader

# Days ago, the customer's words, the brand's.
MARKED = [
    (90, "how much is the [heron stool|P1]", "The [Heron stool|P1] is {£45|price P1}."),
    (20, "price of the [heron stool|P1]?", "The [Heron stool|P1] is {£52|price P1}."),
    (
        15,
        "how much is the [large|P1.a] [heron stool|P1]",
        "The [large|P1.a] [Heron stool|P1] is {£70|price P1.a}.",
    ),
    (
        11,
        "how much is the [linnet lamp|P1]",
        "The [small|P1.a] is {£30|price P1.a} and the [large|P1.b] is {£48|price P1.b}.",
    ),
    (9, "how much is the [wren shelf|P1]", "The [Wren shelf|P1] is {£20|price P1}."),
    (6, "[wren shelf|P1] price?", "The [Wren shelf|P1] is {£26|price P1}."),
    (25, "what does the [vole hook|P1] cost", "The [Vole hook|P1] is {£7|price P1}."),
    (300, "how much is the [otter bench|P1]", "The [Otter bench|P1] is {£210|price P1}."),
    (40, "how much is the [stoat rug|P1]", "The [Stoat rug|P1] is {£85|price P1}."),
    (50, "how much is the [plover oak desk|P1]", "The [Plover oak desk|P1] is {£320|price P1}."),
    (13, "and the [plover desk|P1]?", "The [Plover desk|P1] is {£320|price P1}."),
    (
        10,
        "do you ship to [canada|L:Canada]",
        "{We do|ships_to L:Canada yes}! Shipping to [Canada|L:Canada] is {£18|ship_cost L:Canada} "
        "and takes {7-10 days|ship_time L:Canada}.",
    ),
    (
        19,
        "do you ship to [brazil|L:Brazil]",
        "Sorry, we {don't ship|ships_to L:Brazil no} to [Brazil|L:Brazil].",
    ),
    (
        17,
        "can you post to [norway|L:Norway]",
        "{Yes|ships_to L:Norway yes}, we ship to [Norway|L:Norway].",
    ),
    (
        21,
        "how much is shipping to [the usa|L:US]",
        "Shipping to [the USA|L:US] is {£22|ship_cost L:US}.",
    ),
    (8, "how much is delivery", "[Standard|S:standard] delivery is {£4.50|ship_cost S:standard}."),
    (
        14,
        "how much is [express|S:express] delivery",
        "[Express|S:express] delivery is {£9|ship_cost S:express}.",
    ),
    (16, "how long does delivery take", "Delivery takes {3-5 working days|ship_time -}."),
    (18, "is there free delivery?", "Delivery is free over {£60|free_over -}."),
    (
        7,
        "are you sold in [tansy homeware|R:Tansy]",
        "{Yes|stockist R:Tansy yes}, you can find us in [Tansy Homeware|R:Tansy].",
    ),
]
READER = MarkupReader()
EXCHANGES = [(days, *READER.teach(*turns)) for days, *turns in MARKED]
