"""A trained reader's folder and settings, and the cache."""
