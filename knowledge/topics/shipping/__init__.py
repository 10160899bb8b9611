"""The topics that have a destination, and what they share."""
