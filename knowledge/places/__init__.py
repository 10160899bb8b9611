"""Places: what a name means, and what lies within what."""
