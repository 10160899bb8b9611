"""Passages to statements, and the values in them: money, durations and dates."""
