"""What a message asks, and about what."""
