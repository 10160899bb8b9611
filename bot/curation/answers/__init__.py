"""Saved answers: proposing, listing and ruling on them."""
