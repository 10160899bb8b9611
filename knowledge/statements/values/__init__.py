"""The types of value, as people write them."""
