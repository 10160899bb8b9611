"""WooCommerce: its public Store API, and its REST API."""
