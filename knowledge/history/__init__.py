"""Adding, deriving, reading and erasing passages, and loading what facts are settled from."""
