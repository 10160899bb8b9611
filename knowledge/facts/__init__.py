"""Settling statements into facts, agents' rulings and the sheet. Plain values in and out."""
