"""Facts and decisions in words."""
