"""The wording that the reader is trained on and asked with.

The shipped weights know these exact strings, so changing one means training again.
"""

# Asked of a customer's message alone.
ASKED_PRODUCT = "Which product is asked about?"
ASKED_VARIANT = "Which size or version is asked about?"
ASKED_PLACE = "Where should it be shipped?"
ASKED_STOCKIST = "Which shop or town is asked about?"

# Asked of a passage, to learn what it prices and on which terms.
FIRST_PRICE = "Which product price is quoted first?"
NEXT_PRICE = "Which product price is quoted after {value}?"
PRICED_PRODUCT = "What costs {value}?"
PRICED_VARIANT = "Which size or version costs {value}?"
OFFER = "Is {value} a temporary offer?"
CONDITION = "What condition applies to {value}?"

# The canonical questions, one for each topic. `to` is empty or " to <place>".
PRICE = "How much is {subject}?"
SHIPS_TO = "Do you ship to {place}?"
SHIPPING_COST = "How much is {service} shipping{to}?"
SHIPPING_TIME = "How long does {service} shipping{to} take?"
FREE_SHIPPING = "Over what amount is shipping{to} free?"
STOCKIST = "Are you sold in {stockist}?"
SHOP_IN = "What is the name of the shop in {place}?"

# Not among the generated examples: these rest on what the checkpoint learned from SQuAD.
USUAL_PRICE = "What is the price normally?"
WHICH_SHOP = "Which shop?"

REPLY_MARK = "Brand:"


def context(asked: str, reply: str) -> str:
    """Lay out an exchange for the reader. The reply is always the tail of the result."""
    return f"Customer: {asked} {REPLY_MARK} {reply}"


def destination(place: str | None) -> str:
    """Fill the `to` field of a shipping question."""
    return f" to {place}" if place else ""
