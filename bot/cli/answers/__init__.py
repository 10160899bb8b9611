"""`dmdesk answers`."""
