"""From Meta's events to stored messages."""
