"""The SQLAlchemy store: its tables, their migrations and the connection."""
