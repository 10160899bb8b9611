"""`dmdesk facts`."""
