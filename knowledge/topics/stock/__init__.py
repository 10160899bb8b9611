"""Whether a product can be had, by variant."""
