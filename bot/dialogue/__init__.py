"""One turn of a conversation, decided in plain functions that import no edge."""
