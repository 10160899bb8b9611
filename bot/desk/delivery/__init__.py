"""Sending replies, and what became of them."""
