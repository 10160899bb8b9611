"""Meta's "Download your information" archive."""
