"""Letting a topic send by itself once agents' verdicts show that it may."""
