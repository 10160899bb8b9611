"""Loopback stand-ins for Meta and Slack that speak their real protocols."""
