"""The Messenger and Instagram edge: signatures, webhook events and the Send API."""
