"""Answering past customers from what was known then, beside what the agents said."""
