"""Shopify: its public catalogue, and its Admin API."""
