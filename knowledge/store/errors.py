"""The store's error, apart from the store so that catching it loads no database library."""


class StoreError(Exception):
    """The database cannot be used. The message says why."""
